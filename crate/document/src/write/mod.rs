//! Writes Markdown and plain text.

pub mod emphasis;
pub mod escape;
pub mod inline;
pub mod tex;
