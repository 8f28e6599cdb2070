//! What a URL and a link's text say about the kind of page, whatever the query.

use url::Url;

/// The extensions of files that are not pages.
const OTHER_FILES: &str = "7z apk atom avif bin bz2 c cc cpp css csv deb dll dmg doc docx eot epub \
exe gif gz h ico inv iso jar java jpeg jpg js json map mov mp3 mp4 msi ogg otf pdf pkg png ppt pptx \
ps py rar rpm rs rss sh sig svg tar tgz tif ttf wasm wav webm webp whl woff woff2 xls xlsx xml xz \
yaml yml zip zst";

/// Following one of these with the user's credentials could end a session or change something.
const ACTIONS: [&str; 6] = ["logout", "log-out", "signout", "sign-out", "sign_out", "unsubscribe"];

/// Link texts and file names of pages that list all the others, in lower case and without spaces.
const INDEXES: &str = "allclasses allclassesindex allitems allpages alphabeticalindex bookindex \
conceptindex contents doclist fullindex functionindex generalindex genindex genindexall index \
indexall keywordindex permutedindex quickreference singlepage viewonsinglepage siteindex sitemap tableofcontents toc";

/// Words in the names of pages that list many others.
const HUBS: &str = "all api classes commands contents directives docs documentation functions guide \
guides index list manual modules options overview packages parameters reference settings tasks topics";

/// The hub scores of a link of one or two words that names a hub, and of a longer one. An index has 1.
const HUB_SCORE: f32 = 0.6;
const WORDY_HUB_SCORE: f32 = 0.4;

/// Names of pages and folders that repeat the manual's words without being the place to look.
const ASIDES: &str = "_modules _sources blog categories changelog changelogs changes class-use history news \
print release releaselog releasenotes releases relnotes src src-html tags whatsnew";

/// Names of the folder that has a site's documentation.
const DOCS_FOLDERS: &str = "doc docs documentation manual";

/// Names of the folders that documentation is divided into. No project is called by one of these.
const DOCS_SECTIONS: &str = "advanced api apis articles basics book cli commands components concepts \
config configuration cookbook core deployment examples explanation faq features getting-started \
get-started guide guides handbook help how-to how-tos howto howtos install installation intro \
introduction learn overview pages plugins quickstart recipes ref reference references rules setup \
start topics tutorial tutorials usage user-guide userguide";

/// Whether a folder of this name has all of a site's documentation.
pub fn is_docs_folder(name: &str) -> bool {
    is_among(name, DOCS_FOLDERS)
}

/// Whether a folder of this name is a part of some documentation, and not a project.
pub fn is_docs_section(name: &str) -> bool {
    is_among(&name.replace('_', "-"), DOCS_SECTIONS)
}

/// Whether a word is in a list of words with spaces between them, in any case.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn file_stem(path: &str) -> &str {
    let path = path.split('?').next().unwrap_or(path);
    let name = path.trim_end_matches('/').rsplit('/').next().unwrap_or("");
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Returns a name without its spaces and punctuation.
pub fn squashed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether the URL may be fetched in the hope of text.
pub fn is_page(url: &Url) -> bool {
    let extension = url.path().rsplit_once('.').map_or("", |(_, extension)| extension);
    let acts = |(name, value): (std::borrow::Cow<str>, std::borrow::Cow<str>)| {
        ["action", "do"].contains(&&*name)
            || ACTIONS.contains(&&*name)
            || ACTIONS.contains(&&*value)
    };
    !is_among(extension, OTHER_FILES)
        && !ACTIONS.iter().any(|action| file_stem(url.path()).eq_ignore_ascii_case(action))
        && !url.query_pairs().any(acts)
}

/// Estimates from its path how likely a page is to list other pages, from 0 to 1.
pub fn hub_score_of_path(path: &str) -> f32 {
    let stem = file_stem(path);
    f32::from(stem != "index" && is_among(&squashed(stem), INDEXES))
}

/// Estimates from the text of a link how likely its page is to list other pages, from 0 to 1.
pub fn hub_score_of_link(text: &str) -> f32 {
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let starts_list = words().next().is_some_and(|word| is_among(word, "all list overview"));
    let names_hub = starts_list || words().next_back().is_some_and(|word| is_among(word, HUBS));
    match words().count() {
        _ if is_among(&squashed(text), INDEXES) => 1.0,
        ..=2 if names_hub => HUB_SCORE,
        ..=4 if names_hub => WORDY_HUB_SCORE,
        _ => 0.0,
    }
}

/// Returns the words that mark a path as release notes, source code or the like.
pub fn aside_words(path: &str) -> impl Iterator<Item = &str> {
    let names = path.split('/').map(|name| name.split('.').next().unwrap_or(name));
    let unnumbered =
        names.map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-'));
    unnumbered
        .filter(|name| is_among(name, ASIDES) || is_among(&name.replace(['-', '_'], ""), ASIDES))
}
