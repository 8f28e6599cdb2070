//! The convert effect: a downloaded body in, its content and what is known about it out.

mod html;
mod notebook;
pub mod openapi;
pub mod pdf;
mod rewrite;
mod text;
mod yaml;

use crate::payload::{SourceKind, TEXT_LIMIT, charset};
use crate::render::notice::defuse;
use crate::sites::{self, Digest, Form, Pointer};
use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use smartfetch_document::Document;
use smartfetch_document::Format;
use smartfetch_document::structure::Structure;
use smartfetch_html::quality::Signal;
use std::hash::BuildHasher;
use std::rc::Rc;
use ts_rs::TS;
use url::Url;

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ConvertJob {
    /// For a PDF, the shim first replaces these with the JSON of its `Extraction`.
    #[ts(type = "Uint8Array<ArrayBuffer>")]
    pub bytes: Rc<ByteBuf>,
    pub was_cut: bool,
    pub content_type: Option<String>,
    pub url: String,
    pub rendition: Rendition,
    /// Set for a reply of a site's API, which becomes a digest and no content.
    pub form: Option<Form>,
}

/// One of the ways to read a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Rendition {
    pub kind: SourceKind,
    pub format: Format,
    pub extent: Extent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Main,
    Whole,
    /// Unaltered: HTML with its scripts, Markdown with its relative links, a notebook as JSON.
    Source,
}

/// Within these even a hostile page takes tens of milliseconds, and a usual one takes about as
/// long as the trip to a worker and back.
const MAX_QUICK_BYTES: usize = 512 << 10;
const MAX_QUICK_TAGS: usize = 5000;
const MAX_QUICK_TEXT_BYTES: usize = 128 << 10;

const MAX_STUB_WORDS: u32 = 15;

impl ConvertJob {
    /// Whether the job is sure to end soon, so that nothing needs to be able to stop it.
    pub fn is_quick(&self) -> bool {
        match self.rendition.kind {
            SourceKind::Html => {
                self.bytes.len() <= MAX_QUICK_BYTES
                    && memchr::memchr_iter(b'<', &self.bytes).count() <= MAX_QUICK_TAGS
            }
            SourceKind::Pdf => false,
            _ => self.bytes.len() <= MAX_QUICK_TEXT_BYTES,
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Converted {
    #[serde(skip)]
    pub content: String,
    pub structure: Structure,
    /// Tells one version of the content from another.
    pub fingerprint: u64,
    pub title: Option<String>,
    pub canonical_url: Option<String>,
    pub headings: Vec<String>,
    pub extracted_main: bool,
    pub word_count: u32,
    pub quality_signals: Vec<Signal>,
    /// The name of the limit that cut the content.
    pub cut_at: Option<String>,
    pub decode_warning: Option<String>,
    /// A sentence for the model about how this was read.
    pub remark: Option<String>,
    /// Whether Markdown was made of a text in another format.
    pub is_rewritten: bool,
    pub pointer: Option<Pointer>,
    pub digest: Digest,
    /// Why a PDF or a reply could not be read.
    pub failure: Option<String>,
}

impl Converted {
    /// Between the two instances a result travels as one buffer, which the shim hands over without
    /// decoding it: the content, the facts, and the content's length. Neither side copies the
    /// content, which may be megabytes.
    pub fn pack(self) -> Vec<u8> {
        let facts = postcard::to_allocvec(&self).expect("the facts are plain data");
        let mut packed = self.content.into_bytes();
        let length = (packed.len() as u32).to_le_bytes();
        packed.reserve_exact(facts.len() + length.len());
        packed.extend_from_slice(&facts);
        packed.extend_from_slice(&length);
        packed
    }

    pub fn unpack(mut packed: Vec<u8>) -> Self {
        let length = u32::from_le_bytes(*packed.last_chunk().expect("made by `pack`")) as usize;
        let facts = postcard::from_bytes(&packed[length..]).expect("made by `pack`");
        packed.truncate(length);
        packed.shrink_to_fit();
        Self { content: String::from_utf8(packed).expect("made by `pack`"), ..facts }
    }

    fn failed(reason: &str) -> Self {
        Self { failure: Some(reason.into()), ..Self::default() }
    }

    pub(crate) fn document(&self, format: Format) -> Document<'_> {
        Document { text: &self.content, structure: &self.structure, format }
    }

    /// Whether there is so little that another form of the page would be better.
    pub(crate) fn is_stub(&self) -> bool {
        self.word_count < MAX_STUB_WORDS || self.verdict() == Some(Signal::JavascriptRequired)
    }

    /// Why this is not the content that was asked for, if it is not.
    pub fn verdict(&self) -> Option<Signal> {
        self.quality_signals.iter().copied().find(|signal| signal.is_verdict())
    }
}

/// `heartbeat` is called now and then: Bun can stop a worker only while it runs JavaScript.
pub fn convert(job: &ConvertJob, heartbeat: fn()) -> Converted {
    let declared = Encoding::for_bom(&job.bytes)
        .map(|(encoding, _)| encoding)
        .or_else(|| charset::from_content_type(job.content_type.as_deref()?));
    let url = Url::parse(&job.url).expect("the pipeline sends a parsed URL");
    let mut converted = match (job.form, job.rendition.kind) {
        (Some(form), _) => match sites::digest(form, &url, &UTF_8.decode(&job.bytes).0) {
            Ok(digest) => Converted { digest, ..Converted::default() },
            Err(reason) => Converted::failed(reason),
        },
        (_, SourceKind::Html) => html::convert(job, &url, declared, heartbeat),
        (_, SourceKind::Pdf) => {
            text::convert_pdf(&pdf::Extraction::parse(&job.bytes), job.rendition.format)
        }
        _ => text::convert(job, &url, declared.unwrap_or(UTF_8)),
    };
    if job.was_cut {
        converted.cut_at.get_or_insert_with(|| TEXT_LIMIT.into());
    }
    defuse(&mut converted.content);
    converted.fingerprint = rustc_hash::FxBuildHasher.hash_one(&converted.content);
    converted
}
