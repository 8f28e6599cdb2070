//! Has the secondary model answer a `prompt`.

use super::material::Material;
use super::models;
use crate::output::builder::OutputBuilder;
use crate::output::matches::Matches;
use crate::output::task::{self, Coverage};
use crate::runtime::effect::ModelTask;
use crate::webfetch::context::CallContext;
use smartfetch_document::paging::Size;
use smartfetch_document::text::{count_words, shorten, single_line};

const MIN_WORDS: u32 = 25;

/// What became of a `prompt`.
pub enum PromptOutcome {
    /// A model gave this text, from this input.
    Answered { model: String, text: String, input: Input },
    /// No model was asked, for the reason that this frontmatter value names.
    Skipped(&'static str),
    /// Every model failed, with these errors.
    Failed(String),
}

/// What the model is given to answer from.
pub struct Input {
    text: String,
    coverage: Coverage,
    /// Whether it is all that was asked about.
    is_all: bool,
    /// Notes that name the pages of a site that it is mostly from.
    best_pages: Vec<String>,
}

/// Asks each model of the chain in turn, until one answers.
pub async fn answer(
    call: &CallContext<'_>,
    material: Material<'_>,
    request: &str,
) -> PromptOutcome {
    let hosts = call.caller.models.as_deref();
    let chain = hosts.map_or(Vec::new(), |hosts| models::chain(call.options, hosts));
    if chain.is_empty() {
        return PromptOutcome::Skipped("no_secondary_model_configured");
    }
    let input = input(call, material, request).await;
    if input.text.trim().is_empty() {
        return PromptOutcome::Skipped("empty_content");
    } else if count_words(&input.text) < MIN_WORDS {
        return PromptOutcome::Skipped("content_too_short");
    }
    let url = match material {
        Material::Document(loaded) => &loaded.provenance.route.end,
        Material::Site(crawl) => crawl.report.scope.folder(),
    };
    let prompt = task::prompt(request, &shorten(url.as_str(), 500), &input.text, input.coverage);
    let mut errors = Vec::new();
    for model in chain {
        let id = model.id.clone();
        match call
            .host
            .prompt(ModelTask { model, system: task::SYSTEM, prompt: prompt.clone() })
            .await
        {
            Ok(text) if !text.trim().is_empty() => {
                return PromptOutcome::Answered { model: id, text, input };
            }
            Ok(_) => errors.push(format!("{id}: no answer")),
            Err(error) => errors.push(format!("{id}: {}", single_line(&error))),
        }
    }
    PromptOutcome::Failed(errors.join("; "))
}

async fn input(call: &CallContext<'_>, material: Material<'_>, request: &str) -> Input {
    let coverage = match material {
        Material::Site(_) => Coverage::SitePassages,
        Material::Document(loaded) => {
            let text = &loaded.converted.content[loaded.range()];
            if call.arguments.query.is_none() && task::fits_whole(text) {
                let (text, coverage) = (text.to_owned(), Coverage::Page);
                return Input { text, coverage, is_all: true, best_pages: Vec::new() };
            }
            Coverage::PagePassages
        }
    };
    let (corpus, wordings) = (material.corpus(call.arguments.format), call.arguments.wordings());
    let matches = Matches::rank(&corpus, &wordings, Size::UNLIMITED, &call.host.pace()).await;
    // With no query to narrow it, a page's other passages fill the room that matches leave.
    let wants_all = coverage == Coverage::PagePassages && call.arguments.query.is_none();
    let hits = if wants_all { &matches.ranking.hits } else { matches.best() };
    let (text, has_all) = task::selection(&matches, hits, request);
    let is_all = has_all && !wants_all && coverage != Coverage::SitePassages;
    Input { text, coverage, is_all, best_pages: matches.best_page_notes() }
}

/// Notes what became of a prompt, and returns the answer if there is one.
pub fn report(builder: &mut OutputBuilder, outcome: PromptOutcome) -> Option<String> {
    let (reason, error) = match outcome {
        PromptOutcome::Answered { model, text, input } => {
            let basis = match input.coverage {
                Coverage::SitePassages => "the most relevant passages of the site",
                _ if input.is_all => "the page",
                _ => "the most relevant passages of a long page",
            };
            builder.notes.push(format!(
                "This is the answer of the model {model} from {basis}, and not the page's own text. To read the source, fetch it without `prompt`."
            ));
            builder.notes.extend(input.best_pages);
            builder.metadata.remove("headings");
            builder.metadata.put("secondary_model", model);
            builder.metadata.put("secondary_model_input_truncated", !input.is_all);
            return Some(text.trim().to_owned());
        }
        PromptOutcome::Skipped(reason) => (reason, None),
        PromptOutcome::Failed(error) => ("secondary_model_failed", Some(error)),
    };
    builder.metadata.put("secondary_model_skipped_reason", reason);
    builder.metadata.put("secondary_model_error", error);
    if builder.verdict.is_none() {
        builder.notes.push(format!(
            "No model answered the prompt ({reason}), so this is the page's own text."
        ));
    }
    None
}
