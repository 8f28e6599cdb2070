//! Chooses what the model reads of a document: a page, passages, or another model's answer.

mod file;
mod material;
mod models;
mod outline;
mod prompt;
mod site;
mod start;

pub use file::file;
pub use site::site;

use super::context::CallContext;
use crate::error::Error;
use crate::loaded::{Blocked, Focus, LoadedDocument};
use crate::output::builder::{OutputBuilder, Paged};
use crate::output::metadata;
use crate::output::notice;
use crate::output::pages::Pages;
use crate::output::{passages, places};
use crate::runtime::effect::Answer;
use material::Material;
use prompt::PromptOutcome;
use smartfetch_formats::kind::SourceKind;
use smartfetch_html::quality::Signal;
use start::{builder, usual_limit};
use std::rc::Rc;

const EMPTY_AFTER_SCRIPTS: &str =
    "The content was not read, because the page showed none after its scripts had run.";

/// The result for a redirect that was not followed.
pub fn blocked(call: &CallContext, blocked: &Blocked) -> Answer {
    let hop = blocked.hop();
    let mut metadata = metadata::of_route(call.arguments, &blocked.route, hop.status);
    metadata.put("redirect_url", hop.to.as_str());
    let output = builder(call, metadata).message(&notice::blocked_redirect(blocked));
    Answer { title: blocked.route.end.to_string(), output, attachment: None }
}

/// The result for a call that required an llms.txt which the site lacks.
pub fn no_llms(call: &CallContext, reason: &str) -> Answer {
    let mut metadata = metadata::of_request(call.arguments);
    metadata.put("used_llms_txt", false);
    metadata.put("llms_probe_error", reason);
    let output = builder(call, metadata).message(&notice::no_llms(reason));
    Answer { title: call.arguments.target.url.to_string(), output, attachment: None }
}

/// The result for a document.
pub async fn document(call: &CallContext<'_>, loaded: Rc<LoadedDocument>) -> Result<Answer, Error> {
    let converted = &loaded.converted;
    let cut = converted.cut_at.as_deref().map(notice::cut);
    let mut builder = OutputBuilder {
        cache_status: Some(loaded.provenance.cache_status),
        verdict: converted.verdict().map(|signal| match signal {
            Signal::JavascriptRequired if loaded.is_rendered => EMPTY_AFTER_SCRIPTS,
            signal => notice::verdict(signal),
        }),
        notes: loaded.notes.iter().chain(&converted.remark).cloned().chain(cut).collect(),
        lacks_part: loaded.lacks_part,
        is_markup: loaded.kind == SourceKind::Html,
        ..builder(call, metadata::of_document(call.arguments, &loaded))
    };
    if builder.verdict.is_none() && converted.content.trim_ascii_start().is_empty() {
        builder.notes.push(notice::NO_TEXT.into());
    }
    let title = converted.title.clone().unwrap_or_else(|| loaded.provenance.route.end.to_string());
    let arguments = call.arguments;
    let mut paging_arguments = arguments.paging_arguments.clone();
    if let (None, Some(task)) = (&arguments.query, &arguments.prompt) {
        // Passages that stand in for a model's answer are paged as a query's are.
        paging_arguments["query"] = task.as_str().into();
    }
    let Paged { output, page_count } = content(call, &loaded, builder).await?;
    if page_count > 1 && converted.verdict().is_none() {
        // Later pages then come from the same download.
        let documents = &mut call.cache.borrow_mut().documents;
        for arguments in [&arguments.paging_arguments, &paging_arguments] {
            documents.keep_session(&arguments.to_string(), loaded.clone(), call.host.now_ms());
        }
    }
    Ok(Answer { title, output, attachment: None })
}

/// The first of these that the call asks for: an outline, exact text, a model's answer, passages, or
/// else the text itself.
async fn content(
    call: &CallContext<'_>,
    loaded: &LoadedDocument,
    mut builder: OutputBuilder,
) -> Result<Paged, Error> {
    let (arguments, pace, material) =
        (call.arguments, &call.host.pace(), Material::Document(loaded));
    let is_readable = builder.verdict.is_none();
    if let Focus::Missing(message) = &loaded.focus {
        builder.metadata.remove("headings");
        return Ok(builder.single_page(message));
    } else if is_readable && arguments.outline {
        return outline::outline(call, loaded, builder).await;
    } else if arguments.is_searched() {
        builder.metadata.remove("headings");
    }
    let (corpus, wordings) = (&material.corpus(arguments.format), &arguments.wordings());
    if is_readable && let Some(text) = &arguments.find {
        if arguments.query.is_some() || arguments.prompt.is_some() {
            builder.notes.push("`query` and `prompt` do not apply beside `find`.".into());
        }
        return places::answer(builder, corpus, text, pace).await;
    }
    if let Some(task) = &arguments.prompt {
        let outcome = match is_readable {
            true => prompt::answer(call, material, task).await,
            false => PromptOutcome::Skipped("empty_content"),
        };
        if let Some(text) = prompt::report(&mut builder, outcome) {
            return Ok(builder.single_page(&text));
        }
        let room = usual_limit(call) - usual_limit(call) / 20;
        let is_long = !room.fits(&loaded.converted.content[loaded.range()]);
        if is_readable && is_long && arguments.query.is_none() {
            let mut builder = builder.clone();
            builder.metadata.remove("headings");
            if let Some(paged) = passages::for_task(builder, corpus, wordings, pace).await? {
                return Ok(paged);
            }
        }
    }
    if is_readable && arguments.query.is_some() {
        return passages::answer(builder, corpus, wordings, pace).await;
    }
    builder.is_truncated = loaded.ends_in_cut();
    let (layout, document) = (builder.layout(), loaded.converted.document(arguments.format));
    Pages::cut(&layout, document, loaded.range(), loaded.outline(), pace).await.render(layout)
}
