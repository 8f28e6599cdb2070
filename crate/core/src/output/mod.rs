//! Assembles what the model reads, within the host's limits.
//!
//! Both tools search a [`corpus::Corpus`] through [`passages::answer`] and [`places::answer`].

mod absence;
pub mod builder;
pub mod corpus;
mod excerpts;
pub mod file;
pub mod frontmatter;
pub mod limit;
pub mod matches;
pub mod metadata;
pub mod notice;
pub mod outline;
pub mod pages;
pub mod passages;
pub mod places;
pub mod site_outline;
pub mod task;
