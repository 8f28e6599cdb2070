//! Finds the inline markup of a paragraph or a heading, so that some or all of it can be removed.
//! <https://github.github.com/gfm/#inlines>

use crate::text::without_controls;
use memchr::memchr;
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::ops::Range;

/// A search for a closing mark that fails reads the rest of the paragraph, so few are allowed.
const MAX_FAILED_SEARCHES: usize = 8;

/// The rest of a paragraph keeps its markup, which bounds the memory that one long line takes.
const MAX_EDITS: usize = 500_000;

/// Marks that are nested more deeply are left as they are.
const MAX_OPEN_MARKS: usize = 32;
const MAX_LABEL_BYTES: usize = 200;
const MAX_ENTITY_BYTES: usize = 32;

/// The HTML elements that authors use in Markdown. Any other word in angle brackets may be a
/// placeholder, as in `git add <file>`.
const ELEMENTS: &str = "a abbr b blockquote br center code dd del details div dl dt em h1 h2 h3 h4 \
h5 h6 hr i img ins kbd li mark ol p picture pre s samp small source span strong sub summary sup \
table tbody td th thead tr tt u ul var video";

const TARGET_ATTRIBUTES: [&str; 3] = [" href=", " src=", " srcset="];

/// Which markup is removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Removal {
    /// The targets of links and images. Their text stays, and so does all other markup.
    LinkTargets,
    /// The same, from a text that is HTML and not Markdown.
    HtmlLinkTargets,
    /// All of it, which leaves plain text.
    AllMarkup,
    /// All of it, and images and MDX components too, which leaves the name of a heading.
    AllButTitle,
}

/// A range of a text, and what replaces it.
pub struct Edit<'a> {
    /// What is taken out.
    pub range: Range<usize>,
    /// What is put in its place.
    pub replacement: Cow<'a, str>,
}

/// The labels that link definitions give to their targets, in lower case.
pub type Labels = FxHashSet<String>;

struct InlineScanner<'a> {
    text: &'a str,
    removal: Removal,
    labels: &'a Labels,
    edits: Vec<Edit<'a>>,
    /// Each `[` and `![` that is not yet closed.
    brackets: Vec<Range<usize>>,
    /// Each run of emphasis marks that is not yet closed.
    emphases: Vec<Range<usize>>,
    failed_searches: usize,
}

/// The edits that take the markup out of a paragraph, in order.
pub fn edits<'a>(text: &'a str, removal: Removal, labels: &'a Labels) -> Vec<Edit<'a>> {
    let (edits, brackets, emphases) = Default::default();
    let mut scanner =
        InlineScanner { text, removal, labels, edits, brackets, emphases, failed_searches: 0 };
    let mut at = 0;
    while let Some(skipped) = text.as_bytes()[at..].iter().position(may_start_markup) {
        at = scanner.read(at + skipped);
        if scanner.edits.len() >= MAX_EDITS {
            break;
        }
    }
    scanner.edits.sort_unstable_by_key(|edit| edit.range.start);
    // An image that goes whole takes the edits of its description with it.
    scanner.edits.dedup_by(|later, kept| later.range.start < kept.range.end);
    scanner.edits
}

impl<'a> InlineScanner<'a> {
    /// Reads the markup that may start at this offset, and returns where to go on.
    fn read(&mut self, at: usize) -> usize {
        let removes_all = matches!(self.removal, Removal::AllMarkup | Removal::AllButTitle);
        let end = match self.text.as_bytes()[at..] {
            [b'<', ..] => self.tag(at, removes_all),
            _ if self.removal == Removal::HtmlLinkTargets => None,
            [b'\\', escaped, ..] if escaped.is_ascii_punctuation() || escaped == b'\n' => {
                self.delete_if(removes_all, at..at + 1);
                Some(at + 2)
            }
            [b'`', ..] => Some(self.code_span(at, removes_all)),
            [b'[', ..] if self.brackets.len() < MAX_OPEN_MARKS => {
                let is_image = self.text[..at].ends_with('!') && !self.text[..at].ends_with("\\!");
                self.brackets.push(at - usize::from(is_image)..at + 1);
                None
            }
            [b']', ..] => self.link(at),
            [b'*' | b'_' | b'~', ..] if removes_all => Some(self.emphasis(at)),
            [b'&', ..] if removes_all => self.entity(at),
            _ => None,
        };
        end.unwrap_or(at + 1)
    }

