//! Recognises the markers of lists.

use crate::inline;
use crate::line::{Line, MIN_CELL_GAP};
use crate::piece::Script;

const BULLETS: &str = "•◦▪▫■□●○‣⁃∙·◆◇►▶➢➤❖";
const DASHES: [&str; 6] = ["-", "–", "—", "*", "∗", "+"];

/// What starts an item.
#[derive(Clone, PartialEq)]
pub enum Marker {
    Bullet(char),
    /// It may be a minus sign, or the mark of a note.
    Dash(char),
    /// It is a number such as `2.` or `2)`, which Markdown has too.
    Number(String),
    /// It is a label such as `(a)` or `[12]`, which stays as text.
    Label,
}

pub fn marker(line: &Line) -> Option<Marker> {
    let first = &line.pieces[0];
    let text;
    let start =
        if line.pieces.iter().any(|piece| piece.text.contains(inline::direction::is_right_to_left))
        {
            text = inline::plain(std::slice::from_ref(line));
            &text
        } else {
            first.text
        };
    let word = start.split(' ').next()?;
    let sign = word.chars().next()?;
    if line.pieces.len() == 1 && start.len() == sign.len_utf8() {
        return None;
    } else if BULLETS.contains(sign) {
        return Some(Marker::Bullet(sign));
    }
    let is_whole = word.len() < start.len() || (line.pieces.len() > 1 && line.is_spaced(1));
    if !is_whole || first.script != Script::Level {
        return None;
    }
    marker_in(word)
}

/// Whether this word alone may start an item.
pub fn is_marker(word: &str) -> bool {
    is_bullet(word) || marker_in(word).is_some()
}

fn marker_in(word: &str) -> Option<Marker> {
    if DASHES.contains(&word) {
        return word.chars().next().map(Marker::Dash);
    }
    let is_digits = |label: &str, most| {
        (1..=most).contains(&label.len()) && label.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_letters = |label: &str| {
        (label.len() == 1 && label.starts_with(|c: char| c.is_ascii_lowercase()))
            || ((1..5).contains(&label.len()) && label.chars().all(|c| "ivx".contains(c)))
    };
    let inner = word.strip_suffix(['.', ')', ']'])?;
    if is_digits(inner, 2) && !word.ends_with(']') {
        return Some(Marker::Number(word.into()));
    }
    let inner = inner.strip_prefix(['(', '[']).unwrap_or(inner);
    (is_digits(inner, 3) || is_letters(inner)).then_some(Marker::Label)
}

pub fn has_marker(line: &Line) -> bool {
    marker(line).is_some()
}

pub fn is_bullet(text: &str) -> bool {
    text.parse().is_ok_and(|sign: char| BULLETS.contains(sign))
}

pub fn has_bullet(line: &Line) -> bool {
    line.starts_with(|c| BULLETS.contains(c))
}

/// Whether its only wide gap sets off a marker, the number of a note or a heading, or the tag of an equation or a definition.
pub fn is_labelled(line: &Line, body_size: f32) -> bool {
    let parts = line.split(MIN_CELL_GAP);
    let [first, second] = &parts[..] else { return false };
    let (label, rest) = (line.part(first.clone()), line.part(second.clone()));
    let (text, last) = (label.text(), rest.text());
    let is_near = rest.left - label.right < 3.0 * line.size;
    let is_number = text.chars().all(|c| c.is_ascii_digit() || c == '.')
        || (text.len() < 8 && text.contains('.'));
    let stands_out = line.is_bold()
        || line.size > 1.1 * body_size
        || label.size.min(label.pieces[0].size) < 0.88 * rest.pieces[0].size;
    let is_bracketed =
        |open, close, most| last.len() < most && last.starts_with(open) && last.ends_with(close);
    let is_equation = is_bracketed('(', ')', 8)
        || (is_bracketed('[', ']', 20)
            && rest.left - label.right > 3.0 * line.size
            && text.contains(' '));
    is_equation
        || (is_near
            && !text.contains(' ')
            && (has_marker(line)
                || matches!(&*text, "☐" | "☑" | "\u{fffd}")
                || (is_number && stands_out)))
}
