//! Chooses the few pages of a site that are likely to answer a query.
//!
//! [`crawl`] decides what to fetch next, from the [`Survey`] of each file that it has fetched. A
//! survey is the only parse of fetched text, and is small, so it can run in a worker. Requests,
//! permissions and the ranking of passages are the caller's.

mod choice;
mod clues;
mod crawl;
pub mod full_text;
mod indexes;
mod lists;
mod names;
mod robots;
mod scope;
mod survey;
mod web;

pub use crawl::{Crawl, ReadPage, crawl};
pub use scope::Scope;
pub use survey::{Role, Survey, SurveyRequest, survey};
pub use web::{Bounds, Failure, Surveyed, Wanted, Web};
