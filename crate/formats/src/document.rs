//! What a conversion returns.

use serde::{Deserialize, Serialize};
use smartfetch_document::structure::Structure;
use smartfetch_document::summary::Summary;
use smartfetch_document::{Document, Format};
use smartfetch_html::quality::{self, Signal};
use smartfetch_readers::ReaderRequest;
use url::Url;

const MAX_STUB_WORDS: u32 = 15;

/// What became of a body.
#[derive(Debug, Serialize, Deserialize)]
pub enum Converted {
    /// It was read.
    Document(Box<ConvertedDocument>),
    /// It is a file that gave no text.
    Unreadable(Unreadable),
}

/// Why a body gives no document.
#[derive(Debug, Serialize, Deserialize)]
pub struct Unreadable {
    /// Ends a sentence such as "No text was read: ...".
    pub reason: String,
    /// Whether a model that is shown the file could read it all the same, as it can a scan.
    pub is_legible: bool,
}

impl Unreadable {
    /// For a file that nobody can read.
    pub fn because(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), is_legible: false }
    }
}

/// A body's content in the output format, and what is known about it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ConvertedDocument {
    /// The text in the output format.
    pub content: String,
    /// Where the parts of `content` are.
    pub structure: Structure,
    /// The name of the format that it was read in, if a worker converted it.
    pub source_kind: Option<String>,
    /// Tells one version of the content from another.
    pub fingerprint: u64,
    /// Its own title, or else its first heading of level 1.
    pub title: Option<String>,
    /// The address that a page gives as its own.
    pub canonical_url: Option<String>,
    /// Its first headings, for the frontmatter.
    pub headings: Vec<String>,
    /// Whether a page's navigation and other furniture were left out.
    pub extracted_main: bool,
    /// The number of words in `content`.
    pub word_count: u32,
    /// The reasons to doubt that this is the content that was asked for.
    pub quality_signals: Vec<Signal>,
    /// Whether it is an HTML page that a browser could add to.
    pub has_script: bool,
    /// The name of the limit that cut the content.
    pub cut_at: Option<String>,
    /// Whether parts within it could not be read. `remark` says which.
    pub has_gaps: bool,
    /// Says that bytes which were invalid in its encoding were replaced.
    pub decode_warning: Option<String>,
    /// A sentence for the model about how this was read.
    pub remark: Option<String>,
    /// Whether Markdown was made of a text in another format.
    pub is_rewritten: bool,
    /// Where a page says that its content is, if that is elsewhere.
    pub location: Option<ContentLocation>,
}

/// Where an HTML page says that its content is.
#[derive(Debug, Serialize, Deserialize)]
pub enum ContentLocation {
    /// A `<meta>` refresh leads there at once.
    Refresh(Url),
    /// A reader can get it with this request.
    Reader(ReaderRequest),
}

impl Converted {
    /// For a step that has no other use for a file.
    pub fn into_document(self) -> Result<ConvertedDocument, String> {
        match self {
            Self::Document(document) => Ok(*document),
            Self::Unreadable(unreadable) => Err(unreadable.reason),
        }
    }
}

impl ConvertedDocument {
    /// Describes a text that was not chosen from a web page.
    pub(crate) fn new(
        content: String,
        structure: Structure,
        Summary { title, headings }: Summary,
        word_count: u32,
    ) -> Self {
        let quality_signals = quality::of_text(word_count);
        Self { content, structure, title, headings, word_count, quality_signals, ..Self::default() }
    }

    /// The text with its parts, given the format that it was converted to.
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
