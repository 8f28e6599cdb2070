//! The formats that are shown much as they were served: plain text, Markdown and llms.txt.

use crate::declared::Declared;
use crate::document::ConvertedDocument;
use crate::format::{Conversion, InputFormat, Traits};
use crate::hint::{Confidence, Hint};
use crate::input::{Extent, Input};
use crate::limits::{MAX_TEXT_BYTES, text_limit};
use crate::structure;
use smartfetch_document::markdown::{Dialect, Removal, links, scan, strip};
use smartfetch_document::structure::Structure;
use smartfetch_document::summary::Summary;
use smartfetch_document::text::{count_words, without_controls};
use smartfetch_document::{Format, llms};
use smartfetch_http::media_type::is_markdown_path;
use smartfetch_readers::lfs::is_pointer;
use std::borrow::Cow;
use url::Url;

const LFS_POINTER: &str = "This is a Git LFS pointer, and not the file that it stands for. Fetch \
the file's page in its repository, or its download link.";

/// Any text that is in no other format, such as source code, JSON or a log.
pub struct Text;

impl InputFormat for Text {
    const TRAITS: Traits = Traits::text("text", "Text");

    fn detect(hint: &Hint) -> Option<Confidence> {
        let is_text = hint.declared == Some(Declared::Text) || hint.is_unlabelled_text();
        is_text.then_some(Confidence::Possible)
    }

    fn convert(input: &Input) -> Conversion {
        Ok(Some(plain(input)))
    }
}

/// Markdown, whether a file or a server's other form of a page.
pub struct Markdown;

impl InputFormat for Markdown {
    const TRAITS: Traits = Traits::text("markdown", "Markdown");

    fn detect(hint: &Hint) -> Option<Confidence> {
        if hint.is_declared_as(&["text/markdown", "text/x-markdown"]) {
            return Some(Confidence::Declared);
        }
        (hint.is_unlabelled_text() && is_markdown_path(hint.path)).then_some(Confidence::Name)
    }

    fn convert(input: &Input) -> Conversion {
        Ok(Some(served_markdown(input, &input.decoded().text, input.url)))
    }
}

/// A site's index or full text for models. <https://llmstxt.org>
pub struct LlmsTxt;

impl InputFormat for LlmsTxt {
    const TRAITS: Traits = Traits::text("llms_txt", "llms.txt");

    /// A body is downloaded as text, and read in this format because of where it was found.
    fn detect(_: &Hint) -> Option<Confidence> {
        None
    }

    fn convert(input: &Input) -> Conversion {
        let base = llms::base_url(&input.decoded().text);
        let text = llms::without_anchor_labels(&input.decoded().text);
        Ok(Some(served_markdown(input, &text, base.as_ref().unwrap_or(input.url))))
    }
}

/// Shows a text as it was served, with whatever parts can be found in it.
pub fn plain(input: &Input) -> ConvertedDocument {
    let decoded = &input.decoded().text;
    // More was downloaded only in the hope of a format with a higher limit.
    let is_too_long = input.body.len() > MAX_TEXT_BYTES;
    let end = if is_too_long { MAX_TEXT_BYTES } else { usize::MAX };
    let text = without_controls(&decoded[..decoded.floor_char_boundary(end)]);
    let structure = structure::of_text(input, &text);
    ConvertedDocument {
        cut_at: is_too_long.then(|| text_limit(MAX_TEXT_BYTES)),
        remark: (input.extent == Extent::Main && is_pointer(&text)).then(|| LFS_POINTER.into()),
        ..written(input, text, structure, Summary::default())
    }
}

/// Shows Markdown that was made of a text in another format.
pub fn rewritten(input: &Input, text: &str) -> ConvertedDocument {
    ConvertedDocument { is_rewritten: true, ..markdown(input, without_controls(text)) }
}

fn served_markdown(input: &Input, text: &str, base: &Url) -> ConvertedDocument {
    let text = without_controls(text);
    match input.extent {
        Extent::Source => markdown(input, text),
        Extent::Main | Extent::Whole => markdown(input, links::resolve(&text, base)),
    }
}

fn markdown(input: &Input, text: Cow<str>) -> ConvertedDocument {
    let mut structure = scan(&text, Dialect::Markdown);
    let summary = Summary::new(None, &structure);
    if input.format == Format::Text {
        let plain = strip(&text, &mut structure, Removal::AllMarkup);
        return written(input, plain.into(), structure, summary);
    }
    written(input, text, structure, summary)
}

/// Puts a text in the output format.
fn written(
    input: &Input,
    text: Cow<str>,
    mut structure: Structure,
    summary: Summary,
) -> ConvertedDocument {
    let word_count = count_words(&text);
    let content = match input.format {
        Format::Html => structure::escaped(&text, &mut structure),
        Format::Markdown | Format::Text => text.into_owned(),
    };
    ConvertedDocument {
        decode_warning: input.decoded().warning.clone(),
        ..ConvertedDocument::new(content, structure, summary, word_count)
    }
}
