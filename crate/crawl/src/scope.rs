//! Which URLs belong to the site that is searched.

use serde::{Deserialize, Serialize};
use url::{Position, Url};

/// Bounds the work of matching a URL against `robots.txt`, and of listing it.
pub const MAX_URL_BYTES: usize = 500;

/// An origin, and a folder in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    folder: Url,
}

impl Scope {
    /// The folder that holds a page.
    pub fn around(page: &Url) -> Self {
        Self { folder: page.join(".").unwrap_or_else(|_| page.clone()) }
    }

    /// The folder that `/docs` is if it stands for `/docs/`.
    pub fn named_by(page: &Url) -> Self {
        let mut folder = page.clone();
        folder.set_path(&format!("{}/", page.path().trim_end_matches('/')));
        Self::around(&folder)
    }

    /// The folder of the URL that was asked for, unless that led somewhere else.
    pub fn of_request(asked: &Url, answered: &Url) -> Self {
        let scope = Self::around(asked);
        if scope.holds(answered) { scope } else { Self::around(answered) }
    }

    pub fn folder(&self) -> &Url {
        &self.folder
    }

    /// `name` is a file of the folder, or of the root if it starts with a slash.
    pub fn file(&self, name: &str) -> Url {
        self.folder.join(name).unwrap_or_else(|_| self.folder.clone())
    }

    pub fn shares_origin(&self, url: &Url) -> bool {
        url[..Position::BeforePath] == self.folder[..Position::BeforePath]
    }

    pub fn holds(&self, url: &Url) -> bool {
        let folder = self.folder.path();
        self.shares_origin(url)
            && (url.path().starts_with(folder) || folder.strip_suffix('/') == Some(url.path()))
    }

    /// What follows the folder in a URL's path, decoded.
    pub fn rest(&self, url: &Url) -> String {
        let rest = url.path().strip_prefix(self.folder.path()).unwrap_or("");
        percent_encoding::percent_decode_str(rest).decode_utf8_lossy().into_owned()
    }
}

/// Equal for the URLs that usually give one page, such as `a/`, `a/index.html` and `a.md`.
pub fn page_key(url: &Url) -> String {
    let endings = [".md", "/index.html", "/index.htm", "/index", "/"];
    let path = endings.iter().fold(url.path(), |path, it| path.strip_suffix(it).unwrap_or(path));
    [path, &url[Position::AfterPath..Position::AfterQuery]].concat()
}