    fn delete_if(&mut self, is_wanted: bool, range: Range<usize>) {
        if is_wanted {
            self.edits.push(Edit { range, replacement: "".into() });
        }
    }

    /// Runs a search of the rest of the paragraph, unless too many have failed.
    fn search(&mut self, find: impl FnOnce() -> Option<usize>) -> Option<usize> {
        let found = (self.failed_searches < MAX_FAILED_SEARCHES).then(find).flatten();
        self.failed_searches += usize::from(found.is_none());
        found
    }

    fn code_span(&mut self, at: usize, removes_marks: bool) -> usize {
        let text = self.text;
        let opening = run_at(text, at);
        let closing = self.search(|| {
            let mut from = opening.end;
            loop {
                let run = run_at(text, from + memchr(b'`', &text.as_bytes()[from..])?);
                if run.len() == opening.len() {
                    return Some(run.start);
                }
                from = run.end;
            }
        });
        let Some(closing) = closing else { return opening.end };
        let code = &text[opening.end..closing];
        let padding = usize::from(code.len() > 2 && code.starts_with(' ') && code.ends_with(' '));
        self.delete_if(removes_marks, at..opening.end + padding);
        self.delete_if(removes_marks, closing - padding..closing + opening.len());
        closing + opening.len()
    }

    /// At a `]`.
    fn link(&mut self, at: usize) -> Option<usize> {
        let (text, opening) = (self.text, self.brackets.pop()?);
        let rest = &text[at + 1..];
        let is_defined = |label: &str| {
            !self.labels.is_empty()
                && label.len() <= MAX_LABEL_BYTES
                && self.labels.contains(&label.to_lowercase())
        };
        let reference = rest
            .strip_prefix('[')
            .and_then(|rest| rest[..rest.floor_char_boundary(MAX_LABEL_BYTES)].split_once(']'));
        let own_label = &text[opening.end..at];
        // A title is read without the document's definitions, but a badge is plain to see.
        let is_badge = self.removal == Removal::AllButTitle
            && (opening.len() == 2 || own_label.starts_with("!["));
        let target_bytes = match reference {
            Some((label, _)) if is_badge => label.len() + 2,
            Some((label, _)) if is_defined(if label.is_empty() { own_label } else { label }) => {
                label.len() + 2
            }
            _ if rest.starts_with('(') => {
                let length = self.search(|| parenthesised_bytes(rest))?;
                // `handlers[i](event)` is code.
                let follows_name =
                    text[..opening.start].ends_with(|c: char| c.is_ascii_alphanumeric());
                if follows_name && !rest[..length].contains(['/', '#']) {
                    self.failed_searches += usize::from(length > MAX_LABEL_BYTES);
                    return None;
                }
                length
            }
            _ if is_defined(own_label) => 0,
            _ => return None,
        };
        let end = at + 1 + target_bytes;
        let drops_description = self.removal == Removal::AllButTitle && opening.len() == 2;
        self.delete_if(true, if drops_description { opening.start..at } else { opening });
        self.delete_if(true, at..end);
        Some(end)
    }

    /// A mark that has no partner, as in `char*`, stays.
    fn emphasis(&mut self, at: usize) -> usize {
        let (text, whole) = (self.text, run_at(self.text, at));
        let sign = text.as_bytes()[at];
        let (before, after) = (text[..at].chars().next_back(), text[whole.end..].chars().next());
        let is_filled = |c: Option<char>| c.is_some_and(|c| !c.is_whitespace());
        let is_letter = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
        let is_inert = match sign {
            b'~' => whole.len() != 2,
            b'_' => is_letter(before) && is_letter(after),
            _ => {
                whole.len() == 1
                    && [before, after].iter().all(|c| c.is_some_and(|c| c.is_ascii_alphanumeric()))
            }
        };
        let mut run = whole.clone();
        let may_close = !is_inert
            && is_filled(before)
            && (is_letter(before)
                || !is_letter(after)
                || sign == b'*' && !after.is_some_and(|c| c.is_ascii()));
        while may_close
            && !run.is_empty()
            && let Some(index) =
                self.emphases.iter().rposition(|open| text.as_bytes()[open.start] == sign)
        {
            let open = self.emphases.drain(index..).next().expect("it was just found");
            let count = open.len().min(run.len());
            self.delete_if(true, open.end - count..open.end);
            self.delete_if(true, run.start..run.start + count);
            self.emphases.extend((count < open.len()).then_some(open.start..open.end - count));
            run.start += count;
        }
        let may_open = !is_inert && is_filled(after) && (is_letter(after) || !is_letter(before));
        if may_open && !run.is_empty() && self.emphases.len() < MAX_OPEN_MARKS {
            self.emphases.push(run);
        }
        whole.end
    }

