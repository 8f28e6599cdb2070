//! What every result of a call starts from.

use crate::output::builder::OutputBuilder;
use crate::output::frontmatter::Frontmatter;
use crate::output::limit;
use crate::webfetch::context::CallContext;
use smartfetch_document::paging::Size;

pub fn builder<'a>(call: &CallContext<'a>, mut metadata: Frontmatter) -> OutputBuilder<'a> {
    let (arguments, caller) = (call.arguments, call.caller);
    let is_unpaged = caller.is_command && arguments.page.is_none();
    metadata.detail = call.options.webfetch.metadata;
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
    limit::of(call.caller, call.options)
}
