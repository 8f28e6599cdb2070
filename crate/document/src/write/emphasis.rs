//! Writes emphasis only where a parser will read it back, so that no stray asterisk is left.
//! <https://spec.commonmark.org/0.31.2/#left-flanking-delimiter-run>

use std::cmp::Reverse;

/// A kind of emphasis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Bold text.
    Strong,
    /// Italic text.
    Emphasis,
    /// Struck text, which is marked in plain text too.
    Deleted,
}

/// A styled part of a paragraph.
#[derive(Clone, Copy)]
pub struct Mark {
    pub style: Style,
    pub start: usize,
    pub end: usize,
}

impl Style {
    fn delimiter(self) -> &'static str {
        match self {
            Self::Strong => "**",
            Self::Emphasis => "*",
            Self::Deleted => "~~",
        }
    }
}

/// Returns the delimiters to insert into `text`, each with its position, in order.
pub fn delimiters(text: &str, marks: &mut [Mark]) -> Vec<(usize, &'static str)> {
    let marks = joined(marks);
    let mut insertions = Vec::new();
    // The end of each open mark, and what closes it.
    let mut open: Vec<(usize, &str)> = Vec::new();
    for cluster in clusters(&marks) {
        let has_tildes = cluster.iter().any(|mark| mark.style == Style::Deleted);
        let neighbours = match cluster.len() {
            1 => Neighbours::None,
            _ if has_tildes => Neighbours::MixedSigns,
            _ => Neighbours::Asterisks,
        };
        for mark in cluster {
            let (opening, closing) = match mark.style {
                style if will_parse(text, mark, neighbours) => {
                    (style.delimiter(), style.delimiter())
                }
                // Without its stroke, an old price would read as the price.
                Style::Deleted => ("<del>", "</del>"),
                _ => continue,
            };
            while let Some(ended) = open.pop_if(|(end, _)| *end <= mark.start) {
                insertions.push(ended);
            }
            if open.last().is_none_or(|&(end, _)| mark.end <= end) {
                insertions.push((mark.start, opening));
                open.push((mark.end, closing));
            }
        }
    }
    insertions.extend(open.into_iter().rev());
    insertions
}

/// Joins touching marks of one style, and sorts outer marks before inner ones.
fn joined(marks: &mut [Mark]) -> Vec<Mark> {
    marks.sort_by_key(|mark| (mark.style as usize, mark.start));
    let mut joined: Vec<Mark> = Vec::with_capacity(marks.len());
    for &mark in marks.iter() {
        match joined.last_mut() {
            Some(last) if last.style == mark.style && last.end >= mark.start => {
                last.end = last.end.max(mark.end)
            }
            _ => joined.push(mark),
        }
    }
    joined.sort_by_key(|mark| (mark.start, Reverse(mark.end)));
    joined
}

/// Groups the marks that nest or touch.
fn clusters(marks: &[Mark]) -> impl Iterator<Item = &[Mark]> {
    let mut reach = 0;
    marks.chunk_by(move |previous, next| {
        reach = reach.max(previous.end);
        next.start <= reach
    })
}

/// The other marks that a mark nests in or touches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Neighbours {
    None,
    /// A delimiter that could both open and close might pair with the wrong partner.
    Asterisks,
    /// Tildes beside asterisks count as punctuation to each other.
    MixedSigns,
}

fn will_parse(text: &str, mark: &Mark, neighbours: Neighbours) -> bool {
    let inner = &text[mark.start..mark.end];
    let flanks = |outside: Option<char>, inside: Option<char>| {
        let Some(outside) = outside.filter(|c| !c.is_whitespace()) else { return true };
        let is_word_inside = inside.is_some_and(char::is_alphanumeric);
        let is_punctuation =
            outside.is_ascii_punctuation() || "–—‘’“”…«»、。，：；！？（）「」".contains(outside);
        match neighbours {
            Neighbours::None => is_word_inside || is_punctuation,
            Neighbours::Asterisks => is_word_inside && is_punctuation,
            Neighbours::MixedSigns => false,
        }
    };
    flanks(text[..mark.start].chars().next_back(), inner.chars().next())
        && flanks(text[mark.end..].chars().next(), inner.chars().next_back())
}
