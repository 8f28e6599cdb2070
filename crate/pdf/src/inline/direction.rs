//! Puts a line with Hebrew or Arabic into the order in which it is read.

use crate::piece::Piece;

const BRACKETS: [(char, char); 5] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>'), ('«', '»')];

pub fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && !c.is_numeric()
        && !matches!(c, '٪' | '٫' | '٬')
}

fn is_left_to_right(c: char) -> bool {
    c.is_alphabetic() && !is_right_to_left(c)
}

/// Whether the first column of this text is on the right.
pub fn starts_at_right<'a>(pieces: impl Iterator<Item = &'a Piece<'a>>) -> bool {
    let lean = |piece: &Piece| {
        let is_reversed = !piece.text.is_ascii() && piece.text.contains(is_right_to_left);
        piece.text.len() as isize * if is_reversed { 1 } else { -1 }
    };
    pieces.map(lean).sum::<isize>() > 0
}

/// Turns a line from the order of the page, left to right, into the order in which it is read.
pub fn reorder<Style>(line: &mut [(char, Style)]) {
    let count = |test: fn(char) -> bool| line.iter().filter(|styled| test(styled.0)).count();
    let mut letters = line.iter().map(|styled| styled.0).filter(|&c| c.is_alphabetic());
    let is_reversed =
        match (letters.next().map(is_right_to_left), letters.next_back().map(is_right_to_left)) {
            (Some(true), Some(true)) => true,
            (Some(false), Some(true)) => 2 * count(is_right_to_left) >= count(is_left_to_right),
            _ => count(is_right_to_left) >= count(is_left_to_right),
        };
    if is_reversed {
        return reverse(line);
    }
    for stretch in line.split_mut(|styled| is_left_to_right(styled.0)) {
        reverse(trimmed(stretch, is_right_to_left));
    }
}

/// Reverses the text, except that numbers and Latin words within it keep their order.
fn reverse<Style>(text: &mut [(char, Style)]) {
    text.reverse();
    // Some files map a bracket by its shape, and others by its meaning.
    let first = text.iter().find(|styled| "()[]{}".contains(styled.0));
    let is_by_shape = first.is_some_and(|styled| ")]}".contains(styled.0));
    let mirror = |text: &mut [(char, Style)]| {
        for (c, _) in text.iter_mut().filter(|_| is_by_shape) {
            let pair = BRACKETS.iter().find(|pair| pair.0 == *c || pair.1 == *c);
            *c = pair.map_or(*c, |&(open, close)| if *c == open { close } else { open });
        }
    };
    mirror(text);
    for stretch in text.split_mut(|styled| is_right_to_left(styled.0)) {
        if stretch.iter().any(|styled| is_left_to_right(styled.0)) {
            let words = trimmed(stretch, char::is_alphanumeric);
            words.reverse();
            mirror(words);
        } else {
            for number in stretch.split_mut(|styled| styled.0 == ' ') {
                trimmed(number, |c| c.is_numeric() || "%$€₪".contains(c)).reverse();
            }
        }
    }
}

/// The stretch from the first character that passes the test to the last that does.
fn trimmed<Style>(text: &mut [(char, Style)], test: fn(char) -> bool) -> &mut [(char, Style)] {
    let start = text.iter().position(|styled| test(styled.0)).unwrap_or(0);
    let end = text.iter().rposition(|styled| test(styled.0)).map_or(0, |last| last + 1);
    &mut text[start..end]
}
