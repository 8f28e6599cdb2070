//! Blanks out comments and strings, so that nothing in them is taken for code.

use super::Language::{self, *};
use memchr::{memchr, memmem};

/// No regular expression, and no opening of a raw string, is taken to be longer than this.
const MAX_LOOKAHEAD_BYTES: usize = 400;

/// The text with the same offsets. A comment becomes spaces, and a string spaces between quotes.
/// The line ends inside them go too, so each belongs to the line that it starts on.
pub fn mask(text: &str, language: Language) -> String {
    let bytes = text.as_bytes();
    let (mut masked, mut at) = (bytes.to_vec(), 0);
    while at < bytes.len() {
        if !b"/#-\"'`<\\=".contains(&bytes[at]) {
            at += 1;
            continue;
        }
        let (before, rest) = (&masked[..at], &bytes[at..]);
        let comment = comment_length(before, rest, language);
        let Some(length) = comment.or_else(|| string_length(before, rest, language)) else {
            at += 1;
            continue;
        };
        let end = text.ceil_char_boundary(at + length);
        masked[at..end].fill(b' ');
        if comment.is_none() {
            (masked[at], masked[end - 1]) = (b'"', b'"');
        }
        at = end;
    }
    String::from_utf8(masked).expect("whole characters were replaced")
}

fn comment_length(before: &[u8], rest: &[u8], language: Language) -> Option<usize> {
    let line = || memchr(b'\n', rest).unwrap_or(rest.len());
    let starts_line = before.last().is_none_or(|&byte| byte == b'\n');
    let starts_word = before.last().is_none_or(u8::is_ascii_whitespace);
    Some(match rest {
        [b'/', b'/', ..] if language.has_slash_comments() => line(),
        [b'/', b'*', ..] if language.has_slash_comments() => through(rest, 2, b"*/"),
        [b'#', b'[', ..] if language == Php => return None,
        [b'#', ..] if language.has_hash_comments() && (starts_word || language == Python) => line(),
        [b'-', b'-', b'[', b'[', ..] if language == Lua => through(rest, 4, b"]]"),
        [b'-', b'-', ..] if language == Lua => line(),
        [b'=', b'a'..=b'z', ..] if starts_line && language == Perl => through(rest, 1, b"\n=cut"),
        [b'=', b'b', ..] if starts_line && language == Ruby => through(rest, 1, b"\n=end"),
        // An escaped line end joins two lines, and an escaped quote opens nothing.
        [b'\\', b'\r', b'\n', ..] => 3,
        [b'\\', b'\n' | b'"' | b'\'' | b'#', ..] => 2,
        _ => return None,
    })
}

fn string_length(before: &[u8], rest: &[u8], language: Language) -> Option<usize> {
    let ahead = &rest[..rest.len().min(MAX_LOOKAHEAD_BYTES)];
    Some(match (rest, language) {
        ([b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..], Python | Elixir) => {
            escaped_through(rest, &rest[..3], true)
        }
        ([b'"', b'"', b'"', ..], Java | Kotlin) => through(rest, 3, b"\"\"\""),
        ([b'"', ..], Rust) if let Some(closing) = raw_closing(before) => through(rest, 1, &closing),
        ([b'"', ..], C) if before.ends_with(b"R") => {
            let label = &ahead[1..memchr(b'(', ahead)?];
            through(rest, 1, &[b")", label, b"\""].concat())
        }
        ([b'"', ..], Java) if before.ends_with(b"@") => through(rest, 1, b"\""),
        ([b'"' | b'\'', ..], Ruby | Perl) if before.ends_with(b"$") => return None,
        ([b'"', ..], _) => escaped_through(rest, b"\"", matches!(language, Php | Rust | Shell)),
        // Otherwise it starts a lifetime.
        ([b'\'', b'\\' | 0x80.., ..] | [b'\'', _, b'\'', ..], Rust) => {
            escaped_through(rest, b"'", false)
        }
        ([b'\'', ..], Rust) => return None,
        ([b'\'', ..], C) if before.last().is_some_and(u8::is_ascii_digit) => return None,
        ([b'\'', ..], Shell) => through(rest, 1, b"'"),
        ([b'\'', ..], _) => escaped_through(rest, b"'", language == Php),
        ([b'`', ..], Go) => through(rest, 1, b"`"),
        ([b'`', ..], JavaScript) => template_length(rest),
        ([b'/', ..], JavaScript | Ruby | Perl) if expects_value(before) => pattern_length(ahead)?,
        ([b'<', b'<', ..], Shell | Ruby | Perl | Php) => here_document_length(rest, ahead)?,
        _ => return None,
    })
}

