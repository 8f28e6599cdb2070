//! Keeps a page's text from being read as Markdown's syntax.

/// Where text is going.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Paragraph,
    Heading,
    Cell,
}

const PAIRED: [char; 4] = ['*', '_', '~', '`'];

/// Escapes the signs that have a partner in one block.
pub struct Escaper {
    has_partner: [bool; PAIRED.len()],
    has_angle_bracket: bool,
    place: Place,
}

impl Escaper {
    pub fn new(block: &str, has_code: bool, place: Place) -> Self {
        let is_paired =
            |sign: char| (sign == '`' && has_code) || block.find(sign) != block.rfind(sign);
        Self { has_partner: PAIRED.map(is_paired), has_angle_bracket: block.contains('>'), place }
    }

    pub fn push(&self, output: &mut String, text: &str, is_in_link: bool) {
        let mut run_opens = false;
        for (at, c) in text.char_indices() {
            let rest = &text[at + c.len_utf8()..];
            let is_syntax = match c {
                '\\' => {
                    rest.is_empty()
                        || rest.starts_with(|c: char| c.is_ascii_punctuation() || c == '\n')
                }
                '|' => self.place == Place::Cell,
                '[' => is_in_link || rest.starts_with('^'),
                ']' => is_in_link || rest.starts_with('('),
                '<' => {
                    self.has_angle_bracket
                        && rest.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c))
                }
                '&' => {
                    let name = rest
                        .bytes()
                        .take(32)
                        .take_while(|it| it.is_ascii_alphanumeric() || *it == b'#')
                        .count();
                    name > 0 && rest[name..].starts_with(';')
                }
                '*' | '_' | '~' | '`'
                    if PAIRED.iter().zip(self.has_partner).any(|it| it == (&c, true)) =>
                {
                    if !text[..at].ends_with(c) {
                        let is_in_word = c == '_' && output.ends_with(char::is_alphanumeric);
                        let after = rest.trim_start_matches(c);
                        let is_blank = after.is_empty() && rest.len() > 1;
                        run_opens = c == '`'
                            || !(is_in_word || is_blank || after.starts_with(char::is_whitespace));
                    }
                    run_opens
                }
                _ => false,
            };
            if is_syntax {
                output.push('\\');
            }
            output.push(c);
        }
    }
}

/// Escapes what would start a block, or end a heading.
pub fn line_starts(mut text: String, place: Place) -> String {
    match place {
        Place::Cell => text,
        Place::Heading => {
            let words = text.trim_end_matches('#');
            if words.len() < text.len() && (words.is_empty() || words.ends_with(' ')) {
                text.insert(words.len(), '\\');
            }
            text
        }
        Place::Paragraph => {
            let escape = |line: &str| match marker_in(line) {
                Some(at) => format!("{}\\{}", &line[..at], &line[at..]),
                None => line.to_owned(),
            };
            text.split('\n').map(escape).collect::<Vec<_>>().join("\n")
        }
    }
}

fn marker_in(line: &str) -> Option<usize> {
    let ends_marker = |rest: &str| rest.is_empty() || rest.starts_with(' ');
    let is_only = |signs: &str| line.chars().all(|c| signs.contains(c));
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let starts_block = match line.as_bytes().get(digits)? {
        b'.' | b')' => (1..10).contains(&digits) && ends_marker(&line[digits + 1..]),
        _ if digits > 0 => false,
        b'>' => true,
        b'#' => ends_marker(line.trim_start_matches('#')),
        b'-' | b'+' | b'*' if ends_marker(&line[1..]) => true,
        b'-' | b'|' | b':' => is_only("-|: "),
        b'*' | b'_' | b'=' => is_only("*_= "),
        b'~' => line.starts_with("~~~"),
        b'<' => {
            line[1..].starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c))
                && !line.starts_with("<sup>")
        }
        b'[' => {
            line.starts_with("[Page ")
                || line.split_once(']').is_some_and(|(_, rest)| rest.starts_with(':'))
        }
        _ => false,
    };
    starts_block.then_some(digits)
}

pub fn destination(url: &str) -> String {
    let mut safe = String::with_capacity(url.len());
    for c in url.chars() {
        if c.is_ascii_control() || " ()<>\\`|".contains(c) {
            safe += &format!("%{:02X}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}
