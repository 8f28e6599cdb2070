//! Has the secondary model answer a `prompt`.

use super::models;
use super::rank::rank;
use crate::loaded::LoadedDocument;
use crate::output::task;
use crate::runtime::effect::ModelTask;
use crate::webfetch::context::CallContext;
use smartfetch_document::paging::Size;
use smartfetch_document::text::{count_words, shorten, single_line};

const MIN_WORDS: u32 = 25;

/// What became of a `prompt`.
pub enum PromptOutcome {
    Answered { model: String, text: String, saw_all: bool },
    Skipped(&'static str),
    Failed(String),
}

pub async fn answer(
    call: &CallContext<'_>,
    loaded: &LoadedDocument,
    request: &str,
) -> PromptOutcome {
    let hosts = call.caller.models.as_deref();
    let chain = hosts.map_or(Vec::new(), |hosts| models::chain(call.options, hosts));
    if chain.is_empty() {
        return PromptOutcome::Skipped("no_secondary_model_configured");
    }
    let (content, is_selection, saw_all) = input(call, loaded, request).await;
    if content.trim().is_empty() {
        return PromptOutcome::Skipped("empty_content");
    } else if count_words(&content) < MIN_WORDS {
        return PromptOutcome::Skipped("content_too_short");
    }
    let url = shorten(loaded.provenance.route.end.as_str(), 500);
    let prompt = task::prompt(request, &url, &content, is_selection);
    let mut errors = Vec::new();
    for model in chain {
        let id = model.id.clone();
        match call
            .host
            .prompt(ModelTask { model, system: task::SYSTEM, prompt: prompt.clone() })
            .await
        {
            Ok(text) if !text.trim().is_empty() => {
                return PromptOutcome::Answered { model: id, text, saw_all };
            }
            Ok(_) => errors.push(format!("{id}: no answer")),
            Err(error) => errors.push(format!("{id}: {}", single_line(&error))),
        }
    }
    PromptOutcome::Failed(errors.join("; "))
}

/// The text, whether it is a selection of passages, and whether it is all that was asked about.
async fn input(
    call: &CallContext<'_>,
    loaded: &LoadedDocument,
    request: &str,
) -> (String, bool, bool) {
    if let Some(query) = &call.arguments.query {
        let ranking = rank(call, loaded, query, Size::UNLIMITED).await;
        let (text, is_all) = task::selection(&ranking, ranking.matches, request);
        return (text, true, is_all);
    }
    let text = &loaded.converted.content[loaded.range()];
    if task::fits_whole(text) {
        return (text.to_owned(), false, true);
    }
    let ranking = rank(call, loaded, request, Size::UNLIMITED).await;
    (task::selection(&ranking, ranking.passages.len(), request).0, true, false)
}
