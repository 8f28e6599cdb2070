//! Joins the parts that replies gave into one document, and says what is missing.

use crate::error::Error;
use crate::fetch::{Fetcher, convert};
use crate::loaded::{LoadedDocument, Provenance};
use serde_bytes::ByteBuf;
use smartfetch_formats::kind::{MAX_TEXT_BYTES, SourceKind, text_limit};
use smartfetch_formats::{ConvertJob, Extent};
use smartfetch_readers::{Fallback, ReaderPart, ReaderRequest};
use std::rc::Rc;
use url::Url;

/// A place in the document, which one request fills.
pub enum Piece {
    /// The request is still to be made. `referrer` is the page or reply that led to it.
    Unread { request: ReaderRequest, referrer: Option<Url> },
    /// The request failed for this reason.
    Failed { request: ReaderRequest, reason: String },
    /// The reply gave this part.
    Read(ReaderPart),
}

impl Piece {
    /// Returns the length of the Markdown that has been read here.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Read(part) => part.opening.len() + part.text.len(),
            Self::Unread { .. } | Self::Failed { .. } => 0,
        }
    }
}

/// Converts the pieces as one document. `halt` says why any piece is still unread.
pub async fn joined(
    fetcher: &Fetcher<'_>,
    pieces: Vec<Piece>,
    provenance: Option<Provenance>,
    halt: &str,
) -> Result<LoadedDocument, Error> {
    let (mut parts, mut missing) = (Vec::new(), Vec::new());
    for piece in pieces {
        match piece {
            Piece::Read(part) => parts.push(part),
            Piece::Failed { request, reason } => missing.push((request, reason)),
            Piece::Unread { request, .. } => match request.fallback.as_deref() {
                Some(Fallback::Part(part)) => parts.push(part.clone().because(halt)),
                _ => missing.push((request, halt.to_owned())),
            },
        }
    }
    let (openings, texts) =
        (parts.iter().map(|part| &*part.opening), parts.iter().map(|part| &*part.text));
    let text: String = openings.chain(texts).collect();
    let (Some(provenance), false) = (provenance, text.is_empty()) else {
        let reason = missing.into_iter().next().map_or("it is empty".into(), |(_, reason)| reason);
        return Err(Error::Unusable(reason));
    };
    let mut cuts = distinct(parts.iter().filter_map(|part| part.cut.clone()));
    cuts.extend(about_missing(&missing));
    let mut loaded = converted(fetcher, text, SourceKind::Markdown, provenance).await?;
    loaded.is_partial = !cuts.is_empty();
    loaded.notes = distinct(parts.iter().filter_map(|part| part.note.clone()).chain(cuts));
    loaded.anchor = parts.into_iter().find_map(|part| part.anchor);
    Ok(loaded)
}

fn about_missing(missing: &[(ReaderRequest, String)]) -> Option<String> {
    let (first, _) = missing.first()?;
    let subjects = distinct(missing.iter().map(|(request, _)| &*request.subject)).join("; ");
    let reasons = distinct(missing.iter().map(|(_, reason)| reason.as_str())).join("; ");
    let advice = match &first.resume_url {
        Some(url) => format!("To read on, fetch {url}"),
        None => "Try again later, or read the page itself with extract_main=false.".into(),
    };
    Some(format!("This is incomplete ({reasons}). Not read: {subjects}. {advice}"))
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// Converts a text that was made from replies, and is no download of its own.
pub async fn converted(
    fetcher: &Fetcher<'_>,
    mut text: String,
    kind: SourceKind,
    provenance: Provenance,
) -> Result<LoadedDocument, Error> {
    let was_cut = text.len() > MAX_TEXT_BYTES;
    text.truncate(text.floor_char_boundary(text.trim_end().len().min(MAX_TEXT_BYTES)));
    let extent = if kind == SourceKind::Markdown { Extent::Source } else { Extent::Main };
    let rendition = fetcher.wanted.rendition(kind, extent);
    let job = ConvertJob { was_cut, ..ConvertJob::new(&provenance.route.end, rendition) };
    let mut converted = convert::document(fetcher, job, Rc::new(ByteBuf::from(text))).await?;
    if was_cut {
        converted.cut_at = Some(text_limit(MAX_TEXT_BYTES));
    }
    Ok(LoadedDocument::new(provenance, kind, Rc::new(converted)))
}
