//! What every result of a call starts from.

use crate::options::{MIN_OUTPUT_BYTES, MetadataDetail};
use crate::output::builder::OutputBuilder;
use crate::output::frontmatter::Frontmatter;
use crate::output::limit;
use crate::webfetch::context::CallContext;
use smartfetch_document::paging::Size;

/// A result with this frontmatter and no notes yet.
pub fn builder<'a>(call: &CallContext<'a>, mut metadata: Frontmatter) -> OutputBuilder<'a> {
    let (arguments, caller) = (call.arguments, call.caller);
    let is_unpaged =
        caller.is_command && arguments.page.is_none() && arguments.max_bytes().is_none();
    metadata.is_brief = match call.options.webfetch.metadata {
        MetadataDetail::Full => false,
        MetadataDetail::Brief => true,
        // The key is also there for a part that the URL's fragment named.
        MetadataDetail::Auto => {
            arguments.is_searched() || arguments.section.is_some() || metadata.has("section")
        }
    };
    OutputBuilder {
        arguments,
        limit: if is_unpaged { Size::UNLIMITED } else { usual_limit(call) },
        is_command: caller.is_command,
        metadata,
        cache_status: None,
        verdict: None,
        notes: Vec::new(),
        is_markup: false,
        is_truncated: false,
        paging_arguments: arguments.paging_arguments.clone(),
    }
}

/// The size of a page, also for a caller that takes the whole.
pub fn usual_limit(call: &CallContext) -> Size {
    let asked = call.arguments.max_bytes().unwrap_or(usize::MAX);
    limit::of(call.caller, call.options).at_most(asked.max(MIN_OUTPUT_BYTES))
}
