//! Assembles what the model reads, within the host's limits.

pub mod builder;
pub mod file;
pub mod frontmatter;
pub mod limit;
pub mod matches;
pub mod metadata;
pub mod notice;
pub mod outline;
pub mod pages;
pub mod passages;
pub mod task;
