//! The result of `outline: true`.

use super::start::usual_limit;
use crate::error::Error;
use crate::loaded::LoadedDocument;
use crate::output::builder::{OutputBuilder, Paged};
use crate::output::outline;
use crate::output::pages::Pages;
use crate::webfetch::context::CallContext;
use smartfetch_document::structure::SECTION_LIMIT;

/// The output, and how many pages the outline has.
pub async fn outline(
    call: &CallContext<'_>,
    loaded: &LoadedDocument,
    mut builder: OutputBuilder,
) -> Result<Paged, Error> {
    let (pace, arguments) = (&call.pace(), call.arguments);
    // The page numbers are those of the same call for the content, so its result is laid out too.
    let mut content = OutputBuilder {
        limit: usual_limit(call),
        is_truncated: loaded.ends_in_cut(),
        ..builder.clone()
    };
    if let Some(given) = content.paging_arguments.as_object_mut() {
        given.retain(|name, _| !["outline", "query", "query_variants"].contains(&name.as_str()));
    }
    let (document, outline) = (loaded.converted.document(arguments.format), loaded.outline());
    let pages =
        Pages::cut(&content.layout(), document, loaded.range(), outline.clone(), pace).await.ranges;
    let (things, name) = outline::nouns(&outline);
    let length =
        if pages.len() == 1 { "1 page".to_owned() } else { format!("{} pages", pages.len()) };
    builder.notes.push(match outline.line_count() {
        0 => {
            format!("There are no {things} to outline. Without `outline`, the content is {length}.")
        }
        _ => format!(
            "The outline. Without `outline`, the content is {length}, and `section` takes {name}."
        ),
    });
    if document.structure.is_at_limit() {
        builder.notes.push(format!("Only the first {SECTION_LIMIT} are known."));
    }
    if arguments.query.is_some() || arguments.prompt.is_some() {
        builder.notes.push("`query` and `prompt` do not apply to an outline.".into());
    }
    builder.metadata.remove("headings");
    builder.is_markup = false;
    outline::render(builder.layout(), &outline, &pages, pace).await
}
