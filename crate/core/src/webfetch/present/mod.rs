//! Chooses what the model reads of a document: a page, passages, or another model's answer.

use super::context::Context;
use super::prompt::{self, Outcome};
use super::rank::rank;
use crate::effect::Answer;
use crate::error::Error;
use crate::payload::SourceKind;
use crate::reading::{Blocked, Focus, Reading};
use crate::render::frontmatter::Frontmatter;
use crate::render::notice::{self, quoted};
use crate::render::passages::{self, Rooms};
use crate::render::sheet::Sheet;
use crate::render::{limit, metadata, outline, pages};
use smartfetch_document::Format;
use smartfetch_document::paging::Size;
use smartfetch_document::section::keep_nearest;
use smartfetch_document::structure::Structure;
use std::rc::Rc;

const NEAREST_HEADINGS: usize = 8;
const HEADINGS_BETWEEN_PAUSES: usize = 2000;
const MAX_OUTLINE_BYTES: usize = 4000;

pub fn sheet<'a>(call: &Context<'a>, metadata: Frontmatter) -> Sheet<'a> {
    let Context { arguments, reader, .. } = *call;
    let is_unpaged = reader.is_command && arguments.page.is_none();
    Sheet {
        arguments,
        limit: if is_unpaged { Size::UNLIMITED } else { usual_limit(call) },
        is_command: reader.is_command,
        metadata,
        origin: None,
        verdict: None,
        notes: Vec::new(),
        is_markup: false,
        is_truncated: false,
        essentials: arguments.essentials.clone(),
    }
}

fn usual_limit(call: &Context) -> Size {
    limit::of(call.reader, call.options.max_output_bytes())
}

pub fn blocked(call: &Context, blocked: &Blocked) -> Answer {
    let hop = blocked.route.hops.last().expect("a blocked route ends in a hop");
    let mut metadata = metadata::of_route(call.arguments, &blocked.route, hop.status);
    metadata.put("redirect_url", hop.to.as_str());
    let output = sheet(call, metadata).message(&notice::blocked_redirect(blocked));
    Answer { title: blocked.route.end.to_string(), output, attachment: None }
}

pub fn no_llms(call: &Context, reason: &str) -> Answer {
    let mut metadata = metadata::of_request(call.arguments);
    metadata.put("used_llms_txt", false);
    metadata.put("llms_probe_error", reason);
    let output = sheet(call, metadata).message(&notice::no_llms(reason));
    Answer { title: call.arguments.target.url.to_string(), output, attachment: None }
}

pub async fn document(call: &Context<'_>, reading: Rc<Reading>) -> Result<Answer, Error> {
    let converted = &reading.converted;
    let cut = converted
        .cut_at
        .as_ref()
        .map(|limit| format!("The content was cut at the limit of {limit}."));
    let mut sheet = Sheet {
        origin: Some(reading.provenance.origin),
        verdict: converted.verdict(),
        notes: reading.notes.iter().chain(&converted.remark).cloned().chain(cut).collect(),
        is_markup: reading.kind == SourceKind::Html,
        ..sheet(call, metadata::of_reading(call.arguments, &reading))
    };
    let title = converted.title.clone().unwrap_or_else(|| reading.provenance.route.end.to_string());
    let answer = |output| Ok(Answer { title, output, attachment: None });
    if let Focus::Unknown(name) = &reading.focus {
        return answer(sheet.message(&unknown_section(call, &converted.structure, name).await));
    }
    let mut query = call.arguments.query.as_deref().filter(|_| sheet.verdict.is_none());
    if let Some(request) = &call.arguments.prompt {
        let outcome = match sheet.verdict {
            Some(_) => Outcome::Skipped("empty_content"),
            None => prompt::answer(call, &reading, request).await,
        };
        if let Some(text) = report(&mut sheet, outcome) {
            return answer(sheet.message(&text));
        }
        let is_long =
            !(usual_limit(call) - usual_limit(call) / 20).fits(&converted.content[reading.range()]);
        query = query.or(Some(request.as_str()).filter(|_| is_long && sheet.verdict.is_none()));
    }
    let mut essentials = sheet.essentials.clone();
    let mut paged = None;
    if let Some(query) = query {
        paged = matches(call, &reading, sheet.clone(), query).await?;
        match paged {
            Some(_) => essentials["query"] = query.into(),
            None if call.arguments.query.is_some() => {
                return answer(no_match(sheet, &reading, query));
            }
            None => {}
        }
    }
    let (output, page_count) = match paged {
        Some(paged) => paged,
        None => {
            sheet.is_truncated =
                converted.cut_at.is_some() && reading.range().end == converted.content.len();
            pages::render(
                sheet.layout(),
                converted.document(call.arguments.format),
                reading.range(),
            )?
        }
    };
    if page_count > 1 && converted.verdict().is_none() {
        call.cache.borrow_mut().documents.keep_walk(
            &essentials.to_string(),
            reading.clone(),
            call.host.now_ms(),
        );
    }
    answer(output)
}

