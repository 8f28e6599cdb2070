//! Reads Markdown and plain text line by line. A full CommonMark parser builds a tree of the whole
//! text, which takes more memory than a worker has, and nothing here needs a tree.

mod inline;
pub mod links;
mod nest;
mod scan;
mod strip;
mod title;

pub use inline::Removal;
pub use nest::nested;
pub use scan::{Dialect, scan};
pub use strip::strip;
