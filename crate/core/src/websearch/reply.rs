//! Reads a JSON-RPC response, sent as plain JSON or as server-sent events.
//! <https://html.spec.whatwg.org/multipage/server-sent-events.html#event-stream-interpretation>

use crate::json::Lenient;
use serde_json::Value;

/// The text items of the result, or the service's reason for having none.
pub type Outcome = Result<Vec<String>, String>;

#[derive(Default)]
pub struct ReplyReader {
    bytes: Vec<u8>,
    /// Where the line that has not ended yet starts.
    line_start: usize,
    data: String,
}

impl ReplyReader {
    /// An empty chunk is the end of the body, which always has an outcome.
    pub fn feed(&mut self, chunk: &[u8]) -> Option<Outcome> {
        let known = self.bytes.len();
        self.bytes.extend_from_slice(chunk);
        for end in memchr::memchr2_iter(b'\r', b'\n', chunk).map(|at| known + at) {
            if self.bytes[..=end].ends_with(b"\r\n") {
                self.line_start = end + 1;
            } else if let Some(outcome) = self.read_line(end) {
                return Some(outcome);
            }
        }
        chunk.is_empty().then(|| {
            let last_event = self.read_line(known).or_else(|| outcome(&self.data));
            let plain = || outcome(&encoding_rs::UTF_8.decode(&self.bytes).0);
            last_event.or_else(plain).unwrap_or_else(|| Err("its reply held no result".into()))
        })
    }

    fn read_line(&mut self, end: usize) -> Option<Outcome> {
        let start = std::mem::replace(&mut self.line_start, end + 1);
        let line = encoding_rs::UTF_8.decode(&self.bytes[start..end]).0;
        if let Some(value) = line.strip_prefix("data:") {
            self.data.extend([value, "\n"]);
        }
        line.is_empty().then(|| outcome(&std::mem::take(&mut self.data)))?
    }
}

/// `None` for anything but a response, such as a notification.
fn outcome(json: &str) -> Option<Outcome> {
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
