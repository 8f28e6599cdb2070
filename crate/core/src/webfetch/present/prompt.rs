//! Has the secondary model answer a `prompt`.

use super::context::Context;
use super::rank::rank;
use crate::effect::Task;
use crate::policy::models;
use crate::reading::Reading;
use crate::render::task;
use smartfetch_document::paging::Size;
use smartfetch_document::text::{count_words, shorten, single_line};

const MIN_WORDS: u32 = 25;

pub enum Outcome {
    Answered { model: String, text: String, saw_all: bool },
    Skipped(&'static str),
    Failed(String),
}

pub async fn answer(call: &Context<'_>, reading: &Reading, request: &str) -> Outcome {
    let options = call.options;
    let agents = ["explorer", "librarian"].map(|agent| options.agent_models(agent));
    let chain = call
        .reader
        .models
        .as_ref()
        .map_or(Vec::new(), |host| models::chain(options.models(), agents, host));
    if chain.is_empty() {
        return Outcome::Skipped("no_secondary_model_configured");
    }
    let (content, is_selection, saw_all) = input(call, reading, request).await;
    if content.trim().is_empty() {
        return Outcome::Skipped("empty_content");
    } else if count_words(&content) < MIN_WORDS {
        return Outcome::Skipped("content_too_short");
    }
    let url = shorten(reading.provenance.route.end.as_str(), 500);
    let prompt = task::prompt(request, &url, &content, is_selection);
    let mut errors = Vec::new();
    for model in chain {
        let id = model.id.clone();
        match call.host.prompt(Task { model, system: task::SYSTEM, prompt: prompt.clone() }).await {
            Ok(text) if task::is_usable(&text) => {
                return Outcome::Answered { model: id, text, saw_all };
            }
            Ok(_) => errors.push(format!("{id}: no answer")),
            Err(error) => errors.push(format!("{id}: {}", single_line(&error))),
        }
    }
    Outcome::Failed(errors.join("; "))
}

/// The text, whether it is a selection of passages, and whether it is all that was asked about.
async fn input(call: &Context<'_>, reading: &Reading, request: &str) -> (String, bool, bool) {
    if let Some(query) = &call.arguments.query {
        let ranking = rank(call, reading, query, Size::UNLIMITED).await;
        let (text, is_all) = task::selection(&ranking, ranking.matches, request);
        return (text, true, is_all);
    }
    let text = &reading.converted.content[reading.range()];
    if task::fits_whole(text) {
        return (text.to_owned(), false, true);
    }
    let ranking = rank(call, reading, request, Size::UNLIMITED).await;
    (task::selection(&ranking, ranking.passages.len(), request).0, true, false)
}
