//! Filters a provider's results and fits them into the output limit.

use super::reply;
use crate::arguments::websearch::SearchArguments;
use crate::http::secrets::Secrets;
use crate::options::Provider;
use crate::output::notice::quoted;
use crate::runtime::job::Job;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::marks::{TRUNCATION_MARK, defuse};
use smartfetch_document::paging::Size;
use smartfetch_document::text::{shorten, single_line, without_controls};
use url::Url;

const SEPARATOR: &str = "\n\n---\n\n";
const CUT_NOTE: &str = "\n\nResults were shortened to fit. Read one with webfetch.\n";

/// Fewer results are shown, rather than less of each than its title and URL.
const MIN_SHARE: Size = Size { bytes: 250, line_ends: 7 };

const MAX_REASON_BYTES: usize = 2000;

/// Reads a provider's reply, as far as it has come.
#[derive(Clone, Serialize, Deserialize)]
pub struct ResultsJob {
    pub provider: Provider,
    pub search: SearchArguments,
    /// Why the providers before this one gave nothing.
    pub failures: Vec<String>,
    /// In bytes and line ends.
    pub limit: (usize, usize),
    pub secrets: Secrets,
    pub has_ended: bool,
}

/// What the reply holds so far.
#[derive(Serialize, Deserialize)]
pub enum SearchProgress {
    Results(String),
    Failed(String),
    Unfinished,
}

impl Job for ResultsJob {
    const NAME: &'static str = "search_results";
    type Output = SearchProgress;

    fn run(self, body: &[u8]) -> SearchProgress {
        let Self { provider, search, failures, limit: (bytes, line_ends), secrets, has_ended } =
            self;
        // Masked before any cut, which could leave a part of a key.
        match reply::parse(body, has_ended) {
            Some(Ok(texts)) => {
                let texts: Vec<String> = texts.into_iter().map(|it| secrets.masked(it)).collect();
                let limit = Size { bytes, line_ends };
                SearchProgress::Results(render(provider, &texts, &search, &failures, limit))
            }
            Some(Err(reason)) => {
                let reason = single_line(&secrets.masked(reason));
                SearchProgress::Failed(shorten(&reason, MAX_REASON_BYTES))
            }
            None => SearchProgress::Unfinished,
        }
    }
}

fn render(
    provider: Provider,
    texts: &[String],
    search: &SearchArguments,
    failures: &[String],
    limit: Size,
) -> String {
    let mut results: Vec<String> = texts.iter().flat_map(|text| split(text)).collect();
    let found = results.len();
    results.retain(|result| passes_filter(result, search));
    let mut source = provider.name().to_owned();
    if !failures.is_empty() {
        source += &format!(" (after {})", shorten(&failures.join("; "), 200));
    }
    if results.is_empty() {
        let (reason, advice) = match search.has_filter() {
            true if found > 0 => (" in those domains", "fewer domain filters"),
            true => ("", "fewer domain filters"),
            false => ("", "a broader query"),
        };
        return format!(
            "No results{reason} from {source} for {}. Try other words or {advice}.",
            quoted(&search.query)
        );
    }
    results.truncate(search.count);
    let header = format!("Results from {source}:\n\n");
    let room = limit - Size::of(&header) - Size::of(CUT_NOTE) - Size::of(TRUNCATION_MARK);
    let was_cut = fit(&mut results, room.at_most(search.max_characters.unwrap_or(usize::MAX)));
    let ending = if was_cut { [CUT_NOTE, TRUNCATION_MARK].concat() } else { String::new() };
    header + &results.join(SEPARATOR) + &ending
}

/// Exa's plain tool sends blocks of text. Its other tool and Parallel send JSON.
fn split(text: &str) -> Vec<String> {
    let json = serde_json::from_str::<Value>(text).unwrap_or_default();
    let mut results: Vec<String> = match json["results"].as_array() {
        Some(results) => results.iter().map(written).collect(),
        None if text.starts_with("No search results found") => Vec::new(),
        None => {
            text.replace("\n\n---\n\nTitle: ", "\0Title: ").split('\0').map(Into::into).collect()
        }
    };
    for result in &mut results {
        *result = without_controls(result).trim().to_owned();
        defuse(result);
    }
    results.retain(|result| !result.is_empty());
    results
}

fn written(result: &Value) -> String {
    let first = |keys: [&str; 2]| {
        keys.iter().map(|key| &result[key]).find(|it| !it.items().is_empty() || it.is_string())
    };
    let mut text =
        format!("Title: {}\nURL: {}", single_line(result["title"].text()), result["url"].text());
    if let Some(date) = first(["publishedDate", "publish_date"]) {
        text += &format!("\nPublished: {}", date.text());
    }
    let excerpts = first(["highlights", "excerpts"])
        .map_or(std::slice::from_ref(&result["text"]), Value::items);
    excerpts.iter().fold(text, |text, excerpt| text + "\n" + excerpt.text())
}

/// A result whose address cannot be told passes only where there is no filter.
fn passes_filter(result: &str, search: &SearchArguments) -> bool {
    let stated = result.lines().find_map(|line| line.strip_prefix("URL: "));
    let address =
        stated.or_else(|| result[result.find("http")?..].split([' ', '\n', ')', '"']).next());
    let Some(url) = address.and_then(|it| Url::parse(it).ok()) else { return !search.has_filter() };
    let host = url.host_str().unwrap_or("").trim_end_matches('.');
    let is_under = |domain: &String| {
        host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
    };
    (search.included.is_empty() || search.included.iter().any(is_under))
        && !search.excluded.iter().any(is_under)
}

/// Each result gets an equal share of what those before it left. Returns whether anything was cut.
fn fit(results: &mut Vec<String>, mut room: Size) -> bool {
    if room.fits(&results.join(SEPARATOR)) {
        return false;
    }
    let count = results
        .len()
        .min(room.bytes / MIN_SHARE.bytes)
        .min(room.line_ends / MIN_SHARE.line_ends)
        .max(1);
    results.truncate(count);
    for (place, result) in results.iter_mut().enumerate() {
        let share = room / (count - place) - Size::of(SEPARATOR) - Size::of("…");
        if !share.fits(result) {
            result.truncate(share.reach(result));
            result.push('…');
        }
        room = room - Size::of(result) - Size::of(SEPARATOR);
    }
    true
}
