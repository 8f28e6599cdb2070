//! Hands spans to the shared writer, which escapes them and adds the marks of their styles.

use super::span::{Span, WIDE_SPACE};
use crate::piece::{Script, Stroke};
use smartfetch_document::Format;
use smartfetch_document::write::{Context, Inline, Style, Wrapper, destination};

pub fn write(spans: &[Span], format: Format, context: Context) -> String {
    let mut inline = Inline::new(format);
    let is_heading = context == Context::Heading;
    for linked in spans.chunk_by(|a, b| a.style.link == b.style.link) {
        let url = linked[0].style.link.filter(|_| !is_heading);
        let is_spelled = url.is_some_and(|url| spells(linked, url));
        let target = url.filter(|_| !is_spelled);
        for (index, span) in linked.iter().enumerate() {
            add_text(&mut inline, span.separator, context);
            if index == 0 {
                inline.open(target.map_or(Wrapper::Inert, |url| Wrapper::Link(url.to_owned())));
            }
            let is_code = span.style.is_code && !is_spelled && !is_heading;
            add_span(&mut inline, span, is_code, format, context);
        }
        inline.close();
        if let Some(url) = target.filter(|_| format != Format::Markdown) {
            inline.markup(&format!(" ({})", destination(url)));
        }
    }
    inline.take(context)
}

fn add_span(inline: &mut Inline, span: &Span, is_code: bool, format: Format, context: Context) {
    let Span { style, text, .. } = span;
    // A soft hyphen that a page draws is a visible one.
    let mut text = text.replace('\u{ad}', "-");
    let is_one_word = text.chars().all(char::is_alphanumeric);
    let (tag, sign) = match style.script {
        Script::Level => (Wrapper::Inert, ""),
        Script::Raised => (Wrapper::Tag("sup"), "^"),
        Script::Lowered => (Wrapper::Tag("sub"), "_"),
    };
    if style.stroke == Stroke::Over {
        text =
            if text.chars().count() == 1 { text + "\u{305}" } else { format!("overline({text})") };
    }
    if format != Format::Markdown && !sign.is_empty() {
        text = if is_one_word { format!("{sign}{text}") } else { format!("{sign}({text})") };
    }
    inline.open(if style.stroke == Stroke::Through {
        Wrapper::Styled(Style::Deleted)
    } else {
        Wrapper::Inert
    });
    inline.open(tag);
    if is_code {
        inline.code(&text);
    } else {
        add_text(inline, &text, context);
    }
    inline.close();
    inline.close();
}

/// The writer collapses white space, but here a line's end and a wide gap both carry meaning.
fn add_text(inline: &mut Inline, text: &str, context: Context) {
    for (row, line) in text.split('\n').enumerate() {
        if row > 0 {
            inline.line_break();
        }
        for (column, words) in line.split(WIDE_SPACE).enumerate() {
            match column {
                0 => {}
                _ if context == Context::Paragraph => inline.markup(WIDE_SPACE),
                _ => inline.space(),
            }
            inline.text(words);
        }
    }
}

/// Whether the text shows the whole address, so that a link would only repeat it.
fn spells(spans: &[Span], url: &str) -> bool {
    let label: String = spans.iter().flat_map(|span| [span.separator, &span.text]).collect();
    label.contains(url.strip_prefix("mailto:").unwrap_or(url).trim_end_matches('/'))
}
