//! What a page says about itself, and whether it is the content at all.

pub mod metadata;
pub mod quality;
pub mod verdict;
