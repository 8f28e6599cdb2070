//! Takes values out of a page's or an index's JavaScript, without running it.

use serde::de::DeserializeOwned;

/// The quoted value after the first `name =` or `"name":` that has one.
pub fn value_of<'a>(source: &'a str, name: &str) -> Option<&'a str> {
    source.split(name).skip(1).find_map(|rest| {
        let rest = rest.trim_start_matches(['"', ' ']).strip_prefix(['=', ':'])?.trim_start();
        let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        Some(rest[1..].split_once(quote)?.0)
    })
}

/// `../..` or `../../` as the start of a reference.
pub fn folder(root: &str) -> String {
    if root.is_empty() || root.ends_with('/') { root.to_owned() } else { format!("{root}/") }
}

/// The data of a script that is one object literal or one `JSON.parse('…')`, with some wrapping.
pub fn data<T: DeserializeOwned>(script: &str) -> Option<T> {
    let start = script.find(['{', '['])?;
    let first = |json: &str| serde_json::Deserializer::from_str(json).into_iter().next()?.ok();
    if script[..start].ends_with("JSON.parse('") {
        first(&unescaped(&script[start..]))
    } else {
        first(&script[start..])
    }
}

/// Generators escape only backslashes, quotes and line ends.
fn unescaped(literal: &str) -> String {
    let (mut text, mut rest) = (String::with_capacity(literal.len()), literal);
    while let Some((before, after)) = rest.split_once('\\') {
        let (escaped, after) = after.split_at(after.ceil_char_boundary(1));
        text.extend([before, escaped.trim_start_matches(['\n', '\r'])]);
        rest = after;
    }
    text + rest
}
