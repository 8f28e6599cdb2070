//! Builds a [`Listing`] from the entries of an index or the links of a page.

use super::entries::{Label, LabelKind, Listing, Postings};
use crate::names;
use crate::scope::{MAX_URL_BYTES, page_key, path_of};
use rustc_hash::FxHashMap;
use url::{Origin, Url};

/// The most pages that are taken from one file, which is the most that a sitemap may have.
pub const MAX_PAGES: usize = 50_000;
const MAX_PATHS_BYTES: usize = 4 << 20;
const MAX_LABELS: usize = 300_000;
const MAX_LABELS_BYTES: usize = 8 << 20;
const MAX_NAME_BYTES: usize = 600;
const MAX_LANGUAGE_BYTES: usize = 20;

/// Gathers what one file says about the pages of its origin.
pub struct Lister {
    /// What references are resolved against. At first it is the file's URL.
    pub base: Url,
    origin: Origin,
    listing: Listing,
    by_key: FxHashMap<String, u32>,
    by_reference: FxHashMap<String, Option<u32>>,
}

impl Lister {
    pub fn new(file: &Url) -> Self {
        let (listing, by_key, by_reference) = Default::default();
        Self { base: file.clone(), origin: file.origin(), listing, by_key, by_reference }
    }

    /// Lists the page that a reference leads to and returns its number, unless we would not read it.
    pub fn page(&mut self, reference: &str) -> Option<u32> {
        let reference = reference.split('#').next().filter(|path| path.len() <= MAX_URL_BYTES)?;
        if let Some(&known) = self.by_reference.get(reference) {
            return known;
        }
        let url = self.base.join(reference).ok().filter(|url| {
            url.origin() == self.origin
                && url.as_str().len() <= MAX_URL_BYTES
                && names::is_page(url)
        });
        let page = url.and_then(|url| self.number(path_of(&url)));
        self.by_reference.insert(reference.to_owned(), page);
        page
    }

    fn number(&mut self, path: &str) -> Option<u32> {
        let (key, Listing { paths, hub_scores, is_cut, .. }) = (page_key(path), &mut self.listing);
        if let Some(&known) = self.by_key.get(&key) {
            return Some(known);
        }
        if paths.len() == MAX_PAGES || paths.heap_bytes() > MAX_PATHS_BYTES {
            *is_cut = true;
            return None;
        }
        let page = paths.len() as u32;
        paths.push(path);
        hub_scores.push(names::hub_score_of_path(path));
        self.by_key.insert(key, page);
        Some(page)
    }

    /// Lists a page with the texts of one link or entry. The title of a reference with a fragment
    /// is that of a section, and so does not name the page.
    pub fn entry(&mut self, reference: &str, texts: &[(LabelKind, &str)]) -> Option<u32> {
        let page = self.page(reference)?;
        let is_section = reference.split_once('#').is_some_and(|(_, anchor)| !anchor.is_empty());
        let (listing, mut continues) = (&mut self.listing, false);
        for &(kind, text) in texts.iter().filter(|(_, text)| !text.trim().is_empty()) {
            let (kind, max_bytes) = match kind {
                LabelKind::Text => (kind, MAX_LABELS_BYTES),
                LabelKind::Title if is_section => (LabelKind::Name(1.0), MAX_NAME_BYTES),
                _ => (kind, MAX_NAME_BYTES),
            };
            let text = &text[..text.floor_char_boundary(max_bytes)];
            if listing.labels.len() == MAX_LABELS
                || listing.texts.heap_bytes() + text.len() > MAX_LABELS_BYTES
            {
                listing.is_cut = true;
                break;
            }
            listing.labels.push(Label { page, kind, continues });
            listing.texts.push(text);
            continues = true;
        }
        Some(page)
    }

    /// Notes the text of a link to a page, which may say that the page lists others.
    pub fn link_text(&mut self, page: u32, text: &str) {
        let score = &mut self.listing.hub_scores[page as usize];
        *score = score.max(names::hub_score_of_link(text));
    }

    /// Lists a page whose language an `hreflang` attribute states.
    pub fn translation(&mut self, reference: &str, language: &str) {
        if language.len() <= MAX_LANGUAGE_BYTES
            && language != "x-default"
            && self.listing.languages.len() < MAX_PAGES
            && let Some(page) = self.page(reference)
        {
            self.listing.languages.push((page, language.to_ascii_lowercase()));
        }
    }

    pub fn postings(&mut self) -> &mut Postings {
        &mut self.listing.postings
    }

    pub fn finish(self) -> Listing {
        self.listing
    }
}
