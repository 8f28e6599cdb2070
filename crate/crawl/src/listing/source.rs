//! A page's markup, in which a generator leaves the place of its search index.

use super::tags::Tag;
use crate::scope::{MAX_URL_BYTES, Scope};
use url::Url;

/// A page, as the readers of search indexes see it.
pub struct PageSource<'a> {
    pub html: &'a str,
    pub url: &'a Url,
    /// What its references are resolved against.
    pub base: &'a Url,
    pub tags: &'a [Tag<'a>],
}

impl PageSource<'_> {
    /// Resolves a reference, unless it leads to another origin or is too long.
    pub fn resolve(&self, reference: &str) -> Option<Url> {
        let url = self.base.join(reference).ok()?;
        (url.origin() == self.url.origin() && url.as_str().len() <= MAX_URL_BYTES).then_some(url)
    }

    /// Resolves a folder that is written as `../..`, as `../../` or as nothing.
    pub fn folder(&self, reference: &str) -> Option<Url> {
        match reference {
            "" => self.resolve("."),
            _ => self.resolve(&format!("{}/", reference.trim_end_matches('/'))),
        }
    }

    /// Returns the references of its scripts and style sheets.
    pub fn assets(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().filter_map(Tag::asset)
    }

    /// Returns the folder that an asset's reference names before `path`.
    pub fn folder_before(&self, path: &str) -> Option<Url> {
        self.assets().find_map(|asset| self.folder(asset.split_once(path)?.0))
    }

    /// Returns the contents of the `<meta>` tags with this name.
    pub fn meta(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.tags.iter().filter(move |tag| tag.get("name").eq_ignore_ascii_case(name));
        named.map(|tag| tag.get("content"))
    }

    /// Whether the page names this generator, which is given in lower case.
    pub fn is_built_by(&self, generator: &str) -> bool {
        self.meta("generator").any(|stated| stated.to_ascii_lowercase().contains(generator))
    }

    /// Returns an attribute of the `<html>` tag.
    pub fn root_attribute(&self, name: &str) -> &str {
        self.tags.iter().find(|tag| tag.name == "html").map_or("", |tag| tag.get(name))
    }

    /// See [`PageFacts::asset_folder`].
    pub fn asset_folder(&self) -> Option<Url> {
        let assets: Vec<Url> = self.assets().filter_map(|asset| self.resolve(asset)).collect();
        let holds_most = |scope: &Scope| {
            2 * assets.iter().filter(|asset| scope.holds(asset)).count() > assets.len()
        };
        let found = Scope::named_by(self.url).ancestors().into_iter().rfind(holds_most);
        found.map(|scope| scope.folder().clone())
    }
}
