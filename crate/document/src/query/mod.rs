//! Ranks the passages of one document or several for a query in one wording or several.
//!
//! There is no index. One pass counts the query's own terms, which is quick enough for the longest
//! document and costs nothing for the many that are never searched. BM25 then scores each wording,
//! and the rankings are fused.

mod count;
mod exact;
pub mod fusion;
mod passages;
mod rank;
mod terms;
mod thesaurus;
pub mod words;

pub use count::{Search, Source};
pub use passages::Passage;
pub use rank::{Hit, Ranking};
pub use terms::{MAX_VARIANTS, Query, Scores, rarity};
