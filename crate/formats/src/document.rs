//! What a conversion returns.

use serde::{Deserialize, Serialize};
use smartfetch_document::structure::Structure;
use smartfetch_document::{Document, Format};
use smartfetch_html::quality::Signal;
use smartfetch_pdf::PdfFailure;
use smartfetch_readers::SiteRequest;
use url::Url;

const MAX_STUB_WORDS: u32 = 15;

/// What became of a body.
#[derive(Debug, Serialize, Deserialize)]
pub enum Converted {
    Document(Box<ConvertedDocument>),
    UnreadablePdf(PdfFailure),
}

/// A body's content in the output format, and what is known about it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ConvertedDocument {
    #[serde(deserialize_with = "smartfetch_document::text::deserialize")]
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
    /// Whether it is an HTML page that a browser could add to.
    pub has_script: bool,
    /// The name of the limit that cut the content.
    pub cut_at: Option<String>,
    /// Whether parts within it could not be read. `remark` says which.
    pub has_gaps: bool,
    pub decode_warning: Option<String>,
    /// A sentence for the model about how this was read.
    pub remark: Option<String>,
    /// Whether Markdown was made of a text in another format.
    pub is_rewritten: bool,
    pub location: Option<ContentLocation>,
}

/// Where an HTML page says that its content is.
#[derive(Debug, Serialize, Deserialize)]
pub enum ContentLocation {
    Refresh(Url),
    Site(SiteRequest),
}

impl Converted {
    /// For a step that has no other use for a file.
    pub fn into_document(self) -> Result<ConvertedDocument, String> {
        match self {
            Self::Document(document) => Ok(*document),
            Self::UnreadablePdf(failure) => Err(failure.to_string()),
        }
    }
}

impl ConvertedDocument {
    pub fn document(&self, format: Format) -> Document<'_> {
        Document { text: &self.content, structure: &self.structure, format }
    }

    /// Whether there is so little that another form of the page would be better.
    pub fn is_stub(&self) -> bool {
        self.word_count < MAX_STUB_WORDS || self.verdict() == Some(Signal::JavascriptRequired)
    }

    /// Why this is not the content that was asked for, if it is not.
    pub fn verdict(&self) -> Option<Signal> {
        self.quality_signals.iter().copied().find(|signal| signal.is_verdict())
    }
}
