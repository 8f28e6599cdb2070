//! Finds out which pages a site has, and chooses the few that are worth fetching.
//!
//! [`search`], [`outline`] and [`mend`] decide what to fetch next from the [`Survey`] of each file
//! that they have fetched. [`survey`] is the only parse of fetched bytes, and runs in a worker.
//! Requests, permissions, caching and the ranking of passages are the caller's, behind [`Web`].

#![warn(missing_docs)]

mod candidates;
mod crawler;
mod editions;
mod focus;
mod indexes;
mod likeness;
mod listing;
mod names;
mod relevance;
mod robots;
mod root;
mod scope;
mod survey;
mod web;

pub use crawler::report::{Crawl, ListedPage, Part, ReadPage, Report};
pub use crawler::{Start, mend, outline, search};
pub use robots::Robots;
pub use scope::{Scope, page_key};
pub use survey::{FileKind, Survey, SurveyRequest, survey};
pub use web::{Bounds, Content, Failure, Surveyed, Wanted, Web};
