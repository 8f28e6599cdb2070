//! Narrows a document to the part that `section` or the fragment names.

mod heading;
mod json;
mod numbered;
mod option;

pub use json::FindValueJob;
pub use option::FindOptionJob;

use super::context::CallContext;
use crate::error::Error;
use crate::fetch::read;
use crate::http::payload::Payload;
use crate::loaded::{Focus, LoadedDocument};
use serde_bytes::ByteBuf;
use smartfetch_document::section::Likeness;
use smartfetch_formats::{ConvertedDocument, Extent};
use std::ops::Range;
use std::rc::Rc;

/// Sets the document's focus to the part that the call names, if it names one.
pub async fn focus(
    call: &CallContext<'_>,
    mut loaded: LoadedDocument,
) -> Result<LoadedDocument, Error> {
    let payload = loaded.payload.take();
    let section = loaded.member.as_ref().map_or(&call.arguments.section, |member| &member.section);
    // A fragment is written by a program, so a near miss would be another section.
    let (name, least) = match (section, loaded.anchor.take()) {
        (Some(name), _) => (name.clone(), Likeness::Words),
        (None, Some(anchor)) => (anchor, Likeness::OtherPunctuation),
        (None, None) => return Ok(loaded),
    };
    if loaded.converted.verdict().is_some() {
        return Ok(loaded);
    }
    let mut finder = PartFinder { call, loaded, payload };
    let name = name.trim_start_matches('#').trim_start();
    if !finder.numbered(name).await && !finder.json_value(name).await? {
        finder.heading(name, least).await?;
    }
    Ok(finder.loaded)
}

/// Looks for a named part of a document. Each way to name one is a method, in a file of its own.
struct PartFinder<'a> {
    call: &'a CallContext<'a>,
    loaded: LoadedDocument,
    payload: Option<Rc<Payload>>,
}

impl PartFinder<'_> {
    /// Another reading of the same download, if that is at hand.
    async fn read_as(&self, extent: Extent) -> Result<Option<Rc<ConvertedDocument>>, Error> {
        let Some(payload) = &self.payload else { return Ok(None) };
        let rendition = self.call.wanted.rendition(self.loaded.kind, extent);
        read::converted(self.call, payload, &self.loaded.provenance.route.end, rendition)
            .await
            .map(Some)
    }

    /// A text as the body of a job.
    async fn body(&self, text: &str) -> Rc<ByteBuf> {
        let body = Rc::new(ByteBuf::from(text));
        self.call.host.pause().await;
        body
    }

    /// What the call named the part with.
    fn asked_with(&self) -> &'static str {
        if self.call.arguments.section.is_some() { "`section`" } else { "the #fragment" }
    }

    fn narrow(&mut self, range: Range<usize>, name: &str, what: &str) {
        self.show(Focus::Part { range, name: name.to_owned() }, what);
    }

    fn show(&mut self, focus: Focus, what: &str) {
        let without = self.asked_with();
        self.loaded
            .notes
            .push(format!("{what}. For the rest of the document, fetch it without {without}."));
        self.loaded.focus = focus;
    }
}
