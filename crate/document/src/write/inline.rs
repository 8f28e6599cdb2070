//! Collects one paragraph. Emphasis and escapes are decided at its end, when their neighbours
//! are known.

use super::emphasis::{self, Mark, Style};
use super::escape::{self, Context};
use super::{code::push_code_span, destination, tex};
use crate::Format;
use std::ops::Range;

/// The white space that is owed before the next content.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Space,
    Line,
}

/// What goes around a part of a paragraph.
pub enum Wrapper {
    /// Emphasis.
    Styled(Style),
    /// A link to this address. Plain text has only its label.
    Link(String),
    /// An HTML tag, for what Markdown has no syntax for.
    Tag(&'static str),
    /// Writes nothing: a style inside the same style, or a link that has been written.
    Inert,
}

struct Open {
    wrapper: Wrapper,
    /// Where its content starts, once it has any.
    start: Option<usize>,
}

/// A paragraph that is being written.
// Its methods are `#[inline]` so that they are compiled for speed in the HTML crate.
pub struct Inline {
    is_markdown: bool,
    text: String,
    gap: Gap,
    /// At most one of each kind, and a few tags, since each character and paragraph looks at all.
    open: Vec<Open>,
    /// For each wrapper that has been opened, whether it is in `open`.
    has_entry: Vec<bool>,
    /// Code spans, formulas and addresses, which no TeX in the text reaches across.
    verbatim: Vec<Range<usize>>,
    /// Whether an open wrapper still waits for its first content.
    has_unstarted: bool,
    marks: Vec<Mark>,
    /// The page's own characters that Markdown may read as syntax, and whether each is in a link.
    suspects: Vec<(usize, bool)>,
    /// The last code span and its content. One that touches it has to join it.
    last_code: Option<(Range<usize>, String)>,
}

impl Inline {
    /// Starts with an empty paragraph. After [`take`](Self::take) it serves for the next one.
    pub fn new(format: Format) -> Self {
        Self {
            is_markdown: format == Format::Markdown,
            text: String::new(),
            gap: Gap::None,
            open: Vec::new(),
            has_entry: Vec::new(),
            verbatim: Vec::new(),
            has_unstarted: false,
            marks: Vec::new(),
            suspects: Vec::new(),
            last_code: None,
        }
    }

    /// Whether a link is open. Links do not nest.
    #[inline]
    pub fn is_in_link(&self) -> bool {
        self.open.iter().any(|open| matches!(open.wrapper, Wrapper::Link(_)))
    }

    /// Wraps what is added until the matching [`close`](Self::close), if anything is.
    #[inline]
    pub fn open(&mut self, wrapper: Wrapper) {
        let is_repeat = match wrapper {
            Wrapper::Styled(style) => self
                .open
                .iter()
                .any(|open| matches!(open.wrapper, Wrapper::Styled(other) if other == style)),
            Wrapper::Link(_) => self.is_in_link(),
            Wrapper::Tag(_) => self.open.len() >= MAX_OPEN,
            Wrapper::Inert => true,
        };
        // Plain text has no emphasis, but a stroke changes the meaning.
        let is_written = self.is_markdown || matches!(wrapper, Wrapper::Styled(Style::Deleted));
        self.has_entry.push(is_written && !is_repeat);
        if is_written && !is_repeat {
            self.open.push(Open { wrapper, start: None });
            self.has_unstarted = true;
        }
    }

    /// Ends the wrapper that was opened last.
    #[inline]
    pub fn close(&mut self) {
        if self.has_entry.pop() == Some(true) {
            self.end_wrapper(self.open.len() - 1);
            self.open.pop();
        }
    }

    /// Puts one space before the next content, if there is content on both sides.
    #[inline]
    pub fn space(&mut self) {
        self.gap = self.gap.max(Gap::Space);
    }

    /// Adds a space, unless the text so far ends in a bracket or a quotation mark that opens.
    pub fn set_apart(&mut self) {
        if !self.text.ends_with(['(', '[', '“', '‘', '<', '/', '-', '#', '@']) {
            self.space();
        }
    }

    /// Breaks the line before the next content. Returns false if a break is already waiting.
    pub fn line_break(&mut self) -> bool {
        std::mem::replace(&mut self.gap, Gap::Line) != Gap::Line
    }

    /// Adds the source's own text, which is escaped where needed. White space collapses as in a browser.
    #[inline]
    pub fn text(&mut self, mut text: &str) {
        while !text.is_empty() {
            let (run, rest) = text.split_at(plain_run(text));
            if !run.is_empty() {
                self.markup(run);
            }
            let mut characters = rest.chars();
            match characters.next() {
                Some(c) if c.is_whitespace() => self.space(),
                None | Some('\u{200b}' | '\u{ad}' | '\u{feff}') => {}
                Some(c) => {
                    self.start_content();
                    if c.is_ascii() && self.is_markdown {
                        self.suspects.push((self.text.len(), self.is_in_link()));
                    }
                    self.text.push(c);
                }
            }
            text = characters.as_str();
        }
    }

    /// Adds text that is written as it is, with no escapes.
    #[inline]
    pub fn markup(&mut self, markup: &str) {
        self.start_content();
        self.text += markup;
    }

