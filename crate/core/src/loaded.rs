//! What a call has found to show, and where it came from.

use crate::http::payload::Payload;
use crate::http::route::{Hop, Route};
use smartfetch_document::outline::Outline;
use smartfetch_document::structure::KeyLine;
use smartfetch_formats::kind::SourceKind;
use smartfetch_formats::{ConvertedDocument, Unreadable};
use smartfetch_html::quality::Signal;
use std::ops::Range;
use std::rc::Rc;
use url::Url;

/// What a call's URL led to.
#[expect(clippy::large_enum_variant, reason = "a call has one, and it is nearly always a document")]
pub enum Located {
    Document(LoadedDocument),
    /// With why its text was not read, if its format has text.
    File(Fetched, Option<Unreadable>),
    Blocked(Blocked),
    /// `prefer_llms_txt` is `always`, and this is why there is none.
    NoLlms(String),
}

/// A redirect that the policy did not follow.
pub struct Blocked {
    /// Its last hop was not followed.
    pub route: Route,
    /// Why the model should not fetch that URL itself either.
    pub objection: Option<String>,
}

impl Blocked {
    /// The redirect that was not followed.
    pub fn hop(&self) -> &Hop {
        self.route.hops.last().expect("a blocked route ends in a hop")
    }
}

/// A converted document, with how it was reached and which part is wanted.
#[derive(Clone)]
pub struct LoadedDocument {
    pub provenance: Provenance,
    /// The URL of each reply, if it was joined from several.
    pub sources: Vec<Url>,
    pub kind: SourceKind,
    pub converted: Rc<ConvertedDocument>,
    /// The download, until the part to show has been chosen.
    pub payload: Option<Rc<Payload>>,
    /// What the URL's fragment names in this document.
    pub anchor: Option<String>,
    /// Whether the part that was named is not there, so that the whole document stands in for it.
    pub lacks_part: bool,
    /// The file of an archive that this is, if it is one.
    pub member: Option<Member>,
    pub focus: Focus,
    /// Sentences that tell the model how this differs from what it asked for.
    pub notes: Vec<String>,
    pub llms_probe_error: Option<String>,
    pub saved_path: Option<String>,
    /// Whether a browser drew it.
    pub is_rendered: bool,
    /// Whether a server gave less than all of it. One of the notes says how.
    pub is_partial: bool,
}

/// A file that was asked for in an archive.
#[derive(Clone)]
pub struct Member {
    /// Its path in the archive.
    pub path: String,
    /// What is left of the call's `section` after that path, which names a part of the file.
    pub section: Option<String>,
}

/// The part of a document to show.
#[derive(Clone)]
pub enum Focus {
    Whole,
    Part {
        range: Range<usize>,
        name: String,
    },
    /// A value of a JSON text, with its keys.
    Value {
        range: Range<usize>,
        pointer: String,
        outline: Rc<[KeyLine]>,
    },
    /// The part that was asked for is not there, and this is what to say.
    Missing(String),
}

impl LoadedDocument {
    pub fn new(provenance: Provenance, kind: SourceKind, converted: Rc<ConvertedDocument>) -> Self {
        Self {
            provenance,
            sources: Vec::new(),
            kind,
            converted,
            payload: None,
            anchor: None,
            lacks_part: false,
            member: None,
            focus: Focus::Whole,
            notes: Vec::new(),
            llms_probe_error: None,
            saved_path: None,
            is_rendered: false,
            is_partial: false,
        }
    }

    /// Whether it is a page with nothing to read until its scripts have run.
    pub fn is_shell(&self) -> bool {
        let is_empty = self.converted.word_count == 0;
        self.kind == SourceKind::Html
            && self.converted.verdict().map_or(is_empty, |it| it == Signal::JavascriptRequired)
    }

    pub fn outline(&self) -> Outline<'_> {
        match &self.focus {
            Focus::Value { outline, .. } => Outline::Keys(outline),
            _ => Outline::of(&self.converted.structure, self.range()),
        }
    }

    pub fn is_cut(&self) -> bool {
        self.is_partial || self.converted.cut_at.is_some()
    }

    /// Whether the part to show ends where the document was cut.
    pub fn ends_in_cut(&self) -> bool {
        self.is_cut() && self.range().end == self.converted.content.len()
    }

    pub fn range(&self) -> Range<usize> {
        match &self.focus {
            Focus::Part { range, .. } | Focus::Value { range, .. } => range.clone(),
            _ => 0..self.converted.content.len(),
        }
    }
}

/// The response that a document came from.
#[derive(Clone)]
pub struct Provenance {
    pub route: Route,
    pub status: u16,
    pub content_type: Option<String>,
    pub cache_status: CacheStatus,
}

/// Whether a body came from the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CacheStatus {
    Miss,
    Hit,
    Revalidated,
}

/// A download, with the way to it.
#[derive(Clone)]
pub struct Fetched {
    pub route: Route,
    pub payload: Rc<Payload>,
    pub cache_status: CacheStatus,
}

impl Fetched {
    pub fn provenance(&self) -> Provenance {
        let Payload { status, content_type, .. } = &*self.payload;
        Provenance {
            route: self.route.clone(),
            status: *status,
            content_type: content_type.clone(),
            cache_status: self.cache_status,
        }
    }
}
