//! Reads a JSON-RPC response, sent as plain JSON or as server-sent events.
//! <https://html.spec.whatwg.org/multipage/server-sent-events.html#event-stream-interpretation>

use serde_json::Value;
use smartfetch_document::json::Lenient;

/// The text items of the result, or the service's reason for having none.
pub type SearchReply = Result<Vec<String>, String>;

/// Whether an event may have ended in these bytes.
pub fn has_blank_line(bytes: &[u8]) -> bool {
    ["\n\n", "\r\r", "\n\r"]
        .iter()
        .any(|ends| memchr::memmem::find(bytes, ends.as_bytes()).is_some())
}

/// Returns the response, or `None` while it may still come. A body that has ended always gives one.
pub fn parse(body: &[u8], has_ended: bool) -> Option<SearchReply> {
    let text = encoding_rs::UTF_8.decode(body).0;
    let mut data = String::new();
    for line in text.replace("\r\n", "\n").split_inclusive(['\r', '\n']) {
        if let Some(value) = line.strip_prefix("data:") {
            data += value;
        } else if matches!(line, "\r" | "\n")
            && let Some(reply) = response(&std::mem::take(&mut data))
        {
            return Some(reply);
        }
    }
    has_ended.then(|| {
        let reply = response(&data).or_else(|| response(&text));
        reply.unwrap_or_else(|| Err("its reply held no result".into()))
    })
}

/// Returns `None` for any message but a response, such as a notification.
fn response(json: &str) -> Option<SearchReply> {
    let message: Value = serde_json::from_str(json).ok()?;
    let (result, error) = (&message["result"], &message["error"]);
    if !error.is_null() {
        return Some(Err(error["message"].as_str().map_or_else(|| error.shown(), Into::into)));
    }
    let items = result["content"].items().iter();
    let mut texts: Vec<String> =
        items.filter_map(|item| item["text"].as_str()).map(Into::into).collect();
    if texts.is_empty() {
        texts.extend(result.get("structuredContent").map(Value::shown));
    }
    result
        .is_object()
        .then(|| if result["isError"] == true { Err(texts.join(" ")) } else { Ok(texts) })
}
