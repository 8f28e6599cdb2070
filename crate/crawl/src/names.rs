//! What a URL and a link's text say about the kind of page, whatever the query.

use url::Url;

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

/// Beside 1 for an index: a link of one or two words that names a hub, and a longer one.
const HUB_PROMISE: f32 = 0.6;
const WORDY_HUB_PROMISE: f32 = 0.4;

/// Names of pages and folders that repeat the manual's words without being the place to look.
const ASIDES: &str = "_modules _sources blog changelog changelogs changes class-use history news \
print release releaselog releasenotes releases relnotes src src-html whatsnew";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn file_name(url: &Url) -> &str {
    url.path().trim_end_matches('/').rsplit('/').next().unwrap_or("")
}

fn file_stem(url: &Url) -> &str {
    let name = file_name(url);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether it may be fetched in the hope of text.
pub fn is_page(url: &Url) -> bool {
    let extension = url.path().rsplit_once('.').map_or("", |(_, extension)| extension);
    let acts = |(name, value): (std::borrow::Cow<str>, std::borrow::Cow<str>)| {
        ["action", "do"].contains(&&*name)
            || ACTIONS.contains(&&*name)
            || ACTIONS.contains(&&*value)
    };
    !is_among(extension, OTHER_FILES)
        && !ACTIONS.iter().any(|action| file_stem(url).eq_ignore_ascii_case(action))
        && !url.query_pairs().any(acts)
}

/// From 0 to 1: how likely a link is to lead to a list of pages.
pub fn listing_promise(url: &Url, text: &str) -> f32 {
    let joined = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "");
    let stem = file_stem(url);
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_short = words().count() <= 4;
    let starts_list = words().next().is_some_and(|word| is_among(word, "all list overview"));
    if is_among(&joined(text), INDEXES) || (stem != "index" && is_among(&joined(stem), INDEXES)) {
        1.0
    } else if is_short
        && (starts_list || words().next_back().is_some_and(|word| is_among(word, HUBS)))
    {
        if words().count() <= 2 { HUB_PROMISE } else { WORDY_HUB_PROMISE }
    } else {
        0.0
    }
}

/// The words that mark a path as release notes, source code or the like.
pub fn aside_words(path: &str) -> impl Iterator<Item = &str> {
    let names = path.split('/').map(|name| name.split('.').next().unwrap_or(name));
    let unnumbered =
        names.map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-'));
    unnumbered
        .filter(|name| is_among(name, ASIDES) || is_among(&name.replace(['-', '_'], ""), ASIDES))
}
