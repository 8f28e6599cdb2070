//! What every result of a call starts from.

use crate::options::{MIN_OUTPUT_BYTES, MetadataDetail};
use crate::output::builder::{OutputBuilder, View};
use crate::output::frontmatter::Frontmatter;
use crate::output::limit;
use crate::webfetch::context::CallContext;
use smartfetch_document::marks::Tool;
use smartfetch_document::paging::Size;

/// A result with this frontmatter and no notes yet.
pub fn builder(call: &CallContext, mut metadata: Frontmatter) -> OutputBuilder {
    let (arguments, caller) = (call.arguments, call.caller);
    let is_unpaged =
        caller.is_command && arguments.page.is_none() && arguments.max_bytes().is_none();
    // The key is also there for a part that the URL's fragment named.
    let is_part = arguments.is_searched() || arguments.section.is_some() || metadata.has("section");
    metadata.is_brief = is_brief(call, is_part);
    let view = View {
        tool: Tool::Webfetch,
        format: arguments.format,
        include_metadata: arguments.include_metadata,
        has_pages: true,
        page: arguments.page.unwrap_or(1),
        max_bytes: arguments.max_bytes().map(|bytes| bytes.max(MIN_OUTPUT_BYTES)),
        is_command: caller.is_command,
        unknown_names_note: arguments.unknown_names_note.clone(),
    };
    let limit = if is_unpaged { Size::UNLIMITED } else { usual_limit(call) };
    let paging_arguments = arguments.paging_arguments.clone();
    let wants_parts = call.caller.wants_parts == Some(true);
    OutputBuilder { metadata, paging_arguments, wants_parts, ..OutputBuilder::new(view, limit) }
}

/// Whether the frontmatter of a part of a document, or else of a whole one, is brief.
pub fn is_brief(call: &CallContext, is_part: bool) -> bool {
    match call.options.webfetch.metadata {
        MetadataDetail::Full => false,
        MetadataDetail::Brief => true,
        MetadataDetail::Auto => is_part,
    }
}

/// The size of a page, also for a caller that takes the whole.
pub fn usual_limit(call: &CallContext) -> Size {
    let asked = call.arguments.max_bytes().unwrap_or(usize::MAX);
    limit::of(call.caller, call.options).at_most(asked.max(MIN_OUTPUT_BYTES))
}
