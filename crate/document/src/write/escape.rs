//! Escapes only what a CommonMark parser would otherwise read as syntax.

/// Where a run of inline text is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// It is a whole paragraph, whose lines must not start other blocks.
    Paragraph,
    /// It is a heading's whole title.
    Heading,
    /// It is part of a line, such as a table's cell, and other text may follow it.
    Phrase,
}

/// Finds the positions that need a backslash. `suspects` are the positions of the signs that came
/// from the source, each with whether it is in a link. `delimiters` are the emphasis marks that
/// are about to be inserted.
pub fn positions(
    text: &str,
    suspects: &[(usize, bool)],
    delimiters: &[(usize, &str)],
    context: Context,
) -> Vec<usize> {
    let scan = SyntaxScan::new(text, suspects, delimiters, context);
    let is_syntax = |&&(at, in_link): &&(usize, bool)| scan.is_syntax(at, in_link);
    let mut positions: Vec<usize> = suspects.iter().filter(is_syntax).map(|&(at, _)| at).collect();
    match context {
        Context::Paragraph => {
            let mut start = 0;
            for line in text.split('\n') {
                let is_our_markup = scan.has_delimiter_at(start)
                    || (line.starts_with(['[', '<'])
                        && suspects.binary_search_by_key(&start, |&(at, _)| at).is_err());
                if !is_our_markup && let Some(offset) = block_marker(line.trim_end(), start > 0) {
                    positions.push(start + offset);
                }
                start += line.len() + 1;
            }
        }
        Context::Heading => {
            let before_hashes = text.trim_end_matches('#');
            let closes_heading = before_hashes.len() < text.len()
                && (before_hashes.is_empty() || before_hashes.ends_with(' '));
            positions.extend(closes_heading.then_some(before_hashes.len()));
        }
        Context::Phrase => {}
    }
    positions.sort_unstable();
    positions.dedup();
    positions
}

/// The signs that are syntax only in pairs.
const PAIRED: [u8; 3] = *b"*_~";

/// What has to be known about the whole text to judge one sign in it.
struct SyntaxScan<'a> {
    text: &'a str,
    delimiters: &'a [(usize, &'a str)],
    /// For each of [`PAIRED`], the last place where it could close a span.
    last_closers: [Option<usize>; 3],
    last_angle_bracket: Option<usize>,
    has_two_backticks: bool,
}

impl<'a> SyntaxScan<'a> {
    fn new(
        text: &'a str,
        suspects: &[(usize, bool)],
        delimiters: &'a [(usize, &'a str)],
        context: Context,
    ) -> Self {
        let mut scan = Self {
            text,
            delimiters,
            last_closers: [None; 3],
            last_angle_bracket: None,
            has_two_backticks: false,
        };
        if suspects.is_empty() {
            return scan;
        }
        // A sign in a phrase may find its partner in whatever follows the phrase.
        let beyond = (context == Context::Phrase).then_some(usize::MAX);
        for &(at, _) in suspects {
            if let Some(kind) = PAIRED.iter().position(|&sign| sign == text.as_bytes()[at]) {
                let closer = scan.flanking(at).1.then_some(at);
                scan.last_closers[kind] = beyond.or(closer).or(scan.last_closers[kind]);
            }
        }
        scan.last_angle_bracket = beyond.or(text.rfind('>'));
        scan.has_two_backticks = beyond.is_some() || text.find('`') != text.rfind('`');
        scan
    }

    fn has_delimiter_at(&self, at: usize) -> bool {
        self.delimiters.binary_search_by_key(&at, |&(position, _)| position).is_ok()
    }

    /// Whether the sign at `at` could open a span, and whether it could close one.
    fn flanking(&self, at: usize) -> (bool, bool) {
        let before = self.text[..at].chars().next_back().unwrap_or(' ');
        let after = self.text[at + 1..].chars().next().unwrap_or(' ');
        if self.has_delimiter_at(at) || self.has_delimiter_at(at + 1) {
            return (true, true);
        }
        let is_underscore = self.text.as_bytes()[at] == b'_';
        let reaches = |toward: char, from: char| {
            !(toward.is_whitespace() || (is_underscore && from.is_alphanumeric()))
        };
        (reaches(after, before), reaches(before, after))
    }

    fn is_syntax(&self, at: usize, in_link: bool) -> bool {
        let rest = &self.text[at + 1..];
        match self.text.as_bytes()[at] {
            b'\\' => {
                rest.is_empty()
                    || rest.starts_with(|c: char| c.is_ascii_punctuation())
                    || rest.starts_with("  \n")
                    || self.has_delimiter_at(at + 1)
            }
            b'`' => self.has_two_backticks,
            b'[' => in_link || rest.starts_with('^'),
            b']' => in_link || rest.starts_with('('),
            b'!' => rest.starts_with('['),
            b'<' => {
                let opens_tag =
                    rest.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c));
                let is_address = || {
                    rest.bytes()
                        .take(80)
                        .take_while(|byte| !b" >".contains(byte))
                        .any(|byte| byte == b'@')
                };
                self.last_angle_bracket > Some(at) && (opens_tag || is_address())
            }
            b'&' => {
                let name = rest
                    .bytes()
                    .take(32)
                    .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#')
                    .count();
                name > 0 && rest[name..].starts_with(';')
            }
            sign => {
                let Some(kind) = PAIRED.iter().position(|&paired| paired == sign) else {
                    return false;
                };
                let (opens, closes) = self.flanking(at);
                let meets_ours = sign != b'_' && !self.delimiters.is_empty();
                // Escaping part of a run would change how the rest of it flanks.
                let is_in_run = rest.as_bytes().first() == Some(&sign)
                    || self.text.as_bytes()[..at].last() == Some(&sign);
                if is_in_run && sign != b'_' {
                    return true;
                }
                if meets_ours {
                    opens || closes
                } else {
                    opens && self.last_closers[kind] > Some(at)
                }
            }
        }
    }
}

/// The offset of the character that would make this line start a block.
fn block_marker(line: &str, follows_line: bool) -> Option<usize> {
    let ends_marker = |rest: &str| rest.is_empty() || rest.starts_with(' ');
    let consists_of = |signs: &str| line.chars().all(|c| signs.contains(c));
    let starts_block = match line.as_bytes().first()? {
        b'0'..=b'9' => {
            let digits = line.bytes().take_while(u8::is_ascii_digit).count();
            return line[digits..]
                .strip_prefix(['.', ')'])
                .is_some_and(|rest| digits <= 9 && ends_marker(rest))
                .then_some(digits);
        }
        b'>' => true,
        b'#' => ends_marker(line.trim_start_matches('#')),
        b'-' => ends_marker(&line[1..]) || consists_of("-|: "),
        b'+' | b'*' => ends_marker(&line[1..]),
        b'_' => consists_of("_ "),
        b'=' => follows_line && consists_of("="),
        b'|' | b':' => follows_line && consists_of("-|: "),
        b'<' => line[1..].starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c)),
        b'[' => {
            line.contains("]:")
                || ["[ ]", "[x]", "[X]"]
                    .iter()
                    .any(|task| line.strip_prefix(task).is_some_and(ends_marker))
        }
        _ => false,
    };
    starts_block.then_some(0)
}
