//! Chooses what the model reads of a document: a page, passages, or another model's answer.

mod file;
mod models;
mod outline;
mod prompt;
mod rank;
mod site;
mod start;

pub use file::file;
pub use site::site;

use super::context::CallContext;
use crate::error::Error;
use crate::loaded::{Blocked, Focus, LoadedDocument};
use crate::output::builder::OutputBuilder;
use crate::output::metadata;
use crate::output::notice::{self, quoted};
use crate::output::outline::sample;
use crate::output::pages::Pages;
use crate::output::passages::{self, Rooms};
use crate::runtime::effect::Answer;
use prompt::PromptOutcome;
use rank::{Material, rank};
use serde_json::Value;
use smartfetch_document::Format;
use smartfetch_formats::kind::SourceKind;
use start::{builder, usual_limit};
use std::rc::Rc;

const MAX_OUTLINE_BYTES: usize = 4000;

pub fn blocked(call: &CallContext, blocked: &Blocked) -> Answer {
    let hop = blocked.hop();
    let mut metadata = metadata::of_route(call.arguments, &blocked.route, hop.status);
    metadata.put("redirect_url", hop.to.as_str());
    let output = builder(call, metadata).message(&notice::blocked_redirect(blocked));
    Answer { title: blocked.route.end.to_string(), output, attachment: None }
}

pub fn no_llms(call: &CallContext, reason: &str) -> Answer {
    let mut metadata = metadata::of_request(call.arguments);
    metadata.put("used_llms_txt", false);
    metadata.put("llms_probe_error", reason);
    let output = builder(call, metadata).message(&notice::no_llms(reason));
    Answer { title: call.arguments.target.url.to_string(), output, attachment: None }
}

pub async fn document(call: &CallContext<'_>, loaded: Rc<LoadedDocument>) -> Result<Answer, Error> {
    let converted = &loaded.converted;
    let cut = converted.cut_at.as_deref().map(notice::cut);
    let mut builder = OutputBuilder {
        cache_status: Some(loaded.provenance.cache_status),
        verdict: converted.verdict(),
        notes: loaded.notes.iter().chain(&converted.remark).cloned().chain(cut).collect(),
        is_markup: loaded.kind == SourceKind::Html,
        ..builder(call, metadata::of_document(call.arguments, &loaded))
    };
    if builder.verdict.is_none() && converted.content.trim_ascii_start().is_empty() {
        builder.notes.push(notice::NO_TEXT.into());
    }
    let title = converted.title.clone().unwrap_or_else(|| loaded.provenance.route.end.to_string());
    let answer = |output| Ok(Answer { title, output, attachment: None });
    if let Focus::Missing(message) = &loaded.focus {
        builder.metadata.remove("headings");
        return answer(builder.message(message));
    }
    if call.arguments.outline && builder.verdict.is_none() {
        let (output, page_count) = outline::outline(call, &loaded, builder).await?;
        keep_session(call, &loaded, &call.arguments.paging_arguments, page_count);
        return answer(output);
    }
    let mut query = if builder.verdict.is_none() { call.arguments.query.as_deref() } else { None };
    if let Some(request) = &call.arguments.prompt {
        let outcome = match builder.verdict {
            Some(_) => PromptOutcome::Skipped("empty_content"),
            None => prompt::answer(call, Material::Document(&loaded), request).await,
        };
        if let Some(text) = prompt::report(&mut builder, outcome) {
            return answer(builder.message(&text));
        }
        let is_long =
            !(usual_limit(call) - usual_limit(call) / 20).fits(&converted.content[loaded.range()]);
        if is_long && builder.verdict.is_none() {
            query.get_or_insert(request);
        }
    }
    let mut paging_arguments = builder.paging_arguments.clone();
    let mut paged = None;
    if let Some(query) = query {
        paged = matches(call, &loaded, builder.clone(), query).await?;
        match paged {
            Some(_) => paging_arguments["query"] = query.into(),
            None if call.arguments.query.is_some() => {
                return answer(no_match(builder, &loaded, query));
            }
            None => {}
        }
    }
    let (output, page_count) = match paged {
        Some(paged) => paged,
        None => {
            builder.is_truncated = loaded.ends_in_cut();
            let (layout, document) = (builder.layout(), converted.document(call.arguments.format));
            let pace = &call.pace();
            Pages::cut(&layout, document, loaded.range(), loaded.outline(), pace)
                .await
                .render(layout)?
        }
    };
    keep_session(call, &loaded, &paging_arguments, page_count);
    answer(output)
}

/// So that later pages come from the same download.
fn keep_session(
    call: &CallContext,
    loaded: &Rc<LoadedDocument>,
    arguments: &Value,
    page_count: usize,
) {
    if page_count > 1 && loaded.converted.verdict().is_none() {
        let documents = &mut call.cache.borrow_mut().documents;
        documents.keep_session(&arguments.to_string(), loaded.clone(), call.host.now_ms());
    }
}

/// `None` if nothing matches.
async fn matches(
    call: &CallContext<'_>,
    loaded: &LoadedDocument,
    mut builder: OutputBuilder<'_>,
    query: &str,
) -> Result<Option<(String, usize)>, Error> {
    let asked_with = if call.arguments.query.is_some() { "query" } else { "prompt" };
    builder.notes.push(format!("The passages that match best, best first. For all the text, fetch it without `{asked_with}`."));
    builder.metadata.remove("headings");
    builder.paging_arguments["query"] = query.into();
    let layout = builder.layout();
    let matches = rank(call, Material::Document(loaded), Rooms::of(&layout).passage).await;
    if matches.best().is_empty() {
        return Ok(None);
    }
    passages::render(layout, &matches, &call.pace()).await.map(Some)
}

fn no_match(mut builder: OutputBuilder, loaded: &LoadedDocument, query: &str) -> String {
    builder.metadata.remove("headings");
    let room = (builder.limit / 4).at_most(MAX_OUTLINE_BYTES);
    let outline = sample(&loaded.outline(), &[], room, Format::Text);
    let title = if outline.is_empty() { "" } else { " Outline:\n" };
    builder.message(&format!(
        "No passage matches {}. Try other words in `query_variants`, search the pages around this one with scope=\"site\", or fetch it without `query`.{title}{outline}",
        quoted(query)
    ))
}