/// The length up to the end of `closing`, or else of the text.
fn through(rest: &[u8], from: usize, closing: &[u8]) -> usize {
    memmem::find(&rest[from..], closing).map_or(rest.len(), |at| from + at + closing.len())
}

fn escaped_through(rest: &[u8], quote: &[u8], spans_lines: bool) -> usize {
    let mut at = quote.len();
    while at < rest.len() && (spans_lines || rest[at] != b'\n') {
        if rest[at] == quote[0] && rest[at..].starts_with(quote) {
            return at + quote.len();
        }
        at += if rest[at] == b'\\' { 2 } else { 1 };
    }
    at
}

/// What closes a string that follows `r` or `r#`.
fn raw_closing(before: &[u8]) -> Option<Vec<u8>> {
    let hashes = before.iter().rev().take(255).take_while(|&&byte| byte == b'#').count();
    let (earlier, hashes) = before.split_at(before.len() - hashes);
    earlier.ends_with(b"r").then(|| [b"\"", hashes].concat())
}

/// The length of a template string. Inside `${}` it holds code, with strings and templates of its
/// own.
fn template_length(rest: &[u8]) -> usize {
    let (mut at, mut closings) = (1, vec![b'`']);
    while let (Some(&byte), Some(&closing)) = (rest.get(at), closings.last()) {
        match (byte, closing) {
            _ if byte == closing => _ = closings.pop(),
            (b'\\', _) => at += 1,
            (b'$', b'`') if rest.get(at + 1) == Some(&b'{') => {
                closings.push(b'}');
                at += 1;
            }
            (b'{', b'}') => closings.push(b'}'),
            (b'/', b'}') if expects_value(&rest[..at]) => {
                let ahead = &rest[at..rest.len().min(at + MAX_LOOKAHEAD_BYTES)];
                at += pattern_length(ahead).unwrap_or(1) - 1;
            }
            (b'"' | b'\'', b'}') => at += escaped_through(&rest[at..], &[byte], false) - 1,
            (b'`', _) => closings.push(b'`'),
            _ => {}
        }
        at += 1;
    }
    at
}

/// Whether a slash here starts a regular expression, and not a division.
fn expects_value(before: &[u8]) -> bool {
    let near = before[before.len().saturating_sub(40)..].trim_ascii_end();
    near.last().is_none_or(|sign| b"(,=:[!&|?;~".contains(sign))
        || [&b"return"[..], b"when", b"=>"].iter().any(|word| near.ends_with(word))
}

fn pattern_length(ahead: &[u8]) -> Option<usize> {
    let (mut at, mut is_in_class) = (1, false);
    while at < ahead.len() {
        match ahead[at] {
            b'\\' => at += 1,
            b'\n' => return None,
            b'[' => is_in_class = true,
            b']' => is_in_class = false,
            b'/' if !is_in_class => return Some(at + 1),
            _ => {}
        }
        at += 1;
    }
    Some(ahead.len())
}

/// The length from `<<END` to the next line that starts with `END`.
fn here_document_length(rest: &[u8], ahead: &[u8]) -> Option<usize> {
    let signs = ahead.iter().take(5).take_while(|byte| b"<-~ '\"\\".contains(byte)).count();
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let label = ahead[signs..].split(|byte| !is_in_word(byte)).next()?;
    // After a space it may be a shift, or Ruby's append.
    let is_label =
        !ahead[..signs].contains(&b' ') || label.starts_with(b"EO") || label.starts_with(b"END");
    if !is_label || label.len() < 2 || label[0].is_ascii_digit() || label == b"self" {
        return None;
    }
    let mut ends = memchr::memchr_iter(b'\n', rest).filter_map(|at| {
        let gap = rest[at + 1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let after = rest[at + 1 + gap..].strip_prefix(label)?;
        (!after.first().is_some_and(is_in_word)).then_some(rest.len() - after.len())
    });
    Some(ends.next().unwrap_or(rest.len()))
}
