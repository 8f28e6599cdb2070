//! Finds settings in a page's scripts without running them.

use crate::search::{offsets, pieces_after};
use std::str::Chars;

const MAX_STRING_CHARS: usize = 2048;
const MAX_JSON_CHARS: usize = 64 << 10;

/// A list or an object is read no further than this.
const MAX_TOKENS: usize = 4000;

/// Only this many of the places where a name occurs are tried.
const MAX_MENTIONS: usize = 64;

/// Returns the text that follows each `name:` or `name=` that is not commented out.
pub fn values<'a>(source: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    let value = move |at| {
        let before = &source[source.ceil_char_boundary(usize::saturating_sub(at, 100))..at];
        let line = before.rsplit('\n').next().unwrap_or(before);
        let is_apart = !line.ends_with(|c: char| c.is_alphanumeric() || "_-".contains(c));
        let rest = source[at + name.len()..].trim_start_matches(['"', '\'']).trim_start();
        let is_live = is_apart && !line.trim_start().starts_with("//");
        if is_live { Some(rest.strip_prefix([':', '='])?.trim_start()) } else { None }
    };
    offsets(source, name).filter_map(value).take(MAX_MENTIONS)
}

/// Returns the string in the first `name: "…"` or `name="…"`.
pub fn setting(source: &str, name: &str) -> Option<String> {
    values(source, name).find_map(string_at)
}

/// Returns the string literal that `source` starts with, unless it is empty or a template.
pub fn string_at(source: &str) -> Option<String> {
    let value = literal(&mut source.trim_start().chars(), MAX_STRING_CHARS)?;
    (!value.is_empty() && !value.contains("${")).then_some(value)
}

/// Returns the text in each `JSON.parse('…')`.
pub fn quoted_json(source: &str) -> impl Iterator<Item = String> {
    let arguments = pieces_after(source, "JSON.parse(").take(MAX_MENTIONS);
    arguments.filter_map(|argument| literal(&mut argument.trim_start().chars(), MAX_JSON_CHARS))
}

/// Reads the object, or the list of objects, that `source` starts with. For each object it returns
/// the members whose values are strings.
pub fn objects_at(source: &str) -> Vec<Vec<(String, String)>> {
    let (mut objects, mut depth) = (Vec::new(), 0);
    let (mut rest, mut word, mut key) = (source, None, None);
    for _ in 0..MAX_TOKENS {
        let Some(token) = next_token(&mut rest) else { break };
        let is_value_of = key.take();
        match token {
            Token::Mark('[') => depth += 1,
            Token::Mark('{') => {
                depth += 1;
                objects.push(Vec::new());
            }
            Token::Mark(']' | '}') => depth -= 1,
            Token::Mark(':') => key = word.take(),
            Token::Mark(_) => {}
            Token::Name(name) => word = Some(name.to_owned()),
            Token::Text(text) => match (is_value_of, objects.last_mut()) {
                (Some(key), Some(members)) => members.push((key, text)),
                _ => word = Some(text),
            },
        }
        if depth <= 0 {
            break;
        }
    }
    objects
}

enum Token<'a> {
    Text(String),
    Name(&'a str),
    Mark(char),
}

fn next_token<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    loop {
        *rest = rest.trim_start();
        let comments = [("//", "\n"), ("/*", "*/")];
        let Some((_, end)) = comments.iter().find(|(start, _)| rest.starts_with(start)) else {
            break;
        };
        *rest = rest.split_once(end)?.1;
    }
    let name_bytes = rest.find(|c: char| !c.is_alphanumeric() && !"_$".contains(c))?;
    if name_bytes > 0 {
        let name;
        (name, *rest) = rest.split_at(name_bytes);
        return Some(Token::Name(name));
    }
    let mut chars = rest.chars();
    let token = match rest.starts_with(QUOTES) {
        true => Token::Text(literal(&mut chars, MAX_STRING_CHARS)?),
        false => Token::Mark(chars.next()?),
    };
    *rest = chars.as_str();
    Some(token)
}

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Reads a string literal, with its escapes undone.
/// <https://tc39.es/ecma262/#sec-literals-string-literals>
fn literal(chars: &mut Chars, max_chars: usize) -> Option<String> {
    let quote = chars.next().filter(|quote| QUOTES.contains(quote))?;
    // An escape may stand for half of a character.
    let mut units = Vec::new();
    for _ in 0..max_chars {
        let code = match chars.next()? {
            end if end == quote => return Some(String::from_utf16_lossy(&units)),
            '\\' => match chars.next()? {
                '\n' => continue,
                'n' => 0x0a,
                'r' => 0x0d,
                't' => 0x09,
                'x' => hex(chars.take(2))?,
                'u' if chars.as_str().starts_with('{') => {
                    hex(chars.skip(1).take(7).take_while(|&c| c != '}'))?
                }
                'u' => hex(chars.take(4))?,
                other => other.into(),
            },
            other => other.into(),
        };
        match char::from_u32(code) {
            Some(whole) => units.extend_from_slice(whole.encode_utf16(&mut [0; 2])),
            None => units.push(code.try_into().ok()?),
        }
    }
    None
}

fn hex(digits: impl Iterator<Item = char>) -> Option<u32> {
    u32::from_str_radix(&digits.collect::<String>(), 16).ok()
}
