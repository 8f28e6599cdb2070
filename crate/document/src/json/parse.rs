//! Checks that a text is JSON, and walks its values by their offsets. It also takes comments,
//! trailing commas, `NaN`, and one value after another as in JSON Lines.

use memchr::{memchr, memchr2, memmem};
use std::borrow::Cow;
use std::ops::Range;

/// A text that is known to be JSON.
pub struct Json<'a> {
    /// The text as it was served.
    /// The text as it was served.
    pub text: &'a str,
    /// The start and end of each object and array, in the order of their starts.
    containers: Vec<(u32, u32)>,
    /// The outermost value.
    /// The whole value.
    pub root: Member,
}

/// A value, with its place in the object or array that holds it.
#[derive(Clone)]
pub struct Member {
    /// Where the value is in the text.
    /// Where the value is in the text.
    pub range: Range<usize>,
    /// What the value is.
    /// What sort of value it is.
    pub kind: ValueKind,
    /// Where its key is, with the quotes. An item of an array has none.
    pub key: Option<Range<usize>>,
    /// Its place among the members of what holds it, from 0.
    /// How many members come before it.
    pub index: usize,
}

/// What a value is, as far as walking it goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    /// Members with keys.
    /// Members with keys.
    Object,
    /// Members without keys.
    /// Items in brackets.
    Array,
    /// Values one after another, which are numbered like the items of an array.
    Sequence,
    /// A string, a number, a boolean or `null`.
    /// A string, a number, a boolean or null.
    Scalar,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Value,
    Key,
    Colon,
    Comma,
}

impl<'a> Json<'a> {
    /// A text that `was_cut` may end inside a value.
    pub fn parse(text: &'a str, was_cut: bool) -> Option<Self> {
        let bytes = text.as_bytes();
        let mut containers: Vec<(u32, u32)> = Vec::new();
        let mut open: Vec<u32> = Vec::new();
        let (mut expected, mut at, mut roots) = (Expected::Value, 0, 0);
        while let Some(token) = token(bytes, at) {
            at = token.end;
            let opening = open.last().map(|&index| bytes[containers[index as usize].0 as usize]);
            expected = match (bytes[token.start], expected, opening) {
                (sign @ (b'{' | b'['), Expected::Value, _) | (sign @ (b'{' | b'['), _, None) => {
                    roots += usize::from(open.is_empty());
                    open.push(containers.len() as u32);
                    containers.push((token.start as u32, text.len() as u32));
                    if sign == b'{' { Expected::Key } else { Expected::Value }
                }
                (b'}', Expected::Key | Expected::Comma, Some(b'{'))
                | (b']', Expected::Value | Expected::Comma, Some(b'[')) => {
                    containers[open.pop()? as usize].1 = at as u32;
                    Expected::Comma
                }
                (b'"', Expected::Key, _) => Expected::Colon,
                (b':', Expected::Colon, _) => Expected::Value,
                (b',', Expected::Comma, Some(b'{')) => Expected::Key,
                (b',', Expected::Comma, Some(_)) => Expected::Value,
                (_, Expected::Value, Some(_))
                    if is_scalar(&text[token]) || (was_cut && at == text.len()) =>
                {
                    Expected::Comma
                }
                _ => return None,
            };
        }
        let &(start, end) = containers.first()?;
        let (range, kind) = match roots {
            1 => (start as usize..end as usize, kind_of(bytes[start as usize])),
            _ => (start as usize..text.len(), ValueKind::Sequence),
        };
        let root = Member { range, kind, key: None, index: 0 };
        (open.is_empty() || was_cut).then_some(Self { text, containers, root })
    }

    /// The values that are directly inside another.
    /// The members of an object or the items of an array, in order.
    pub fn members(&self, holder: &Member) -> impl Iterator<Item = Member> {
        let (kind, bytes) = (holder.kind, &self.text.as_bytes()[..holder.range.end]);
        let mut at = match kind {
            ValueKind::Object | ValueKind::Array => holder.range.start + 1,
            ValueKind::Sequence => holder.range.start,
            ValueKind::Scalar => holder.range.end,
        };
        let mut next = move || loop {
            let mut range = token(bytes, at)?;
            if matches!(bytes[range.start], b'{' | b'[') {
                let place = self
                    .containers
                    .partition_point(|container| (container.0 as usize) < range.start);
                range.end = self.containers[place].1 as usize;
            }
            at = range.end;
            if !matches!(bytes[range.start], b',' | b':' | b'}' | b']') {
                return Some(range);
            }
        };
        (0..).map_while(move |index| {
            let key = if kind == ValueKind::Object { Some(next()?) } else { None };
            let range = next()?;
            Some(Member { kind: kind_of(bytes[range.start]), range, key, index })
        })
    }

    /// Its key, or its index.
    pub fn name(&self, member: &Member) -> Cow<'a, str> {
        let Some(key) = member.key.clone() else { return member.index.to_string().into() };
        let quoted = &self.text[key];
        let inside = &quoted[1..quoted.len() - 1];
        if inside.contains('\\') {
            serde_json::from_str::<String>(quoted).map_or(inside.into(), Cow::from)
        } else {
            inside.into()
        }
    }
}

fn kind_of(first: u8) -> ValueKind {
    match first {
        b'{' => ValueKind::Object,
        b'[' => ValueKind::Array,
        _ => ValueKind::Scalar,
    }
}

fn is_scalar(token: &str) -> bool {
    let is_numeric = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
    token.starts_with('"')
        || token.bytes().all(is_numeric)
        || matches!(token, "true" | "false" | "null" | "NaN" | "Infinity" | "-Infinity")
}

/// The next string, bare word or sign.
fn token(bytes: &[u8], mut at: usize) -> Option<Range<usize>> {
    loop {
        let rest = bytes.get(at..)?;
        let length = match rest {
            [] => return None,
            [b' ' | b'\t' | b'\n' | b'\r', ..] => {
                at += 1;
                continue;
            }
            [b'/', b'/', ..] => {
                at += memchr(b'\n', rest)?;
                continue;
            }
            [b'/', b'*', inside @ ..] => {
                at += memmem::find(inside, b"*/")? + 4;
                continue;
            }
            [b'"', ..] => string_length(rest),
            [b'{' | b'}' | b'[' | b']' | b':' | b',', ..] => 1,
            [_, after @ ..] => {
                1 + after.iter().take_while(|byte| !b"{}[]:,\"/ \t\r\n".contains(byte)).count()
            }
        };
        return Some(at..at + length);
    }
}

fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr2(b'"', b'\\', rest)) {
        if bytes[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + 2;
    }
    bytes.len()
}
