//! The result of `outline: true`.

use super::start::is_brief;
use crate::arguments::webfetch::BYTES_PER_TOKEN;
use crate::error::Error;
use crate::loaded::LoadedDocument;
use crate::output::builder::{OutputBuilder, Paged};
use crate::output::limit;
use crate::output::outline::{self, TopLevels};
use crate::output::pages::Pages;
use crate::webfetch::context::CallContext;
use smartfetch_document::structure::SECTION_LIMIT;
use smartfetch_document::text::counted;

/// Without `max_tokens`, a page of an outline is at most 2,000 tokens.
const USUAL_BYTES: usize = 8000;

/// Without `max_tokens`, a further level is added only within this size, since anchors and numbers
/// take more tokens for their bytes than prose does.
const USUAL_LEVELS_BYTES: usize = 6000;

/// What the frontmatter and the notices may add to the lines.
const SPARE_BYTES: usize = 1000;

/// The top levels of the outline of the part that is in focus.
pub async fn outline(
    call: &CallContext<'_>,
    loaded: &LoadedDocument,
    mut builder: OutputBuilder,
) -> Result<Paged, Error> {
    let (pace, arguments) = (&call.host.pace(), call.arguments);
    // The page numbers are those of the plain call for the content, so its result is laid out too.
    let limit = limit::of(call.caller, call.options);
    let mut content =
        OutputBuilder { limit, is_truncated: loaded.ends_in_cut(), ..builder.clone() };
    content.view.unknown_names_note = None;
    content.metadata.is_brief = is_brief(call, content.metadata.has("section"));
    if let Some(given) = content.paging_arguments.as_object_mut() {
        let own = ["outline", "max_tokens", "query", "query_variants", "find"];
        given.retain(|name, _| !own.contains(&name.as_str()));
    }
    let (document, outline) = (loaded.converted.document(arguments.format), loaded.outline());
    let pages = &Pages::cut(&content.layout(), document, loaded.range(), outline.clone(), pace)
        .await
        .ranges;
    let asked_bytes = builder.view.max_bytes;
    let levels_bytes =
        asked_bytes.map_or(USUAL_LEVELS_BYTES, |bytes| bytes - SPARE_BYTES.min(bytes / 2));
    let top = TopLevels::of(&outline, pages, levels_bytes, pace).await;
    let ((things, name), total) = (outline::nouns(&outline), outline.line_count());
    let without = if asked_bytes.is_some() { "`outline` and `max_tokens`" } else { "`outline`" };
    let length = format!("Without {without}, the content is {}", counted(pages.len(), "page"));
    builder.notes.push(match top.line_count() {
        0 => format!("There are no {things} to outline. {length}."),
        shown if shown == total => format!("The outline. {length}, and `section` takes {name}."),
        shown => format!(
            "The outline's top levels, {shown} of {total} {things}. `section` takes {name}, and with `outline` lists what is below it; max_tokens={} lists all. {length}.",
            (top.whole_bytes + SPARE_BYTES).div_ceil(BYTES_PER_TOKEN).next_multiple_of(500)
        ),
    });
    if document.structure.is_at_limit() {
        builder.notes.push(format!("Only the first {SECTION_LIMIT} are known."));
    }
    if [&arguments.query, &arguments.find, &arguments.prompt].iter().any(|text| text.is_some()) {
        builder.notes.push("`query`, `find` and `prompt` do not apply to an outline.".into());
    }
    builder.limit = builder.limit.at_most(asked_bytes.unwrap_or(USUAL_BYTES));
    builder.metadata.remove("headings");
    builder.is_markup = false;
    outline::render_lines(builder.layout(), top.lines(&outline, pages), pace).await
}
