//! The outline of a JSON value: its keys and their sizes.

use super::escaped;
use super::parse::{Json, Member, ValueKind};
use crate::structure::{KeyLine, MAX_SECTIONS};
use crate::text::{and_more, shorten, single_line};
use std::collections::VecDeque;

/// Below the value's own keys, an outline shows the shape of the data in this many more lines.
const DEEPER_LINES: usize = 80;
const MAX_DEEPER_KEYS: usize = 30;
const MAX_DEPTH: u8 = 4;

/// A longer scalar is given by its size.
const MAX_SHOWN_BYTES: usize = 60;
const MAX_POINTER_BYTES: usize = 400;

/// Every key of `value`, and the first of those below them. The first item stands for an array.
pub fn outline(json: &Json, value: &Member, pointer: &str) -> Vec<KeyLine> {
    let (mut lines, mut spare) = (Vec::new(), DEEPER_LINES);
    let mut waiting = VecDeque::from([(value.clone(), pointer.to_owned(), 0)]);
    while let Some((holder, pointer, depth)) = waiting.pop_front() {
        let count = json.members(&holder).count();
        let is_record = depth == 1 && value.kind != ValueKind::Object;
        let shown = count.min(match holder.kind {
            ValueKind::Object if depth == 0 || is_record => MAX_SECTIONS,
            ValueKind::Object if count <= MAX_DEEPER_KEYS => count,
            _ => 1,
        });
        if depth > 0 && !is_record {
            let Some(left) = spare.checked_sub(shown + 1) else { continue };
            spare = left;
        }
        for member in json.members(&holder).take(shown + 1) {
            let start = member.key.as_ref().unwrap_or(&member.range).start;
            let own = format!("{pointer}/{}", escaped(&single_line(&json.name(&member))));
            let own = shorten(&own, MAX_POINTER_BYTES);
            let mut text = format!("{own}: {}", describe(json, &member));
            if member.index == shown && count > shown + 1 {
                text = and_more(&own, count - shown - 1);
            } else if depth < MAX_DEPTH && member.range.len() > MAX_SHOWN_BYTES {
                waiting
                    .extend((member.kind != ValueKind::Scalar).then(|| (member, own, depth + 1)));
            }
            lines.push(KeyLine { start, depth, text });
        }
    }
    lines.sort_by_key(|line| line.start);
    lines
}

/// A short value itself, and otherwise its type and size.
pub fn describe(json: &Json, value: &Member) -> String {
    let text = &json.text[value.range.clone()];
    if text.len() <= MAX_SHOWN_BYTES && !text.contains(['\n', '\r']) {
        return text.to_owned();
    }
    let counted = |noun| match json.members(value).count() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    };
    let what = match value.kind {
        ValueKind::Object => counted("key"),
        ValueKind::Array | ValueKind::Sequence => counted("item"),
        ValueKind::Scalar if text.starts_with('"') => "string".to_owned(),
        ValueKind::Scalar => "number".to_owned(),
    };
    match text.len() {
        bytes @ ..1000 => format!("{what}, {bytes} B"),
        bytes @ ..1_000_000 => format!("{what}, {}.{} KB", bytes / 1000, bytes / 100 % 10),
        bytes => format!("{what}, {}.{} MB", bytes / 1_000_000, bytes / 100_000 % 10),
    }
}
