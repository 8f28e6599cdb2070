//! Finds the headings, anchors, fences and tables of a text.
//! <https://github.github.com/gfm/#leaf-blocks>

use super::title::{plain, split_id};
use crate::lines;
use crate::structure::{Frame, Structure, StructureBuilder};
use memchr::{memchr, memchr2};
use std::iter::Peekable;
use std::ops::Range;

const MAX_FRONTMATTER_LINES: usize = 200;
const MAX_PLAIN_TITLE_BYTES: usize = 100;

/// A longer line is a paragraph that happens to start like a heading.
const MAX_HEADING_BYTES: usize = 2000;

/// The closing tag of a heading that is written as HTML is looked for this far ahead.
pub(super) const MAX_HTML_HEADING_BYTES: usize = 600;

/// Which marks make a heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Only Markdown's own marks do.
    Markdown,
    /// Text for people, whose headings may also be numbered or underlined as in reStructuredText.
    Prose,
}

#[derive(Clone)]
struct ScannedLine<'a> {
    /// Where the line is, with its line end.
    range: Range<usize>,
    /// Its text, without trailing space.
    text: &'a str,
}

struct BlockScanner<'a, Lines: Iterator<Item = ScannedLine<'a>>> {
    text: &'a str,
    lines: Peekable<Lines>,
    dialect: Dialect,
    builder: StructureBuilder,
    /// Anchors on lines of their own, which belong to the next line that has text.
    waiting_anchors: Vec<&'a str>,
    /// The characters that have underlined a title. The first stands for level 1.
    underlines: Vec<u8>,
    /// How many MDX components are open. Their content may be indented, and is not code for that.
    open_components: usize,
    /// Whether the opening tag of the last component goes on over more lines.
    is_in_component_tag: bool,
}

/// The structure of a text.
pub fn scan(text: &str, dialect: Dialect) -> Structure {
    let mut ranges = lines::ranges(text);
    ranges.by_ref().take(frontmatter_lines(text)).for_each(drop);
    let lines =
        ranges.map(|range| ScannedLine { text: text[range.clone()].trim_ascii_end(), range });
    let mut scanner = BlockScanner {
        text,
        open_components: 0,
        is_in_component_tag: false,
        lines: lines.peekable(),
        dialect,
        builder: StructureBuilder::default(),
        waiting_anchors: Vec::new(),
        underlines: if dialect == Dialect::Markdown { b"=-".into() } else { Vec::new() },
    };
    let mut starts_block = true;
    while let Some(line) = scanner.lines.next() {
        starts_block = line.text.is_empty() || scanner.read(&line, starts_block);
    }
    scanner.builder.finish(text.len())
}

fn frontmatter_lines(text: &str) -> usize {
    let mut lines = text.lines().map(str::trim_ascii_end).take(MAX_FRONTMATTER_LINES).peekable();
    let has_key = |line: &&str| line.contains(':');
    if lines.next() != Some("---") || !lines.peek().is_some_and(has_key) {
        return 0;
    }
    lines.position(|line| line == "---").map_or(0, |inner| inner + 2)
}

