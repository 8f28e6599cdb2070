//! When to look for a site's `llms.txt`, and where.

use url::Url;

/// The file that lists a site's pages.
pub const INDEX: &str = "llms.txt";
/// The file that holds the text of all of them.
pub const FULL: &str = "llms-full.txt";

/// The most requests that are made for the files of a missing page.
pub const MAX_PROBES: usize = 3;
const MAX_FOLDERS: usize = 6;
/// The most time that all of a call's probes may take, if the page is read afterwards.
pub const PROBING_MS: f64 = 8000.0;

const DOCS_SUFFIXES: [&str; 5] =
    [".readthedocs.io", ".readthedocs.org", ".gitbook.io", ".netlify.app", ".vercel.app"];

/// `docs.` also covers `docs.rs`.
const DOCS_PREFIXES: [&str; 4] = ["docs.", "developer.", "dev.", "wiki."];

/// Whether the host's name suggests documentation, which is likely to have these files.
pub fn is_docs_like(url: &Url) -> bool {
    url.domain().map(|host| host.trim_end_matches('.')).is_some_and(|host| {
        DOCS_SUFFIXES.iter().any(|suffix| host.ends_with(suffix))
            || DOCS_PREFIXES.iter().any(|prefix| host.starts_with(prefix))
    })
}

/// Whether a URL stands for its whole site. With a query or a fragment, the root is one page like
/// any other.
pub fn is_site_root(url: &Url) -> bool {
    let is_blank = |part: Option<&str>| part.is_none_or(str::is_empty);
    url.path() == "/" && is_blank(url.query()) && is_blank(url.fragment())
}

/// Whether a URL names one of the two files.
pub fn is_llms_path(url: &Url) -> bool {
    url.path().rsplit('/').next().is_some_and(|name| name == INDEX || name == FULL)
}

/// Returns the URL of a file in a folder of the site's origin.
pub fn file_in(folder: &str, name: &str, site: &Url) -> Url {
    let mut url = site.clone();
    url.set_path(&format!("{folder}{name}"));
    url.set_query(None);
    url
}

/// The folders above a page that may have a file, the most specific first. Of a deep path only the
/// top ones are tried, since files cover a product or a version, as `/en/latest/` does.
pub fn folders_above(url: &Url) -> Vec<&str> {
    let path = url.path().trim_end_matches('/');
    let mut folders: Vec<&str> =
        path.match_indices('/').map(|(at, _)| &path[..=at]).take(MAX_PROBES).collect();
    if folders.is_empty() {
        folders.push("/");
    }
    folders.reverse();
    folders
}

/// Every folder from the URL's own up to the root. A last segment with no extension may be a folder too.
pub fn folders_around(url: &Url) -> Vec<String> {
    let path = url.path();
    let name = path.rsplit('/').next().unwrap_or("");
    let is_file =
        name.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic));
    let path = if is_file || name.is_empty() { path.to_owned() } else { format!("{path}/") };
    let mut folders: Vec<_> =
        path.rmatch_indices('/').map(|(at, _)| path[..=at].to_owned()).collect();
    // Of a deep path, the nearest folder and the top ones.
    folders.drain(1..folders.len().saturating_sub(MAX_FOLDERS - 1).max(1));
    folders
}