    fn entity(&mut self, at: usize) -> Option<usize> {
        let end = at
            + 1
            + self.text.as_bytes()[at..]
                .iter()
                .take(MAX_ENTITY_BYTES)
                .position(|&byte| byte == b';')?;
        let source = &self.text[at..end];
        let replacement = htmlize::unescape(source);
        let is_entity = !source[1..].contains(['&', ' ']) && !replacement.ends_with(';');
        // A decoded control character would pass the cleaning that the text has already had.
        let is_safe = without_controls(&replacement) == replacement;
        (is_entity && is_safe).then(|| {
            self.edits.push(Edit { range: at..end, replacement });
            end
        })
    }

    /// At a `<`, which may open a tag, a comment, or a URL that is its own text.
    fn tag(&mut self, at: usize, removes_all: bool) -> Option<usize> {
        let text = self.text;
        let rest = &text[at + 1..];
        if rest.starts_with("!--") && removes_all {
            let end = at + 1 + self.search(|| rest.find("-->"))? + 3;
            self.delete_if(true, at..end);
            return Some(end);
        }
        let bare = rest.strip_prefix('/').unwrap_or(rest);
        let (name, after_name) =
            bare.split_at(bare.bytes().take_while(u8::is_ascii_alphanumeric).count());
        if !name.starts_with(char::is_alphabetic) {
            return None;
        }
        let end = at + 1 + self.search(|| memchr(b'>', rest.as_bytes()))? + 1;
        let tag = &text[at..end];
        if after_name.starts_with("://") && !tag.contains(' ') {
            self.delete_if(removes_all, at..at + 1);
            self.delete_if(removes_all, end - 1..end);
            return Some(end);
        }
        let is_element = ELEMENTS.split(' ').any(|known| known == name)
            && after_name.starts_with([' ', '\n', '/', '>']);
        // A capital alone starts a type parameter, as in `Vec<T>`.
        let is_component = self.removal == Removal::AllButTitle
            && (tag.ends_with("/>") || tag.starts_with("</") || tag.contains("=\"") || {
                self.search(|| text[end..].find(&format!("</{name}>"))).is_some()
            });
        if is_component || (is_element && removes_all) {
            let replacement = if name == "br" { " " } else { "" };
            self.edits.push(Edit { range: at..end, replacement: replacement.into() });
        } else if is_element {
            for attribute in TARGET_ATTRIBUTES {
                if let Some(start) = tag.find(attribute)
                    && let value = &tag[start + attribute.len()..]
                    && let Some(quote) = value.chars().next().filter(|c| matches!(c, '"' | '\''))
                    && let Some(length) = value[1..].find(quote)
                {
                    self.delete_if(true, at + start..at + start + attribute.len() + length + 2);
                }
            }
        } else {
            // The search succeeded, but the same text will be read again.
            self.failed_searches += usize::from(tag.len() > MAX_LABEL_BYTES);
            return None;
        }
        Some(end)
    }
}

fn may_start_markup(byte: &u8) -> bool {
    matches!(byte, b'\\' | b'`' | b'*' | b'_' | b'~' | b'[' | b']' | b'<' | b'&')
}

/// The run of equal bytes that starts at this offset.
fn run_at(text: &str, at: usize) -> Range<usize> {
    let bytes = &text.as_bytes()[at..];
    at..at + bytes.iter().take_while(|&byte| *byte == bytes[0]).count()
}

/// The length of the parentheses that a text starts with, and of all that is in them.
fn parenthesised_bytes(text: &str) -> Option<usize> {
    memchr(b')', text.as_bytes())?;
    let (mut depth, mut is_escaped) = (0, false);
    let last = text.bytes().position(|byte| {
        if !is_escaped {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
        }
        is_escaped = !is_escaped && byte == b'\\';
        depth == 0
    });
    last.map(|last| last + 1)
}
