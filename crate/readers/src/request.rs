//! What a reader asks for, and what each reply adds to the document.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The most API requests that one document may cost.
pub const MAX_REQUESTS: usize = 100;

/// A request that a reader wants made.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ReaderRequest {
    /// The address to request.
    pub url: String,
    /// What kind of reply is expected.
    pub endpoint: Endpoint,
    /// Whether the reader itself chose this host. A host that a page or a reply chose is held to
    /// the redirect policy.
    pub is_known_host: bool,
    /// Names what the document lacks without this reply, for the notice that says so.
    pub subject: Cow<'static, str>,
    /// The URL that the model can fetch to read on from here, if this request is not made.
    pub resume_url: Option<String>,
    /// A sentence that the model is told if this reply is used.
    pub note: Option<String>,
    /// What is done if the request fails.
    pub fallback: Option<Box<Fallback>>,
    /// The URLs that its reply will probably lead to. The user is asked for these in the same
    /// prompt.
    pub expected_urls: Vec<String>,
    /// The name of the reader that made it.
    pub(crate) reader: Cow<'static, str>,
    /// That reader's value, encoded, which reads the reply.
    pub(crate) state: Vec<u8>,
}

/// What takes the place of a request that fails.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Fallback {
    /// This request is made if the site answers that it has no such thing, or with something else.
    Request(ReaderRequest),
    /// This part is used after any failure. The document is flagged as cut only if the part says
    /// so.
    Part(ReaderPart),
}

impl ReaderRequest {
    /// Sets the `subject`.
    pub(crate) fn about(self, subject: &'static str) -> Self {
        Self { subject: subject.into(), ..self }
    }

    /// Sets the `note`.
    pub(crate) fn noting(self, sentence: String) -> Self {
        Self { note: Some(sentence), ..self }
    }

    /// Sets the `expected_urls` to those of the later requests.
    pub(crate) fn expecting(self, later: Vec<Self>) -> Self {
        Self { expected_urls: later.into_iter().map(|request| request.url).collect(), ..self }
    }

    /// Makes `other` the fallback.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { fallback: Some(Fallback::Request(other).into()), ..self }
    }

    /// Makes `part` the fallback.
    pub(crate) fn or_part(self, part: ReaderPart) -> Self {
        Self { fallback: Some(Fallback::Part(part).into()), ..self }
    }

    /// Chains requests as fallbacks, so that the first one that the site has is used.
    pub(crate) fn first_of(requests: Vec<Self>) -> Option<Self> {
        requests.into_iter().rev().reduce(|later, request| request.or(later))
    }
}

/// What a reply is expected to be.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Endpoint {
    /// A file of a repository, in any format. It is the document.
    RawFile,
    /// Markdown that is the document.
    MarkdownSource,
    /// An OpenAPI specification that is the document.
    Spec,
    /// Markdown that its reader has to change.
    MarkdownDialect,
    /// A script or JSON that leads to an API's specification.
    SpecSettings,
    /// A reply of an API, from which the reader writes Markdown.
    Api {
        /// The value of the request's `Accept` header.
        accept: Cow<'static, str>,
    },
}

const ACCEPT_JSON: &str = "application/json, */*;q=0.8";

/// A raw file this short may only point to its content.
const MAX_POINTER_BYTES: usize = 1024;

impl Endpoint {
    /// An API that answers with ordinary JSON.
    pub const JSON_API: Self = Self::Api { accept: Cow::Borrowed(ACCEPT_JSON) };

    /// Whether a reply of this size is handed to the reader.
    pub fn is_for_reader(&self, bytes: usize) -> bool {
        match self {
            Self::RawFile => bytes <= MAX_POINTER_BYTES,
            Self::MarkdownSource | Self::Spec => false,
            Self::MarkdownDialect | Self::SpecSettings | Self::Api { .. } => true,
        }
    }

    /// Returns the value of the request's `Accept` header.
    pub fn accept(&self) -> &str {
        match self {
            Self::RawFile | Self::SpecSettings => "*/*",
            Self::MarkdownSource | Self::MarkdownDialect => "text/markdown, */*;q=0.8",
            Self::Spec => ACCEPT_JSON,
            Self::Api { accept } => accept,
        }
    }

    /// Returns what a notice calls this form of the page.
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
pub struct ReaderPart {
    /// Markdown that goes before the `text` of all replies, such as a title or an accepted answer.
    pub opening: String,
    /// Markdown that goes in the order of the requests.
    pub text: String,
    /// Further requests, which may be made at the same time. Their parts follow this one, in this
    /// order.
    pub requests: Vec<ReaderRequest>,
    /// A sentence that tells the model what this is.
    pub note: Option<String>,
    /// A sentence that says what the site or the reader left out. It flags the document as cut.
    pub cut: Option<String>,
    /// The anchor of the part of the whole document that is to be shown.
    pub anchor: Option<String>,
}

impl ReaderPart {
    /// Adds to the sentences of a fallback why its request failed.
    pub fn because(self, reason: &str) -> Self {
        let with_reason =
            |sentence: String| format!("{} ({reason}).", sentence.trim_end_matches('.'));
        Self { cut: self.cut.map(with_reason), note: self.note.map(with_reason), ..self }
    }

    /// Makes a part that has only an opening.
    pub(crate) fn of_opening(opening: String) -> Self {
        Self { opening, ..Self::default() }
    }

    /// Makes a part that has only a text.
    pub(crate) fn of_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// Makes a part that only leads to another request.
    pub(crate) fn of_request(request: ReaderRequest) -> Self {
        Self { requests: vec![request], ..Self::default() }
    }
}
