//! What a call has found to show, and where it came from.

use crate::convert::Converted;
use crate::payload::{Payload, SourceKind};
use crate::policy::redirect::Route;
use std::ops::Range;
use std::rc::Rc;

pub enum Found {
    Document(Reading),
    /// With why its text was not read, if it is a PDF.
    File(Fetched, Option<String>),
    Blocked(Blocked),
    /// `prefer_llms_txt` is `always`, and this is why there is none.
    NoLlms(String),
}

pub struct Blocked {
    /// Its last hop was not followed.
    pub route: Route,
    /// Why the model should not fetch that URL itself either.
    pub objection: Option<String>,
}

#[derive(Clone)]
pub struct Reading {
    pub provenance: Provenance,
    pub kind: SourceKind,
    pub converted: Rc<Converted>,
    /// The download, until the part to show has been chosen.
    pub payload: Option<Rc<Payload>>,
    /// What the URL's fragment names in this document.
    pub anchor: Option<String>,
    pub focus: Focus,
    /// Sentences that tell the model how this differs from what it asked for.
    pub notes: Vec<String>,
    pub llms_probe_error: Option<String>,
    pub saved_path: Option<String>,
}

#[derive(Clone)]
pub enum Focus {
    Whole,
    Part {
        range: Range<usize>,
        name: String,
    },
    /// The `section` that was asked for is not there.
    Unknown(String),
}

impl Reading {
    pub fn new(provenance: Provenance, kind: SourceKind, converted: Rc<Converted>) -> Self {
        Self {
            provenance,
            kind,
            converted,
            payload: None,
            anchor: None,
            focus: Focus::Whole,
            notes: Vec::new(),
            llms_probe_error: None,
            saved_path: None,
        }
    }

    pub fn range(&self) -> Range<usize> {
        match &self.focus {
            Focus::Part { range, .. } => range.clone(),
            _ => 0..self.converted.content.len(),
        }
    }
}

#[derive(Clone)]
pub struct Provenance {
    pub route: Route,
    pub status: u16,
    pub content_type: Option<String>,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Network,
    Cache,
    RevalidatedCache,
}

#[derive(Clone)]
pub struct Fetched {
    pub route: Route,
    pub payload: Rc<Payload>,
    pub origin: Origin,
}

impl Fetched {
    pub fn provenance(&self) -> Provenance {
        let Payload { status, content_type, .. } = &*self.payload;
        Provenance {
            route: self.route.clone(),
            status: *status,
            content_type: content_type.clone(),
            origin: self.origin,
        }
    }
}
