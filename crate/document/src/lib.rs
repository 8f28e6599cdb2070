//! A document's text and its parts, whatever format it came in. It knows nothing of HTML's tree,
//! of HTTP or of a tool call.

#![warn(missing_docs)]

pub mod json;
pub mod lines;
pub mod llms;
pub mod manual;
pub mod markdown;
pub mod marks;
mod option;
pub mod outline;
pub mod pace;
pub mod paging;
pub mod query;
pub mod rfc;
pub mod script;
pub mod search;
pub mod section;
pub mod source;
mod spelling;
pub mod structure;
pub mod summary;
pub mod terminal;
pub mod text;
pub mod write;

use serde::{Deserialize, Serialize};
use structure::Structure;
use ts_rs::TS;

/// How a document's text is written for the reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// GitHub Flavored Markdown.
    Markdown,
    /// Plain text, with no markup.
    Text,
    /// HTML. A text that is not itself HTML is escaped.
    Html,
}

/// Text in its output format, with where its parts are.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    /// The text.
    pub text: &'a str,
    /// Its sections, anchors, code blocks and tables.
    pub structure: &'a Structure,
    /// The format that it is written in.
    pub format: Format,
}
