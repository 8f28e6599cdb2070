//! The one writer of Markdown and of plain text, for every format and every API reader.
//!
//! Each function takes raw text and a [`Format`]. In Markdown, a parser reads the result back as
//! that same text. In any other format the result is plain text with no marks, which the caller
//! escapes if it goes into HTML. [`Inline`] builds a paragraph from pieces with different styles.

mod code;
mod emphasis;
mod escape;
mod inline;
mod link;
mod table;
pub mod tex;

pub use code::{code_block, code_span, fenced, literal, longest_backtick_run};
pub use emphasis::Style;
pub use escape::Context;
pub use inline::{Inline, Wrapper};
pub use link::{bare_link, destination, image, link, literal_link};
pub use table::table;

use crate::Format;
use crate::structure::Frame;

/// A written code block or table, without a final line end. When a page ends inside it, its
/// opening and closing lines are repeated around each part.
pub struct Framed {
    /// The whole block.
    pub text: String,
    /// The number of lines before the body: an opening fence, or a table's header.
    pub opening_lines: usize,
    /// The number of lines after the body: a closing fence.
    pub closing_lines: usize,
    /// Whether it is code, and not a table.
    pub is_code: bool,
}

impl Framed {
    /// Locates the block in a document that has it at `start`, with a line end after it.
    pub fn frame(&self, start: usize) -> Frame {
        let with_line_end = |line: &str| line.len() + 1;
        let opening: usize =
            self.text.split('\n').take(self.opening_lines).map(with_line_end).sum();
        let closing: usize =
            self.text.rsplit('\n').take(self.closing_lines).map(with_line_end).sum();
        let end = start + with_line_end(&self.text);
        Frame { range: start..end, body: start + opening..end - closing, is_code: self.is_code }
    }
}

/// Writes text so that none of it is read as syntax in `context`. White space collapses, except
/// that a paragraph keeps its line breaks.
pub fn escaped(text: &str, context: Context, format: Format) -> String {
    let mut inline = Inline::new(format);
    for line in text.lines() {
        inline.text(line);
        if context == Context::Paragraph {
            inline.line_break();
        } else {
            inline.space();
        }
    }
    inline.take(context)
}

/// Writes a heading's line. Levels outside 1 to 6 are taken as the nearest of those.
pub fn heading(level: u8, title: &str, format: Format) -> String {
    heading_marker(level, format).to_owned() + &escaped(title, Context::Heading, format)
}

/// What goes before a heading's title, for a caller that has written the title itself.
pub fn heading_marker(level: u8, format: Format) -> &'static str {
    if format == Format::Markdown { &"###### "[usize::from(6 - level.clamp(1, 6))..] } else { "" }
}

#[cfg(test)]
mod tests;
