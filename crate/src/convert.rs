//! The convert effect: a downloaded body in, its content and what is known about it out.

use crate::arguments::Format;
use crate::document::outline::{Outline, markdown_outline};
use crate::document::quality::{self, Signal};
use crate::document::text::{count_words, without_controls};
use crate::html::{Page, Selection, metadata, parse};
use crate::payload::SourceKind;
use crate::payload::charset::{self, decode};
use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::rc::Rc;
use ts_rs::TS;
use url::Url;

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ConvertJob {
    #[ts(type = "Uint8Array<ArrayBuffer>")]
    pub bytes: Rc<ByteBuf>,
    pub was_cut: bool,
    pub kind: SourceKind,
    pub content_type: Option<String>,
    pub url: String,
    pub format: Format,
    pub extract_main: bool,
}

/// Within these even a hostile page takes tens of milliseconds, and a usual one takes about as
/// long as the trip to a worker and back.
const MAX_QUICK_BYTES: usize = 512 << 10;
const MAX_QUICK_TAGS: usize = 5000;
const MAX_QUICK_MARKDOWN_BYTES: usize = 64 << 10;

impl ConvertJob {
    /// Whether the job is sure to end soon, so that nothing needs to be able to stop it.
    pub fn is_quick(&self) -> bool {
        let is_small = self.bytes.len() <= MAX_QUICK_BYTES;
        match self.kind {
            SourceKind::Html => {
                is_small && memchr::memchr_iter(b'<', &self.bytes).count() <= MAX_QUICK_TAGS
            }
            SourceKind::Markdown => self.bytes.len() <= MAX_QUICK_MARKDOWN_BYTES,
            SourceKind::Text => is_small,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Converted {
    #[serde(skip)]
    pub content: String,
    pub title: Option<String>,
    pub canonical_url: Option<String>,
    pub headings: Vec<String>,
    pub extracted_main: bool,
    pub word_count: u32,
    pub quality_signals: Vec<Signal>,
    pub truncated: bool,
    pub decode_warning: Option<String>,
}

/// Between the two instances a result travels as one buffer, which the shim hands over without
/// decoding or copying it: a line of JSON, and then the content.
impl Converted {
    pub fn pack(&self) -> Vec<u8> {
        let facts = serde_json::to_vec(self).expect("the facts are plain data");
        [&facts[..], b"\n", self.content.as_bytes()].concat()
    }

    pub fn unpack(packed: &[u8]) -> Self {
        let text = str::from_utf8(packed).ok();
        let (facts, content) = text.and_then(|text| text.split_once('\n')).expect("made by `pack`");
        Self { content: content.to_owned(), ..serde_json::from_str(facts).expect("made by `pack`") }
    }
}

/// `heartbeat` is called now and then: Bun can stop a worker only while it runs JavaScript.
pub fn convert(job: &ConvertJob, heartbeat: fn()) -> Converted {
    let declared = Encoding::for_bom(&job.bytes)
        .map(|(encoding, _)| encoding)
        .or_else(|| charset::from_content_type(job.content_type.as_deref()?));
    match job.kind {
        SourceKind::Html => convert_html(job, declared, heartbeat),
        SourceKind::Markdown | SourceKind::Text => pass_through(job, declared.unwrap_or(UTF_8)),
    }
}

fn pass_through(job: &ConvertJob, encoding: &'static Encoding) -> Converted {
    let decoded = decode(&job.bytes, encoding, job.was_cut);
    let content = without_controls(&decoded.text).into_owned();
    let outline = match job.kind {
        SourceKind::Markdown => markdown_outline(&content),
        _ => Outline::default(),
    };
    let word_count = count_words(&content);
    Converted {
        content,
        title: outline.title,
        canonical_url: None,
        headings: outline.headings,
        extracted_main: false,
        word_count,
        quality_signals: quality::of_text(word_count),
        truncated: job.was_cut,
        decode_warning: decoded.warning,
    }
}

fn convert_html(
    job: &ConvertJob,
    declared: Option<&'static Encoding>,
    heartbeat: fn(),
) -> Converted {
    let decoded = decode(&job.bytes, declared.unwrap_or(UTF_8), job.was_cut);
    let tree = parse(&decoded.text, heartbeat);
    // Like a browser, start again on finding a `<meta>` charset, however late in the page it is.
    if declared.is_none()
        && let Some(encoding) = metadata::charset(&tree).filter(|&encoding| encoding != UTF_8)
    {
        drop(tree);
        return convert_html(job, Some(encoding), heartbeat);
    }
    let page = Page::new(tree, Url::parse(&job.url).expect("the pipeline sends a parsed URL"));
    heartbeat();
    let main = if job.extract_main { Selection::main(&page) } else { None };
    let extracted_main = main.is_some();
    let selection = main.unwrap_or_else(|| Selection::whole(&page));
    heartbeat();
    let wants_source = job.format == Format::Html && !job.extract_main;
    let content = if wants_source {
        without_controls(&decoded.text).into_owned()
    } else {
        page.write(&selection, job.format)
    };
    let outline = metadata::outline(&page, &selection);
    let word_count = selection.word_count(&page);
    Converted {
        content,
        title: outline.title,
        canonical_url: metadata::canonical_url(&page),
        headings: outline.headings,
        extracted_main,
        word_count,
        quality_signals: quality::of_page(&page, word_count, extracted_main, decoded.text.len()),
        truncated: job.was_cut || (page.was_cut() && !wants_source),
        decode_warning: decoded.warning,
    }
}
