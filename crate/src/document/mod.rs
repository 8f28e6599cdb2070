//! Facts about a document's text, whatever format it came in.

pub mod outline;
pub mod quality;
pub mod text;
