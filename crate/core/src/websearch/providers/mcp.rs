//! What Exa and Parallel share. Each is an MCP server that takes one `tools/call` with no `initialize`.

use super::provider::{Cause, ProviderRequest, Reading, Refusal};
use crate::websearch::reply;
use crate::websearch::results::SearchResult;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use smartfetch_document::json::Lenient;
use url::Url;

/// Ten times what a search may ask for, which leaves room for the domain filters.
const MAX_READ_RESULTS: usize = 1000;

/// The results are left as text at first, since a tree of very many would take too much memory.
#[derive(Deserialize)]
struct ResultList<'a> {
    #[serde(borrow)]
    results: Vec<&'a RawValue>,
}

/// Writes the call of a tool.
pub fn request(url: Url, tool: &str, arguments: Value) -> ProviderRequest {
    let params = json!({ "name": tool, "arguments": arguments });
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
    ProviderRequest::post(url, &call).header("accept", "application/json, text/event-stream")
}

/// Reads the tool's result. Each of its texts is JSON with a list of results, or free text.
pub fn results(body: &[u8], has_ended: bool) -> Option<Reading> {
    let in_text = |text: &String| match serde_json::from_str::<ResultList>(text) {
        Ok(ResultList { results }) => {
            let values = results.iter().flat_map(|result| serde_json::from_str(result.get()));
            values.take(MAX_READ_RESULTS).map(|result| in_json(&result)).collect()
        }
        Err(_) => in_free_text(text),
    };
    Some(match reply::parse(body, has_ended)? {
        Ok(texts) => Ok(texts.iter().flat_map(in_text).collect()),
        Err(message) => Err(tool_error(&message)),
    })
}

/// Reads the JSON-RPC error that comes with a failing status.
pub fn refusal(status: u16, body: &Value) -> Refusal {
    Refusal::of_status(status, body["error"]["message"].text())
}

/// A tool's error has no code, only a text that quotes the status of the service behind it.
fn tool_error(message: &str) -> Refusal {
    if message.to_lowercase().contains("rate limit") {
        return Refusal::new(Cause::RateLimit, message);
    }
    let status = message.split_once("error (").and_then(|(_, rest)| rest.get(..3)?.parse().ok());
    Refusal::of_status(status.unwrap_or(200), message)
}

fn in_json(result: &Value) -> SearchResult {
    let published = result["publishedDate"].as_str().unwrap_or(result["publish_date"].text());
    let excerpts = [&result["highlights"], &result["excerpts"]].into_iter().flat_map(Value::items);
    let excerpts: Vec<&str> = excerpts.map(Value::text).collect();
    let snippet =
        if excerpts.is_empty() { result["text"].text().into() } else { excerpts.join("\n") };
    SearchResult::new(result["title"].text(), result["url"].text(), published, &snippet)
}

/// Exa's plain tool writes a block for each result, with a rule between them.
fn in_free_text(text: &str) -> Vec<SearchResult> {
    if text.starts_with("No search results found") {
        return Vec::new();
    }
    text.replace("\n\n---\n\nTitle: ", "\0Title: ").split('\0').map(in_block).collect()
}

/// A block starts with a line for each field. A text of any other shape is kept whole as a snippet.
fn in_block(block: &str) -> SearchResult {
    let mut rest = block.trim_start();
    let [title, url, published, _author] =
        ["Title: ", "URL: ", "Published: ", "Author: "].map(|label| {
            let Some(after) = rest.strip_prefix(label) else { return "" };
            let value;
            (value, rest) = after.split_once('\n').unwrap_or((after, ""));
            if value == "N/A" { "" } else { value }
        });
    let snippet = rest.strip_prefix("Highlights:").or(rest.strip_prefix("Text: ")).unwrap_or(rest);
    let first_url = || snippet[snippet.find("http")?..].split([' ', '\n', ')', '"']).next();
    let url = if url.is_empty() { first_url().unwrap_or("") } else { url };
    SearchResult::new(title, url, published, snippet)
}
