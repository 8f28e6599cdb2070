//! The readers of GitHub. <https://docs.github.com/en/rest>

mod api;
pub mod changes;
pub mod contents;
pub mod releases;
pub mod threads;
