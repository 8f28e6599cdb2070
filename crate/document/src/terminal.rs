//! Removes the escape sequences that programs write for a terminal: colours, titles and links.
//! <https://vt100.net/emu/dec_ansi_parser>

use anstyle_parse::state::{State, state_change};
use std::borrow::Cow;

const ESCAPE: char = '\u{1b}';

/// Removes each whole sequence. Of one that is never finished only the escape character goes, so
/// that a stray one cannot swallow the text or the markup after it.
pub fn without_escape_sequences(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once(ESCAPE) else { return text.into() };
    let mut plain = first.to_owned();
    let mut pieces = rest.split(ESCAPE).peekable();
    while let Some(piece) = pieces.next() {
        let ends_string = pieces.peek().is_some_and(|next| next.starts_with('\\'));
        plain += &piece[sequence_length(piece, ends_string)..];
    }
    plain.into()
}

/// The length of the sequence that starts `text`, which followed an escape character, or 0.
/// `ends_string` says that the terminator of a title or a link comes right after the text.
fn sequence_length(text: &str, ends_string: bool) -> usize {
    let is_string =
        |state| matches!(state, State::OscString | State::DcsPassthrough | State::SosPmApcString);
    let mut state = State::Escape;
    for (at, byte) in text.bytes().enumerate() {
        let may_be_markup = matches!(byte, b' ' | b'"' | b'\'' | b'>') || !byte.is_ascii();
        let is_foreign = may_be_markup || byte.is_ascii_control();
        if matches!(byte, b'\n' | b'<') || (is_foreign && !is_string(state)) {
            return 0;
        }
        // The parser's table names no state where a byte changes none.
        match byte.is_ascii().then(|| state_change(state, byte).0) {
            Some(State::Ground) => return at + 1,
            None | Some(State::Anywhere) => {}
            Some(next) => state = next,
        }
    }
    if ends_string && is_string(state) { text.len() } else { 0 }
}

#[cfg(test)]
mod tests {
    use crate::text::without_controls;

    #[test]
    fn whole_sequences_go() {
        let log = "\x1b[1;38;5;28mok\x1b(B\x1b[m \x1b]8;;https://é\x1b\\a\x1b]8;;\x1b\\ \x1b]0;a b\x07\x1b[2Kc";
        assert_eq!(without_controls(log), "ok a c");
    }

    #[test]
    fn an_unfinished_sequence_takes_no_text_or_markup() {
        assert_eq!(without_controls("\x1b]title\nnext\x1b"), "]title\nnext");
        assert_eq!(without_controls("<a b=\"\x1b\">\x1b</a>\x1b é\x1bé"), "<a b=\"\"></a> éé");
    }

    #[test]
    fn a_control_is_found_at_every_place_of_a_long_text() {
        for place in 0..200 {
            let (before, after) = ("a".repeat(place), "\u{a0}b".repeat((200 - place) / 3));
            let text = format!("{before}\u{85}{after}");
            assert_eq!(without_controls(&text), before + &after, "at {place}");
        }
    }

    #[test]
    fn one_variation_selector_stays_and_a_run_goes() {
        let single = "⚠\u{fe0f} 葛\u{e0100} ﬁ";
        assert_eq!(without_controls(single), single);
        assert_eq!(without_controls("a\u{fe01}\u{fe02}b\u{e0100}\0\u{e01ef}\u{fe0f}c"), "abc");
    }
}
