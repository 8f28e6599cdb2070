//! Chooses how the parts of a text file are found.

use crate::input::Input;
use smartfetch_document::markdown::{self, Dialect};
use smartfetch_document::source::{self, Language, config};
use smartfetch_document::structure::{Frame, Structure};
use smartfetch_document::text::push_html_escaped;
use smartfetch_document::{json, manual, rfc};
use smartfetch_http::media_type::is_prose;

/// Servers call most files `text/plain`, so the text and its name decide.
pub fn of_text(input: &Input, text: &str) -> Structure {
    let (path, content_type) = (input.url.path(), input.content_type);
    let prose = || is_prose(content_type, path).then(|| markdown::scan(text, Dialect::Prose));
    json::scan(text, input.was_cut)
        .or_else(|| is_table(content_type, path).then(|| of_table(text)))
        .or_else(|| {
            Language::of(path, content_type, text).map(|language| source::scan(text, language))
        })
        .or_else(|| config::scan(text, path, content_type))
        .or_else(|| rfc::scan(text))
        .or_else(|| manual::scan(text))
        .or_else(prose)
        .unwrap_or_default()
}

/// Whether a file is comma- or tab-separated values.
fn is_table(content_type: Option<&str>, path: &str) -> bool {
    let is_declared =
        |known: &&str| content_type.is_some_and(|declared| declared.starts_with(known));
    let name = path.to_ascii_lowercase();
    let name = name.trim_end_matches(".gz");
    ["text/csv", "text/tab-separated-values"].iter().any(is_declared)
        || name.ends_with(".csv")
        || name.ends_with(".tsv")
}

/// One table, so that each page and passage repeats the header row. A line end inside quotes does
/// not end that row. <https://www.rfc-editor.org/rfc/rfc4180#section-2>
fn of_table(text: &str) -> Structure {
    let mut is_quoted = false;
    let header_end = text.bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        byte == b'\n' && !is_quoted
    });
    let mut structure = Structure::default();
    let frame =
        |end: usize| Frame { range: 0..text.len(), body: end + 1..text.len(), is_code: false };
    structure.frames.extend(header_end.map(frame));
    structure
}

/// The text as it stands inside `<pre>`, with `structure` moved to match.
pub fn escaped(text: &str, structure: &mut Structure) -> String {
    const STEP_BYTES: usize = 64;
    let growth = |bytes: &[u8]| -> usize {
        bytes
            .iter()
            .map(|byte| match byte {
                b'&' => 4,
                b'<' | b'>' => 3,
                _ => 0,
            })
            .sum()
    };
    let mut growth_before = vec![0];
    for step in text.as_bytes().chunks(STEP_BYTES) {
        growth_before.push(growth_before[growth_before.len() - 1] + growth(step));
    }
    structure.shift(|offset| {
        let step = offset / STEP_BYTES;
        let rest = &text.as_bytes()[step * STEP_BYTES..offset.min(text.len())];
        offset + growth_before[step] + growth(rest)
    });
    let mut content = String::new();
    push_html_escaped(&mut content, text);
    content
}
