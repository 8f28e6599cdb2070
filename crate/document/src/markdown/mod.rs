//! Reads Markdown and plain text line by line. A full CommonMark parser would take a tenth of the
//! core's size budget, and nothing here needs a tree.

pub mod links;
mod nest;
mod scan;
mod title;

pub use nest::nested;
pub use scan::{Dialect, scan};
