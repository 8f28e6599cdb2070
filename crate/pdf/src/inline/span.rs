//! Splits a line into stretches of one style, in reading order.

use super::{WIDE_GAP, direction};
use crate::line::Line;
use crate::piece::{Script, Stroke};

const MIN_LEADER_DOTS: usize = 5;

/// What is written for a gap that is too wide to be a space between words.
pub const WIDE_SPACE: &str = "   ";

/// How a span is marked.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style<'a> {
    pub is_code: bool,
    pub script: Script,
    pub stroke: Stroke,
    pub link: Option<&'a str>,
}

/// Text in one style, and the white space before it.
pub struct Span<'a> {
    pub separator: &'static str,
    pub text: String,
    pub style: Style<'a>,
}

pub fn push<'a>(spans: &mut Vec<Span<'a>>, span: Span<'a>) {
    match spans.last_mut() {
        Some(last)
            if last.style == span.style
                && (span.separator != "\n" || span.style == Style::default()) =>
        {
            last.text.extend([span.separator, &span.text]);
        }
        _ => spans.push(span),
    }
}

pub fn of<'a>(line: &Line<'a>) -> Vec<Span<'a>> {
    let mut spans = Vec::new();
    for (index, piece) in line.pieces.iter().enumerate() {
        let gap = index.checked_sub(1).map_or(0.0, |before| piece.left - line.pieces[before].right);
        let separator = match line.is_spaced(index) {
            true if gap > WIDE_GAP * line.size => WIDE_SPACE,
            true => " ",
            false => "",
        };
        let style = Style {
            is_code: piece.font.is_fixed,
            script: piece.script,
            stroke: piece.stroke,
            link: piece.link,
        };
        let text = piece.text.replace(['\n', '\r', '\t'], " ");
        push(&mut spans, Span { separator, text, style });
    }
    for span in spans
        .iter_mut()
        .filter(|span| !span.style.is_code && span.text.matches('.').count() >= MIN_LEADER_DOTS)
    {
        span.text = without_leaders(&span.text);
        if span.text.starts_with('…') && span.separator.is_empty() {
            span.separator = " ";
        }
    }
    if spans.iter().any(|span| span.text.contains(direction::is_right_to_left)) {
        return in_reading_order(spans);
    }
    spans
}

/// The dots that lead the eye to a page number become one ellipsis.
fn without_leaders(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(start) = rest.find('.') {
        let after = rest[start..].trim_start_matches(['.', ' ']);
        let dots = &rest[start..rest.len() - after.len()];
        if dots.matches('.').count() >= MIN_LEADER_DOTS {
            kept.extend([rest[..start].trim_end(), " … "]);
        } else {
            kept.extend([&rest[..start], dots]);
        }
        rest = after;
    }
    (kept + rest).trim().to_owned()
}

fn in_reading_order(spans: Vec<Span>) -> Vec<Span> {
    let mut characters = Vec::new();
    for span in &spans {
        characters.extend(span.separator.chars().chain(span.text.chars()).map(|c| (c, span.style)));
    }
    direction::reorder(&mut characters);
    let (mut ordered, mut spaces) = (Vec::new(), 0);
    for (c, style) in characters {
        if c == ' ' {
            spaces += 1;
        } else {
            let separator = &WIDE_SPACE[..std::mem::take(&mut spaces).min(3)];
            push(&mut ordered, Span { separator, text: c.into(), style });
        }
    }
    ordered
}
