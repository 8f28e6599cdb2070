//! What we say to the model, as opposed to what a page says.

use crate::loaded::Blocked;
use serde_json::Value;
use smartfetch_document::Format;
use smartfetch_document::marks::{Tool, defuse, with_paired_brackets};
use smartfetch_document::text::{shorten, without_controls};
use smartfetch_html::quality::Signal;

/// What the brackets and a comment add to a notice.
const FRAME_BYTES: usize = 22;

/// What is said of an empty document.
pub const NO_TEXT: &str = "Nothing was read, because the response has no text.";

/// A notice of `webfetch`, as one line of at most `max_bytes`.
pub fn line(text: &str, format: Format, max_bytes: usize) -> String {
    line_from(Tool::Webfetch, text, format, max_bytes)
}

/// A notice of either tool, as one line of at most `max_bytes`.
pub fn line_from(tool: Tool, text: &str, format: Format, max_bytes: usize) -> String {
    let opening = tool.notice_opening();
    let mut text = without_controls(text).replace(['\r', '\n'], " ");
    defuse(&mut text);
    let max_bytes = max_bytes.saturating_sub(FRAME_BYTES).max('…'.len_utf8());
    if format == Format::Html {
        text = comment_safe(&text);
    }
    // The escapes lose nothing, but a line that is cut has no room for them.
    let escaped = with_paired_brackets(&text, ["\\u005b", "\\u005d"]);
    let text = match escaped.len() <= max_bytes {
        true => escaped,
        false => with_paired_brackets(&shorten(&text, max_bytes), ["(", ")"]),
    };
    match format {
        Format::Html => format!("<!-- {opening} {text}] -->"),
        Format::Markdown | Format::Text => format!("{opening} {text}]"),
    }
}

/// Escapes whatever would close an HTML comment.
pub fn comment_safe(text: &str) -> String {
    text.replace("-->", "--\\u003e").replace("--!>", "--!\\u003e")
}

/// Text from a page or a model, for use inside a sentence.
pub fn quoted(text: &str) -> String {
    Value::from(shorten(text, 200)).to_string()
}

/// Says where a redirect that was not followed leads, and whether to go there.
pub fn blocked_redirect(blocked: &Blocked) -> String {
    let hop = blocked.hop();
    let advice = match &blocked.objection {
        None => "To continue, fetch that URL with webfetch.".to_owned(),
        Some(problem) => format!("It was refused: {problem}."),
    };
    format!(
        "The redirect ({}) from {} was not followed. It leads to:\n\n{}\n\n{advice}",
        hop.status, hop.from, hop.to
    )
}

/// Says why a page is not the content that was asked for, and what to try.
pub fn verdict(signal: Signal) -> &'static str {
    match signal {
        Signal::BotChallenge => {
            "The content was not read, because the site answered with a bot check; try another source or websearch."
        }
        Signal::ConsentRequired => {
            "The content was not read, because the site asks for consent to cookies first; try another source or websearch."
        }
        Signal::LoginRequired => {
            "The content was not read, because the page requires a login; try a public source, or ask the user for it."
        }
        _ => {
            "The content was not read, because the page needs JavaScript; try the site's llms.txt, repository or API."
        }
    }
}

/// Says why the llms.txt that was required could not be read.
pub fn no_llms(reason: &str) -> String {
    format!(
        "llms.txt was required but is unavailable ({reason}). To read the page itself, use prefer_llms_txt=never."
    )
}

/// Says which limit cut the content.
pub fn cut(limit: &str) -> String {
    format!("The content was cut at the limit of {limit}.")
}

/// Says in a few words why a page with this verdict was not read, for a list of pages.
pub fn verdict_reason(signal: Signal) -> &'static str {
    match signal {
        Signal::BotChallenge => "a bot check",
        Signal::ConsentRequired => "it asks for consent to cookies",
        Signal::LoginRequired => "it requires a login",
        _ => "it needs JavaScript",
    }
}
