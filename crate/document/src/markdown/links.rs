//! Makes the links of a publisher's Markdown absolute, so that the model can fetch them.

use super::scan::{Dialect, scan};
use crate::lines;
use memchr::memchr2;
use std::borrow::Cow;
use std::ops::Range;
use url::Url;

/// A long base could otherwise blow up a page of short links. Later links stay as they are.
const MAX_GROWTH_BYTES: usize = 8 << 20;

const MAX_DESTINATION_BYTES: usize = 2048;

/// The Markdown with each relative link resolved against `base`.
pub fn resolve<'a>(markdown: &'a str, base: &Url) -> Cow<'a, str> {
    resolve_with(markdown, |destination, _| absolute(destination, base))
}

/// Resolves links for a site with rules of its own. `target` gets a destination and the rest of its
/// line.
pub fn resolve_with(markdown: &str, target: impl Fn(&str, &str) -> Option<Url>) -> Cow<'_, str> {
    let structure = scan(markdown, Dialect::Markdown);
    let mut code = structure.frames.iter().filter(|frame| frame.is_code).peekable();
    let (mut resolved, mut copied) = (String::new(), 0);
    for Range { start, end } in lines::ranges(markdown) {
        let line = &markdown[start..end];
        while code.next_if(|frame| frame.range.end <= start).is_some() {}
        let is_code = code.peek().is_some_and(|frame| frame.range.start <= start);
        if is_code || memchr2(b']', b'=', line.as_bytes()).is_none() {
            continue;
        }
        for range in destinations(line) {
            if resolved.len() <= copied + MAX_GROWTH_BYTES
                && let Some(url) = target(&line[range.clone()], &line[range.end..])
            {
                resolved.extend([&markdown[copied..start + range.start], url.as_str()]);
                copied = start + range.end;
            }
        }
    }
    if copied == 0 { markdown.into() } else { (resolved + &markdown[copied..]).into() }
}

/// Resolves one destination. Returns `None` for one that is absolute already or stays on the page.
pub fn absolute(destination: &str, base: &Url) -> Option<Url> {
    let has_scheme = destination.split(['/', '?', '#']).next()?.contains(':');
    (!has_scheme && !destination.starts_with(['#', '{'])).then(|| base.join(destination).ok())?
}

/// Where the line has the target of a link, an image, a link definition or an HTML attribute.
pub fn destinations(line: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = line.as_bytes();
    let (mut at, mut opened) = (0, 0usize);
    let mut unclosed_runs = 0;
    std::iter::from_fn(move || {
        loop {
            at += bytes[at..]
                .iter()
                .position(|byte| matches!(byte, b'`' | b'[' | b']' | b'\\' | b'='))?;
            let (before, rest) = line.split_at(at);
            at += 1;
            match rest.as_bytes() {
                [b'\\', b'`' | b'[' | b']' | b'\\', ..] => at += 1,
                [b'`', ..] => {
                    let inside = rest.trim_start_matches('`');
                    let run = &rest[..rest.len() - inside.len()];
                    // Each run that is never closed costs a search of the whole line.
                    let length = (unclosed_runs < 8).then(|| inside.find(run)).flatten();
                    unclosed_runs += usize::from(length.is_none());
                    at += run.len() - 1 + length.map_or(0, |length| length + run.len());
                    continue;
                }
                // `handlers[i](event)` is code.
                [b'[', ..] if !before.ends_with(|c: char| c.is_ascii_alphanumeric()) => opened += 1,
                [b']', b'(', ..] if opened > 0 => {
                    opened -= 1;
                    if let Some(range) = destination(line, at + 1) {
                        at = range.end;
                        return Some(range);
                    }
                }
                [b']', b':', b' ', ..] if is_definition(before, &rest[2..]) => {
                    let range = destination(line, at + 1);
                    at = line.len();
                    return range;
                }
                [b']', ..] => opened = opened.saturating_sub(1),
                [b'=', b'"', b'/' | b'.', ..]
                    if before.ends_with(" href") || before.ends_with(" src") =>
                {
                    let start = at + 1;
                    at = start + line[start..].find('"')?;
                    return Some(start..at);
                }
                _ => {}
            }
        }
    })
}

/// `[label]: target`, with nothing after it but a title.
fn is_definition(label: &str, rest: &str) -> bool {
    label.starts_with('[')
        && !label.starts_with("[^")
        && rest
            .split_ascii_whitespace()
            .nth(1)
            .is_none_or(|title| title.starts_with(['"', '\'', '(']))
}

fn destination(line: &str, from: usize) -> Option<Range<usize>> {
    let start = line.len() - line[from..].trim_start_matches(' ').len();
    let mut ahead = line.as_bytes()[start..].iter().take(MAX_DESTINATION_BYTES);
    if line[start..].starts_with('<') {
        let end = start + 1 + ahead.skip(1).position(|byte| matches!(byte, b'<' | b'>'))?;
        return line[end..].starts_with('>').then_some(start + 1..end);
    }
    let mut depth = 0;
    let length = ahead.position(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth < 0 || byte.is_ascii_whitespace() || byte == b']'
    });
    let end = length
        .map(|length| start + length)
        .or((line.len() - start < MAX_DESTINATION_BYTES).then_some(line.len()))?;
    (end > start && !line[end..].starts_with(']')).then_some(start..end)
}
