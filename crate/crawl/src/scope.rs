//! Which URLs belong to the site that is searched.

use smartfetch_document::llms::page_path;
use url::{Position, Url};

/// A longer URL is not followed. This bounds the work of matching it against `robots.txt`.
pub const MAX_URL_BYTES: usize = 500;

/// Services that give each of an owner's projects a folder on one host.
const PROJECT_HOSTS: [&str; 3] = [".github.io", ".gitlab.io", ".codeberg.page"];

/// An origin, and a folder in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Scope {
    folder: Url,
}

impl Scope {
    /// Returns the folder that holds a page.
    pub fn around(page: &Url) -> Self {
        Self { folder: page.join(".").unwrap_or_else(|_| page.clone()) }
    }

    /// Returns the folder that `/docs` is if it stands for `/docs/`. A name such as `x.html` is a
    /// file's, and gives the folder that holds it.
    pub fn named_by(page: &Url) -> Self {
        let (mut folder, path) = (page.clone(), page.path().trim_end_matches('/'));
        if page_path(path) == path {
            folder.set_path(&format!("{path}/"));
        }
        Self::around(&folder)
    }

    /// Returns the folder's URL, which ends in a slash.
    pub fn folder(&self) -> &Url {
        &self.folder
    }

    /// Returns the last name in the folder's path, which is empty for a whole origin.
    pub fn name(&self) -> &str {
        self.folder.path().rsplit('/').nth(1).unwrap_or("")
    }

    /// Whether the folder is `/`.
    pub fn is_whole_origin(&self) -> bool {
        self.folder.path() == "/"
    }

    /// Returns each folder from `/` down to this one.
    pub fn ancestors(&self) -> Vec<Self> {
        let path = self.folder.path();
        let ends = path.match_indices('/').map(|(at, _)| at).take_while(|&at| at < MAX_URL_BYTES);
        ends.map(|end| Self { folder: self.at(&path[..=end]) }).collect()
    }

    /// Returns a file of the folder, or of the origin if `name` starts with a slash.
    pub fn file(&self, name: &str) -> Url {
        self.folder.join(name).unwrap_or_else(|_| self.folder.clone())
    }

    /// Returns the URL with this path and query string, which cannot lead to another origin.
    pub fn at(&self, path: &str) -> Url {
        let (path, query) = path.split_once('?').map_or((path, None), |(a, b)| (a, Some(b)));
        let mut url = self.folder.clone();
        url.set_path(path);
        url.set_query(query);
        url
    }

    /// Whether the URL has the folder's scheme, host and port.
    pub fn shares_origin(&self, url: &Url) -> bool {
        url[..Position::BeforePath] == self.folder[..Position::BeforePath]
    }

    /// Whether the URL is in the folder, or is the folder's own page.
    pub fn holds(&self, url: &Url) -> bool {
        self.shares_origin(url) && self.holds_path(url.path())
    }

    /// The same as [`Self::holds`], for a path on the folder's origin.
    pub fn holds_path(&self, path: &str) -> bool {
        let folder = self.folder.path();
        path.starts_with(folder) || page_path(path) == page_path(folder)
    }

    /// Whether the URL is the folder's own page.
    pub fn is_front_page(&self, url: &Url) -> bool {
        self.shares_origin(url) && page_path(url.path()) == page_path(self.folder.path())
    }

    /// Returns what follows the folder in a path, decoded.
    pub fn rest(&self, path: &str) -> String {
        let rest = path.strip_prefix(self.folder.path()).unwrap_or("");
        percent_encoding::percent_decode_str(rest).decode_utf8_lossy().into_owned()
    }
}

/// Returns a URL's path with its query string.
pub fn path_of(url: &Url) -> &str {
    &url[Position::BeforePath..Position::AfterQuery]
}

/// Returns a text that is equal for the paths that usually give one page, such as `a/`, `a.html`
/// and `a.md`.
pub fn page_key(path: &str) -> String {
    let (path, query) = path.split_at(path.find('?').unwrap_or(path.len()));
    [page_path(path), query].concat()
}

/// Whether each top folder of the URL's host is a project of its own.
pub fn hosts_many_projects(url: &Url) -> bool {
    url.domain().is_some_and(|host| PROJECT_HOSTS.iter().any(|service| host.ends_with(service)))
}
