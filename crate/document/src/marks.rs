//! The marks that tell our own words from a page's.

/// How each of our notices starts.
pub const NOTICE_OPENING: &str = "[webfetch:";
const SEARCH_NOTICE_OPENING: &str = "[websearch:";
/// The last line of a result that was cut.
pub const TRUNCATION_MARK: &str = "[..content truncated..]";

/// The tool that a notice is from.
#[derive(Clone, Copy)]
pub enum Tool {
    /// Its notices start with `[webfetch:`.
    Webfetch,
    /// Its notices start with `[websearch:`.
    Websearch,
}

impl Tool {
    /// What its notices start with.
    pub fn notice_opening(self) -> &'static str {
        match self {
            Self::Webfetch => NOTICE_OPENING,
            Self::Websearch => SEARCH_NOTICE_OPENING,
        }
    }
}

/// The endings of those frontmatter keys that a page could gain something by forging.
const KEY_ENDINGS: [&str; 10] = [
    "_url",
    "status_code",
    "quality_signals",
    "truncated",
    "source_kind",
    "saved_path",
    "secondary_model",
    "cache_hit",
    "page_count",
    "redirect_chain",
];

/// Changes the bracket of anything in a page that would pass for a notice. Offsets stay as they are.
pub fn defuse(text: &mut String) {
    let marks = [
        &NOTICE_OPENING[1..],
        &SEARCH_NOTICE_OPENING[1..],
        &TRUNCATION_MARK[1..TRUNCATION_MARK.len() - 1],
    ];
    // Nearly every bracket opens a link, whose first letter already tells it from a mark.
    let may_open = |byte: &u8| {
        !byte.is_ascii_graphic()
            || marks.iter().any(|mark| mark.as_bytes()[0].eq_ignore_ascii_case(byte))
    };
    let is_forged = |&start: &usize| {
        text.as_bytes().get(start + 1).is_some_and(may_open)
            && marks.iter().any(|mark| reads_as(&text[start + 1..], mark))
    };
    let starts: Vec<usize> = memchr::memchr_iter(b'[', text.as_bytes()).filter(is_forged).collect();
    for start in starts {
        text.replace_range(start..start + 1, "(");
    }
}

/// Replaces each square bracket that has no partner. A notice quotes a page's headings and names,
/// in which a lone `]` would seem to close the notice, and a lone `[` to keep it open.
pub fn with_paired_brackets(text: &str, [for_opening, for_closing]: [&str; 2]) -> String {
    let (mut open, mut lone) = (Vec::new(), Vec::new());
    for (at, bracket) in text.match_indices(['[', ']']) {
        if bracket == "[" {
            open.push((at, for_opening));
        } else if open.pop().is_none() {
            lone.push((at, for_closing));
        }
    }
    let (mut paired, mut copied) = (String::new(), 0);
    for (at, replacement) in lone.into_iter().chain(open) {
        paired.extend([&text[copied..at], replacement]);
        copied = at + 1;
    }
    paired + &text[copied..]
}

/// Whether `text` starts with `mark`, in any case and spacing.
fn reads_as(text: &str, mark: &str) -> bool {
    let mut seen = text.chars().filter(|&c| !is_blank(c));
    let mut wanted = mark.chars().filter(|&c| c != ' ');
    wanted.all(|c| seen.next().is_some_and(|next| next.eq_ignore_ascii_case(&c)))
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether a body starts with what could be taken for our frontmatter. Where we write none, a
/// file's own frontmatter is left alone unless it has our keys.
pub fn passes_for_frontmatter(body: &str, follows_ours: bool) -> bool {
    let start = body.trim_start_matches(is_blank).trim_start_matches("<!--");
    let Some(block) = start.trim_start_matches(is_blank).strip_prefix("---") else { return false };
    let mut lines = block.lines().take_while(|line| line.trim_end() != "---");
    // Before the first key, YAML allows a comment or a brace on the same line.
    let is_fence = block.is_empty() || block.starts_with(char::is_whitespace);
    is_fence && (follows_ours || lines.any(has_our_key))
}

/// Whether a line has one of our keys, in any of YAML's ways to write one: plain, quoted, escaped,
/// after `?`, or inside braces.
fn has_our_key(line: &str) -> bool {
    let before_colon = line.rsplit_once(':').map_or("", |(keys, _)| keys);
    let keys = if line.trim_start().starts_with('?') { line } else { before_colon };
    keys.split(':').any(|key| {
        let name = key.trim_end_matches(|c| is_blank(c) || matches!(c, '"' | '\''));
        let is_escaped = key.trim_end().ends_with('"') && name.contains('\\');
        is_escaped || KEY_ENDINGS.iter().any(|ending| name.ends_with(ending))
    })
}