impl<'a, Lines: Iterator<Item = ScannedLine<'a>>> BlockScanner<'a, Lines> {
    /// Returns whether the next line starts a block.
    fn read(&mut self, line: &ScannedLine<'a>, starts_block: bool) -> bool {
        let expects_nothing = self.waiting_anchors.is_empty() && !self.is_in_component_tag;
        if !starts_block && expects_nothing && is_plain_prose(line.text) {
            return false;
        }
        let start = line.range.start;
        let is_overline = self.dialect == Dialect::Prose
            && underline(line.text)
                .is_some_and(|sign| !b"`~".contains(&sign) || line.text.len() > 4);
        if is_overline {
            return starts_block;
        }
        let fence = opening_fence(line.text);
        // Outside a component, an indented tag is in a block of code.
        if self.open_components > 0 || self.is_in_component_tag || lines::indent(line.text) <= 3 {
            self.count_components(line.text.trim_ascii_start());
        }
        let line = &self.with_rest_of_html_heading(line);
        if fence.is_none() && memchr(b'<', line.text.as_bytes()).is_some() {
            let known = self.waiting_anchors.len();
            self.waiting_anchors.extend(html_ids(line.text));
            let is_bare = || line.text.len() <= MAX_HEADING_BYTES && plain(line.text).is_empty();
            if self.waiting_anchors.len() > known && is_bare() {
                return starts_block;
            }
        }
        for name in self.waiting_anchors.drain(..) {
            self.builder.anchor(start..start, name);
        }
        if let Some(fence) = fence {
            self.code(line, fence);
        } else if let Some((level, title)) = self.heading(line.text, starts_block) {
            let (title, id) = split_id(title);
            self.builder.anchor(start..start + 1, id);
            self.builder.heading(start, level, &plain(title));
        } else if let Some(rule) =
            self.lines.next_if(|next| is_table_rule(next.text) && line.text.contains('|'))
        {
            self.table(line, rule);
        } else {
            return false;
        }
        true
    }

    fn count_components(&mut self, line: &str) {
        match line.as_bytes() {
            [b'<', b'/', b'A'..=b'Z', ..] => {
                self.open_components = self.open_components.saturating_sub(1)
            }
            [b'<', b'A'..=b'Z', ..] if !line.contains("</") => self.is_in_component_tag = true,
            _ => {}
        }
        if self.is_in_component_tag && line.contains('>') {
            self.is_in_component_tag = false;
            self.open_components += usize::from(line.ends_with('>') && !line.ends_with("/>"));
        }
    }

    /// A heading that is written as HTML may go on over several lines, which are then read as one.
    fn with_rest_of_html_heading(&mut self, line: &ScannedLine<'a>) -> ScannedLine<'a> {
        let start = line.range.start;
        let end = html_heading_level(line.text.trim_ascii_start()).and_then(|level| {
            let ahead =
                &self.text[start..self.text.floor_char_boundary(start + MAX_HTML_HEADING_BYTES)];
            Some(start + ahead.find(&format!("</h{level}>"))?)
        });
        let mut range = line.range.clone();
        while let Some(next) = self.lines.next_if(|next| Some(next.range.start) <= end) {
            range.end = next.range.end;
        }
        ScannedLine { text: self.text[range.clone()].trim_ascii_end(), range }
    }

    fn code(&mut self, opening: &ScannedLine, fence: &str) {
        let max_indent = opening.text.find(['`', '~']).unwrap_or(0) + 3;
        let closes = |line: &ScannedLine| {
            let text = line.text.trim_start_matches([' ', '\t', '>']);
            text.starts_with(fence)
                && text.bytes().all(|byte| byte == fence.as_bytes()[0])
                && line.text.len() - text.len() <= max_indent
        };
        let mut body = opening.range.end..opening.range.end;
        let closing = self.lines.find(|line| {
            let is_last = closes(line);
            body.end = if is_last { line.range.start } else { line.range.end };
            is_last
        });
        let end = closing.map_or(body.end, |line| line.range.end);
        self.builder.frame(Frame { range: opening.range.start..end, body, is_code: true });
    }

    fn table(&mut self, header: &ScannedLine, rule: ScannedLine) {
        let mut body = rule.range.end..rule.range.end;
        while let Some(row) = self.lines.next_if(|line| line.text.contains('|')) {
            body.end = row.range.end;
        }
        self.builder.frame(Frame { range: header.range.start..body.end, body, is_code: false });
    }

    fn heading(&mut self, line: &'a str, starts_block: bool) -> Option<(u8, &'a str)> {
        let text = &line[line.bytes().take_while(|&byte| byte == b' ').count()..];
        // Within HTML, as in a centred `<div>`, an indent does not start a code block either.
        let may_be_indented = self.open_components > 0 || (!starts_block && text.starts_with('<'));
        let is_indented = line.len() - text.len() > 3;
        if (is_indented && !may_be_indented)
            || line.len() > MAX_HEADING_BYTES
            || self.builder.is_full()
        {
            return None;
        }
        let unmarked = starts_block && !is_indented && line.len() <= 3 * MAX_PLAIN_TITLE_BYTES;
        marked_heading(text).or_else(|| {
            let level =
                unmarked.then(|| self.underlined_level(text).or_else(|| self.numbered_level(line)));
            Some((level??, text))
        })
    }

    fn underlined_level(&mut self, title: &str) -> Option<u8> {
        let next = self.lines.peek()?.text;
        let sign = underline(next)?;
        let may_be_fence = b"`~".contains(&sign) && next.len() < title.len();
        if may_be_fence || title.starts_with(['-', '>', '|']) || underline(title).is_some() {
            return None;
        }
        if self.dialect == Dialect::Prose && !self.underlines.contains(&sign) {
            self.underlines.push(sign);
        }
        let rank = self.underlines.iter().position(|&known| known == sign)?;
        self.lines.next();
        Some(rank.min(5) as u8 + 1)
    }

    /// `3.1.  Title` on a line of its own, as in an RFC.
    fn numbered_level(&mut self, line: &str) -> Option<u8> {
        let (number, title) = line.split_once(' ')?;
        let parts = number.trim_end_matches('.').split('.');
        let is_title = self.dialect == Dialect::Prose
            && number.contains('.')
            && parts.clone().all(|part| part.parse::<u8>().is_ok())
            && line.len() <= MAX_PLAIN_TITLE_BYTES
            && title.trim_start().starts_with(char::is_uppercase)
            && !title.ends_with(['.', ':', ',', ';'])
            && self.lines.peek()?.text.is_empty();
        is_title.then(|| parts.count().min(5) as u8 + 1)
    }
}

