//! Searches one document or several: for the passages that answer a question, for exact text, and
//! for the names that a question has and the documents lack.
//!
//! There is no index. One pass counts the query's own terms, which is quick enough for the longest
//! document and costs nothing for the many that are never searched. BM25 then scores each wording,
//! and the rankings are fused.

mod count;
mod exact;
pub mod fusion;
mod gist;
pub mod literal;
pub mod names;
mod passages;
pub mod presence;
mod rank;
mod terms;
mod thesaurus;
pub mod words;

pub use count::{Search, Source};
pub use gist::deprecation;
pub use passages::Passage;
pub use rank::{Hit, Ranking};
pub use terms::{MAX_VARIANTS, Query, Scores, rarity};
