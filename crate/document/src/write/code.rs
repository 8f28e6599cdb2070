//! Code spans and fenced code blocks. <https://spec.commonmark.org/0.31.2/#code-spans>

use super::{Context, Framed, escaped};
use crate::Format;
use crate::text::collapse_whitespace;

/// A longer name of a language is not one, and is left out.
const MAX_LANGUAGE_BYTES: usize = 40;

/// Writes code inside a line. Line ends in it become spaces.
pub fn code_span(code: &str, format: Format) -> String {
    let code = code.replace(['\r', '\n'], " ");
    if format != Format::Markdown || code.is_empty() {
        return code;
    }
    let mut span = String::new();
    push_code_span(&mut span, &code);
    span
}

/// Writes a name that the reader may copy, such as a path. Where Markdown would change it, as it
/// would `__init__.py`, it goes in a code span, since backslashes would be copied with it.
pub fn literal(name: &str, format: Format) -> String {
    let name = collapse_whitespace(name);
    // In a link, brackets are syntax. At a heading's end, `#` and `{#id}` are.
    let is_safe = !name.contains(['[', ']', '{', '#'])
        && [Context::Phrase, Context::Paragraph]
            .iter()
            .all(|&context| escaped(&name, context, format) == name);
    if is_safe { name } else { code_span(&name, format) }
}

/// Writes a block of code: fenced in Markdown, and bare in text. `language` may be empty.
pub fn code_block(code: &str, language: &str, format: Format) -> Framed {
    let is_fenced = format == Format::Markdown && !code.is_empty();
    Framed {
        text: if is_fenced { fenced(code, language) } else { code.to_owned() },
        opening_lines: is_fenced.into(),
        closing_lines: is_fenced.into(),
        is_code: true,
    }
}

/// Writes a Markdown code block that nothing in `code` or `language` can close.
pub fn fenced(code: &str, language: &str) -> String {
    let fence = "`".repeat((longest_backtick_run(code) + 1).max(3));
    let is_name = language.len() <= MAX_LANGUAGE_BYTES && !language.contains(['`', '\n', '\r']);
    [&*fence, if is_name { language } else { "" }, "\n", code, "\n", &fence].concat()
}

pub(super) fn push_code_span(output: &mut String, code: &str) {
    let fence = "`".repeat(longest_backtick_run(code) + 1);
    let padding = if code.starts_with('`') || code.ends_with('`') { " " } else { "" };
    output.extend([&*fence, padding, code, padding, &fence]);
}

/// A fence has to be longer than this to hold the text.
pub fn longest_backtick_run(text: &str) -> usize {
    if !text.contains('`') {
        return 0;
    }
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