    /// Adds a written formula or image, whose signs pair with none outside it.
    pub fn unit(&mut self, markup: &str) {
        self.markup(markup);
        self.verbatim.push(self.text.len() - markup.len()..self.text.len());
    }

    /// Adds a code span, which must be on one line.
    pub fn code(&mut self, code: &str) {
        if !self.is_markdown {
            return self.markup(code);
        }
        self.start_content();
        let mut code = code.to_owned();
        if let Some((span, earlier)) =
            self.last_code.take().filter(|(span, _)| span.end == self.text.len())
        {
            // Styles that touch either span would now start or end inside the joined one.
            while self.marks.pop_if(|mark| mark.end > span.start).is_some() {}
            self.verbatim.pop();
            self.open
                .iter_mut()
                .for_each(|open| open.start = open.start.map(|start| start.min(span.start)));
            self.text.truncate(span.start);
            code.insert_str(0, &earlier);
        }
        let start = self.text.len();
        push_code_span(&mut self.text, &code);
        self.verbatim.push(start..self.text.len());
        if code.len() < MAX_JOINED_BYTES {
            self.last_code = Some((start..self.text.len(), code));
        } else {
            self.space();
        }
    }

    /// Returns the finished paragraph. Wrappers that are still open go on in the next one.
    #[inline]
    pub fn take(&mut self, context: Context) -> String {
        self.gap = Gap::None;
        if self.text.is_empty() {
            return String::new();
        }
        (0..self.open.len()).rev().for_each(|index| self.end_wrapper(index));
        self.has_unstarted = true;
        self.last_code = None;
        let mut insertions = emphasis::delimiters(&self.text, &mut self.marks);
        if self.is_markdown {
            let mut escaped = escape::positions(&self.text, &self.suspects, &insertions, context);
            if !escaped.is_empty() {
                let formulas = tex::spans(&self.text, &self.verbatim);
                let around = |at| formulas.get(formulas.partition_point(|span| span.end <= at));
                escaped.retain(|at| around(*at).is_none_or(|span| !span.contains(at)));
            }
            insertions.extend(escaped.into_iter().map(|at| (at, "\\")));
            insertions.sort_by_key(|&(at, _)| at);
        }
        let mut finished = String::with_capacity(self.text.len() + 2 * insertions.len());
        let mut copied = 0;
        for (at, insertion) in insertions {
            finished.extend([&self.text[copied..at], insertion]);
            copied = at;
        }
        finished += &self.text[copied..];
        self.text.clear();
        self.marks.clear();
        self.suspects.clear();
        self.verbatim.clear();
        finished
    }

    #[inline]
    fn start_content(&mut self) {
        match std::mem::replace(&mut self.gap, Gap::None) {
            _ if self.text.is_empty() => {}
            Gap::None => {}
            Gap::Space => self.text.push(' '),
            Gap::Line => self.text += if self.is_markdown { "  \n" } else { "\n" },
        }
        if !std::mem::take(&mut self.has_unstarted) {
            return;
        }
        for open in self.open.iter_mut().filter(|open| open.start.is_none()) {
            match open.wrapper {
                Wrapper::Link(_) => self.text.push('['),
                Wrapper::Tag(name) => self.text.extend(["<", name, ">"]),
                _ => {}
            }
            open.start = Some(self.text.len());
        }
    }

    #[inline]
    fn end_wrapper(&mut self, index: usize) {
        let open = &mut self.open[index];
        let Some(start) = open.start.take() else { return };
        match &open.wrapper {
            &Wrapper::Styled(style) => self.marks.push(Mark { style, start, end: self.text.len() }),
            Wrapper::Tag(name) => self.text.extend(["</", name, ">"]),
            Wrapper::Link(target) => {
                let end = self.text.len();
                self.text.extend(["](", &destination(target), ")"]);
                self.verbatim.push(end..self.text.len());
                open.wrapper = Wrapper::Inert;
            }
            Wrapper::Inert => {}
        }
    }
}

/// Superscripts inside more wrappers than this are written plain.
const MAX_OPEN: usize = 8;

/// Joining copies the span, so a long chain of them is broken by a space.
const MAX_JOINED_BYTES: usize = 4096;

/// The length of the leading text that needs no attention: no syntax, and only single spaces
/// between words.
#[inline]
fn plain_run(text: &str) -> usize {
    const IS_PLAIN: [bool; 256] = {
        let mut table = [true; 256];
        // The last five lead the UTF-8 of every Unicode space and zero-width character.
        let special = b" \t\n\r\\`*_[]<&~!\xc2\xe1\xe2\xe3\xef";
        let mut index = 0;
        while index < special.len() {
            table[special[index] as usize] = false;
            index += 1;
        }
        table
    };
    let bytes = text.as_bytes();
    let is_plain = |at: usize| bytes.get(at).is_some_and(|&byte| IS_PLAIN[usize::from(byte)]);
    let mut length = 0;
    while is_plain(length)
        || (length > 0 && bytes.get(length) == Some(&b' ') && is_plain(length + 1))
    {
        length += 1;
    }
    length
}