/// Notes what became of a prompt, and returns the answer if there is one.
fn report(sheet: &mut Sheet, outcome: Outcome) -> Option<String> {
    let (reason, error) = match outcome {
        Outcome::Answered { model, text, saw_all } => {
            let basis =
                if saw_all { "the page" } else { "the most relevant passages of a long page" };
            sheet.notes.push(format!(
                "This is the answer of the model {model} from {basis}, and not the page's own text. To read the source, fetch it without `prompt`."
            ));
            sheet.metadata.remove("headings");
            sheet.metadata.put("secondary_model", model);
            sheet.metadata.put("secondary_model_input_truncated", !saw_all);
            return Some(text.trim().to_owned());
        }
        Outcome::Skipped(reason) => (reason, None),
        Outcome::Failed(error) => ("secondary_model_failed", Some(error)),
    };
    sheet.metadata.put("secondary_model_skipped_reason", reason);
    sheet.metadata.put("secondary_model_error", error);
    if sheet.verdict.is_none() {
        sheet.notes.push(format!(
            "No model answered the prompt ({reason}), so this is the page's own text."
        ));
    }
    None
}

/// `None` if nothing matches.
async fn matches(
    call: &Context<'_>,
    reading: &Reading,
    mut sheet: Sheet<'_>,
    query: &str,
) -> Result<Option<(String, usize)>, Error> {
    let asked_with = if call.arguments.query.is_some() { "query" } else { "prompt" };
    sheet.notes.push(format!("The passages that match best, best first. For all the text, fetch it without `{asked_with}`."));
    sheet.metadata.remove("headings");
    sheet.essentials["query"] = query.into();
    let layout = sheet.layout();
    let ranking = rank(call, reading, query, Rooms::of(&layout).passage).await;
    (ranking.matches > 0).then(|| passages::render(layout, &ranking)).transpose()
}

fn no_match(mut sheet: Sheet, reading: &Reading, query: &str) -> String {
    sheet.metadata.remove("headings");
    let document = reading.converted.document(Format::Text);
    let room = (sheet.limit / 4).at_most(MAX_OUTLINE_BYTES);
    let outline =
        outline::list(document, document.structure.sections_in(reading.range()), &[], room);
    let title = if outline.is_empty() { "" } else { " Outline:\n" };
    sheet.message(&format!(
        "No passage matches {}. Try other words, or fetch it without `query`.{title}{outline}",
        quoted(query)
    ))
}

async fn unknown_section(call: &Context<'_>, structure: &Structure, name: &str) -> String {
    let (mut nearest, total) = (Vec::new(), structure.sections.len());
    for start in (0..total).step_by(HEADINGS_BETWEEN_PAUSES) {
        nearest.extend(start..total.min(start + HEADINGS_BETWEEN_PAUSES));
        keep_nearest(&mut nearest, structure, name, NEAREST_HEADINGS);
        call.host.pause().await;
    }
    let line = |section| format!("\n- {}", outline::path(structure, section));
    let lines: String = nearest.into_iter().map(line).collect();
    let title =
        if lines.is_empty() { "The document has no headings." } else { "The nearest headings:\n" };
    format!(
        "The section {} was not found. Try `query`, or fetch it without `section`. {title}{lines}",
        quoted(name)
    )
}
