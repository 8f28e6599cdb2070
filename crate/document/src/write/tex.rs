//! Finds TeX that stands in a page's text, between the delimiters that a script would look for.

use std::borrow::Cow;
use std::ops::Range;

/// Each opening with its closing, and whether they set the formula on a line of its own.
const DELIMITERS: [(&str, &str, bool); 5] = [
    ("\\[", "\\]", true),
    ("$$", "$$", true),
    ("\\(", "\\)", false),
    ("$", "$", false),
    ("\\begin{", "\\end{", true),
];

/// The TeX of a text that is one formula, and whether that is displayed.
pub fn undelimited(text: &str) -> Option<(&str, bool)> {
    if text.starts_with("\\begin{") {
        return Some((text, true));
    }
    DELIMITERS.iter().find_map(|&(open, close, is_display)| {
        let inner = text.strip_prefix(open)?.strip_suffix(close)?;
        (!inner.contains(close)).then_some((inner, is_display))
    })
}

/// Whether the text has one of TeX's commands, a raised or lowered part, or a group.
pub fn looks_like_tex(text: &str) -> bool {
    text.contains(['^', '_', '{'])
        || text.split('\\').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// The formulas in a paragraph, with their delimiters. None starts or ends in one of the `skipped`
/// ranges, which are in order.
pub fn spans(text: &str, skipped: &[Range<usize>]) -> Vec<Range<usize>> {
    let (mut spans, mut at): (Vec<Range<usize>>, _) = (Vec::new(), 0);
    // A closing that was not found once is not looked for again.
    let mut is_missing = [false; DELIMITERS.len()];
    while let Some(offset) = memchr::memchr2(b'$', b'\\', &text.as_bytes()[at..]) {
        let start = at + offset;
        at = start + 1;
        let Some(kind) = DELIMITERS.iter().position(|(open, ..)| text[start..].starts_with(open))
        else {
            at += usize::from(text[start..].starts_with("\\$"));
            continue;
        };
        let (open, close, _) = DELIMITERS[kind];
        let from = start + open.len();
        let length = if is_missing[kind] { None } else { text[from..].find(close) };
        let Some(length) = length else {
            is_missing[kind] = true;
            continue;
        };
        let (inner, end) = (&text[from..from + length], from + length + close.len());
        let next_skipped = skipped.get(skipped.partition_point(|range| range.end <= start));
        if open == "$" && !is_between_dollars(inner, &text[end..]) {
            continue;
        }
        at = end;
        if next_skipped.is_none_or(|range| range.start >= end) && !inner.contains('`') {
            spans.push(start..end);
        }
    }
    spans
}

/// Pandoc's rule tells a formula from two prices. One with spaces inside its signs needs a command.
fn is_between_dollars(inner: &str, after: &str) -> bool {
    let is_tight = !inner.is_empty() && inner.trim() == inner;
    (is_tight || (inner.contains(['\\', '{']) && looks_like_tex(inner)))
        && !after.starts_with(|c: char| c.is_ascii_digit())
}

/// Removes TeX's comments, which would swallow the rest of a formula once it is on one line.
pub fn without_comments(source: &str) -> Cow<'_, str> {
    let Some((earlier, last)) = source.rsplit_once('\n').filter(|(lines, _)| lines.contains('%'))
    else {
        return source.into();
    };
    let lines = earlier.split('\n').map(|line| {
        let mut signs = line.match_indices('%').map(|(at, _)| at);
        &line[..signs.find(|&at| !line[..at].ends_with('\\')).unwrap_or(line.len())]
    });
    lines.chain([last]).collect::<Vec<_>>().join("\n").into()
}

/// A text without the comments inside its displayed formulas, before its lines are joined.
pub fn without_commented_tex(text: &str) -> Cow<'_, str> {
    if memchr::memchr(b'%', text.as_bytes()).is_none() {
        return text.into();
    }
    let (mut clean, mut copied) = (String::new(), 0);
    for span in spans(text, &[]) {
        if ["$$", "\\[", "\\begin"].iter().any(|open| text[span.start..].starts_with(open))
            && looks_like_tex(&text[span.clone()])
        {
            clean.extend([&text[copied..span.start], &without_comments(&text[span.clone()])]);
            copied = span.end;
        }
    }
    (clean + &text[copied..]).into()
}
