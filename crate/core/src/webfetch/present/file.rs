//! Describes, saves and attaches a binary file.

use super::start::builder;
use crate::error::Error;
use crate::http::payload::filename::Filename;
use crate::http::payload::{MAX_ATTACHED_BYTES, MAX_SAVED_BYTES};
use crate::loaded::Fetched;
use crate::output::builder::OutputBuilder;
use crate::output::file::FileNotice;
use crate::output::metadata;
use crate::runtime::effect::{Answer, Attachment};
use crate::webfetch::context::CallContext;
use smartfetch_formats::Unreadable;
use smartfetch_formats::kind::BodyKind;

/// Providers limit a whole request, in which a file grows by a third.
const MAX_ATTACHED_DOCUMENT_BYTES: usize = MAX_SAVED_BYTES;

/// The result for a file whose text is not read. The file is saved or attached where the call and
/// the model allow it.
pub async fn file(
    call: &CallContext<'_>,
    fetched: &Fetched,
    failure: Option<&Unreadable>,
) -> Result<Answer, Error> {
    let (Fetched { route, payload, cache_status }, needs) = (fetched, call.needs());
    let name = Filename::of(payload, &route.end);
    let (filename, limit, bytes) = (name.to_string(), needs.limit(payload.kind), &payload.bytes);
    let is_whole = payload.cut_at.is_none() && bytes.len() <= limit;
    let saved_path = match is_whole && needs.save_binary {
        true => Some(call.save(name, payload).await?),
        false => None,
    };
    let mime = match payload.kind {
        BodyKind::Picture { mime } => {
            (needs.reads_images && bytes.len() <= MAX_ATTACHED_BYTES).then_some(mime)
        }
        BodyKind::Document(kind) => kind.traits().media_type.filter(|mime| {
            failure.is_some_and(|failure| failure.is_legible)
                && call.caller.document_types.iter().any(|taken| taken == mime)
                && bytes.len() <= MAX_ATTACHED_DOCUMENT_BYTES
        }),
        BodyKind::Binary(_) | BodyKind::Source(_) => None,
    };
    let (kind, label) = payload.kind.name_and_label();
    let attachment = match mime {
        Some(mime) if is_whole => {
            Some(Attachment { mime, filename: filename.clone(), bytes: bytes.clone() })
        }
        _ => None,
    };
    let mut metadata = metadata::of_response(call.arguments, &fetched.provenance());
    metadata.put("filename", filename.as_str());
    metadata.put("binary_kind", kind);
    metadata.put("content_length", payload.length);
    metadata.put("download_limit_bytes", limit);
    metadata.put("binary_metadata_only", (!is_whole).then_some(true));
    metadata.put("saved_path", saved_path.as_deref());
    let notice = FileNotice {
        label,
        name: &filename,
        length: payload.length,
        exceeded_limit: (!is_whole).then_some(limit),
        failure: failure.map(|failure| failure.reason.as_str()),
        is_attached: attachment.is_some(),
        saved_path: saved_path.as_deref(),
    };
    let output = OutputBuilder { cache_status: Some(*cache_status), ..builder(call, metadata) }
        .message(&notice.text());
    Ok(Answer { title: filename, output, attachment })
}
