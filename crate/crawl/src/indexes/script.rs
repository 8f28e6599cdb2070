//! Takes data and file names out of JavaScript, without running it.

use serde::de::DeserializeOwned;
use std::borrow::Cow;

const MAX_REFERENCE_BYTES: usize = 300;

/// Parses the data of a script that is one literal or one string of JSON, with some code around it.
pub fn data<T: DeserializeOwned>(script: &str) -> Option<T> {
    serde_json::Deserializer::from_str(&json(script)?).into_iter().next()?.ok()
}

/// Returns a text that starts with a script's JSON.
pub fn json(script: &str) -> Option<Cow<'_, str>> {
    let (code, literal) = script.split_at(script.find(['{', '['])?);
    Some(if code.ends_with(['\'', '"', '`']) { unescaped(literal).into() } else { literal.into() })
}

/// Undoes the escapes that generators write: of backslashes, quotes and line ends. An escape that
/// starts with `\u` means the same in JSON, and is left as it is.
fn unescaped(literal: &str) -> String {
    let (mut text, mut rest) = (String::with_capacity(literal.len()), literal);
    while let Some((before, after)) = rest.split_once('\\') {
        let (escaped, after) = after.split_at(after.ceil_char_boundary(1));
        text.extend([
            before,
            if escaped == "u" { "\\u" } else { escaped.trim_matches(['\n', '\r']) },
        ]);
        rest = after;
    }
    text + rest
}

/// Returns the references to scripts and JSON files that stand in a source as strings or as the
/// values of attributes, without their query strings.
pub fn file_references(source: &str) -> impl Iterator<Item = &str> {
    source.match_indices(".js").filter_map(|(at, _)| {
        let end = at + if source[at..].starts_with(".json") { ".json".len() } else { ".js".len() };
        let before = &source[source.ceil_char_boundary(at.saturating_sub(MAX_REFERENCE_BYTES))..at];
        let opening = before.rfind(['"', '\'', '`', '=', ' ', '>', '\n'])?;
        let is_value = !before[opening..].starts_with([' ', '>', '\n'])
            && source[end..].starts_with(['"', '\'', '`', '?', ' ', '>']);
        is_value.then(|| &source[at - before.len() + opening + 1..end])
    })
}

/// Returns the last part of a reference's path.
pub fn file_name(reference: &str) -> &str {
    reference.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or("")
}
