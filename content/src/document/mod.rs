//! A document's text and its parts, whatever format it came in.

pub mod llms;
pub mod markdown;
pub mod outline;
pub mod paging;
pub mod quality;
pub mod query;
pub mod section;
pub mod structure;
pub mod text;

use crate::Format;
use structure::Structure;

/// Text in its output format, with where its parts are.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub text: &'a str,
    pub structure: &'a Structure,
    pub format: Format,
}