/// Whether a line can only be prose. Most lines are, and inside a paragraph they need no further
/// look.
fn is_plain_prose(line: &str) -> bool {
    let bytes = line.as_bytes();
    bytes.first().is_some_and(u8::is_ascii_alphabetic) && memchr2(b'<', b'|', bytes).is_none()
}

/// `## Title`, or the `<h2>` that READMEs use to centre one.
fn marked_heading(text: &str) -> Option<(u8, &str)> {
    if let Some(level) = html_heading_level(text) {
        return Some((level, text));
    }
    let level =
        Some(text.bytes().take_while(|&byte| byte == b'#').count()).filter(|&count| count > 0)?;
    let title = &text[level..];
    let unclosed = Some(title.trim_end_matches('#')).filter(|rest| rest.ends_with(' '));
    (level <= 6 && title.starts_with([' ', '\t'])).then(|| (level as u8, unclosed.unwrap_or(title)))
}

fn html_heading_level(text: &str) -> Option<u8> {
    match text.as_bytes() {
        [b'<', b'h', level @ b'1'..=b'6']
        | [b'<', b'h', level @ b'1'..=b'6', b' ' | b'>' | b'\r' | b'\n', ..] => Some(level - b'0'),
        _ => None,
    }
}

fn underline(line: &str) -> Option<u8> {
    let sign = line.bytes().next().filter(|sign| b"=-~^\"*+#`".contains(sign))?;
    (line.len() >= 3 && line.bytes().all(|byte| byte == sign)).then_some(sign)
}

/// The backticks or tildes that open a code block, also inside a list or a quotation.
fn opening_fence(line: &str) -> Option<&str> {
    let is_prefix =
        |c: char| matches!(c, ' ' | '\t' | '>' | '-' | '*' | '+' | '.' | ')' | '0'..='9');
    let text = line.trim_start_matches(is_prefix);
    let sign = text.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
    let info = text.trim_start_matches(sign);
    let fence = &text[..text.len() - info.len()];
    (fence.len() >= 3 && !(sign == '`' && info.contains('`'))).then_some(fence)
}

fn is_table_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"|-: \t>".contains(&byte)) && line.contains('|') && line.contains('-')
}

fn html_ids(line: &str) -> impl Iterator<Item = &str> {
    line.split('<').skip(1).filter_map(|tag| {
        let tag = tag.split('>').next()?;
        let (_, value) =
            tag.split_once(" id=").or_else(|| tag.strip_prefix('a')?.split_once(" name="))?;
        value.trim_start_matches(['"', '\'']).split(['"', '\'', ' ']).next()
    })
}
