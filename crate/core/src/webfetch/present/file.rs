//! Describes, saves and attaches a binary file.

use super::context::Context;
use super::present::sheet;
use crate::convert::pdf::NO_TEXT;
use crate::effect::{Answer, Attachment};
use crate::error::Error;
use crate::payload::filename::Filename;
use crate::payload::{BinaryKind, Kind, MAX_ATTACHED_BYTES, MAX_SAVED_BYTES};
use crate::reading::Fetched;
use crate::render::file::File;
use crate::render::metadata;
use crate::render::sheet::Sheet;
use serde_json::json;

/// Providers limit a whole request, in which a PDF grows by a third.
const MAX_ATTACHED_PDF_BYTES: usize = MAX_SAVED_BYTES;

pub async fn present(
    call: &Context<'_>,
    fetched: &Fetched,
    failure: Option<&str>,
) -> Result<Answer, Error> {
    let (Fetched { route, payload, origin }, wants) = (fetched, call.wants());
    let name = Filename::of(payload, &route.end);
    let (filename, limit, bytes) = (name.to_string(), wants.limit(payload.kind), &payload.bytes);
    let is_whole = payload.cut_at.is_none() && bytes.len() <= limit;
    let saved_path = match is_whole && wants.save_binary {
        true => Some(call.host.save(name, bytes.clone()).await?),
        false => None,
    };
    let is_scan =
        failure == Some(NO_TEXT) && call.reader.reads_pdfs && bytes.len() <= MAX_ATTACHED_PDF_BYTES;
    let (kind, mime) = match payload.kind {
        Kind::Picture { mime } => (
            BinaryKind::Image,
            (wants.reads_images && bytes.len() <= MAX_ATTACHED_BYTES).then_some(mime),
        ),
        Kind::Binary(kind) => (kind, is_scan.then_some("application/pdf")),
        Kind::Source(_) => unreachable!("text is read as a document"),
    };
    let attachment = mime.filter(|_| is_whole).map(|mime| Attachment {
        mime,
        filename: filename.clone(),
        bytes: bytes.clone(),
    });
    let mut metadata = metadata::of_response(call.arguments, &fetched.provenance());
    metadata.put("filename", filename.as_str());
    metadata.put("binary_kind", json!(kind));
    metadata.put("content_length", payload.length);
    metadata.put("download_limit_bytes", limit);
    metadata.put("binary_metadata_only", (!is_whole).then_some(true));
    metadata.put("saved_path", saved_path.as_deref());
    let file = File {
        kind,
        name: &filename,
        length: payload.length,
        exceeded_limit: (!is_whole).then_some(limit),
        failure,
        is_attached: attachment.is_some(),
        saved_path: saved_path.as_deref(),
    };
    let output = Sheet { origin: Some(*origin), ..sheet(call, metadata) }.message(&file.notice());
    Ok(Answer { title: filename, output, attachment })
}
