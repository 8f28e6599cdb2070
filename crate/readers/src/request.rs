//! What a reader asks for, and what each reply adds to the document.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// So many are made for one document.
pub const MAX_REQUESTS: usize = 100;

/// A request that a reader wants made.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SiteRequest {
    pub url: String,
    pub endpoint: Endpoint,
    /// Whether the reader knows this host by itself. If not, the redirect policy applies.
    pub is_known_host: bool,
    /// What the document lacks without this reply, for a notice.
    pub subject: Cow<'static, str>,
    /// What the model can fetch to read on from here.
    pub resume_url: Option<String>,
    /// A sentence for the model, if this reply is used.
    pub note: Option<String>,
    pub fallback: Option<Box<Fallback>>,
    /// What its reply will likely lead to. The user is asked for these in the same prompt.
    pub expected_urls: Vec<String>,
    pub(crate) reader: Cow<'static, str>,
    pub(crate) state: Vec<u8>,
}

/// What takes the place of a request that fails.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Fallback {
    /// Made if the site answers that it has no such thing, or with something else.
    Request(SiteRequest),
    /// Used after any failure, so the document is not flagged as cut.
    Part(SitePart),
}

impl SiteRequest {
    pub(crate) fn about(self, subject: &'static str) -> Self {
        Self { subject: subject.into(), ..self }
    }

    pub(crate) fn noting(self, sentence: String) -> Self {
        Self { note: Some(sentence), ..self }
    }

    pub(crate) fn expecting(self, later: Vec<Self>) -> Self {
        Self { expected_urls: later.into_iter().map(|request| request.url).collect(), ..self }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self { fallback: Some(Fallback::Request(other).into()), ..self }
    }

    pub(crate) fn or_part(self, part: SitePart) -> Self {
        Self { fallback: Some(Fallback::Part(part).into()), ..self }
    }

    /// The first of these that the site has.
    pub(crate) fn first_of(requests: Vec<Self>) -> Option<Self> {
        requests.into_iter().rev().reduce(|later, request| request.or(later))
    }
}

/// What a reply is expected to be.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Endpoint {
    /// These three are documents by themselves.
    RawFile,
    MarkdownSource,
    Spec,
    /// Markdown that its reader has to change.
    MarkdownDialect,
    /// A script or JSON that leads to an API's specification.
    SpecSettings,
    Api {
        accept: Cow<'static, str>,
    },
}

const ACCEPT_JSON: &str = "application/json, */*;q=0.8";

/// A raw file this short may only point to its content.
const MAX_POINTER_BYTES: usize = 1024;

impl Endpoint {
    pub const JSON_API: Self = Self::Api { accept: Cow::Borrowed(ACCEPT_JSON) };

    /// Whether a reply of this size is handed to the reader.
    pub fn is_for_reader(&self, bytes: usize) -> bool {
        match self {
            Self::RawFile => bytes <= MAX_POINTER_BYTES,
            Self::MarkdownSource | Self::Spec => false,
            Self::MarkdownDialect | Self::SpecSettings | Self::Api { .. } => true,
        }
    }

    pub fn accept(&self) -> &str {
        match self {
            Self::RawFile | Self::SpecSettings => "*/*",
            Self::MarkdownSource | Self::MarkdownDialect => "text/markdown, */*;q=0.8",
            Self::Spec => ACCEPT_JSON,
            Self::Api { accept } => accept,
        }
    }

    /// For a notice.
    pub fn name(&self) -> &'static str {
        match self {
            Self::RawFile => "raw file",
            Self::MarkdownSource | Self::MarkdownDialect => "Markdown source",
            Self::Spec | Self::SpecSettings => "API specification",
            Self::Api { .. } => "API",
        }
    }
}

/// What one reply adds to a document in Markdown.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct SitePart {
    /// Goes before the `text` of all replies.
    pub opening: String,
    pub text: String,
    /// They may be made at the same time. Their parts follow this one, in this order.
    pub requests: Vec<SiteRequest>,
    /// A sentence for the model about what this is.
    pub note: Option<String>,
    /// A sentence that says what the site or the reader left out. It flags the document as cut.
    pub cut: Option<String>,
    /// The part of the whole document to show.
    pub anchor: Option<String>,
}

impl SitePart {
    /// Adds to the sentences of a fallback why its request failed.
    pub fn because(self, reason: &str) -> Self {
        let with_reason =
            |sentence: String| format!("{} ({reason}).", sentence.trim_end_matches('.'));
        Self { cut: self.cut.map(with_reason), note: self.note.map(with_reason), ..self }
    }

    pub(crate) fn of_opening(opening: String) -> Self {
        Self { opening, ..Self::default() }
    }

    pub(crate) fn of_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub(crate) fn of_request(request: SiteRequest) -> Self {
        Self { requests: vec![request], ..Self::default() }
    }
}
