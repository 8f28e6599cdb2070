//! What a page says about itself, and whether it is the content at all.

pub mod metadata;
pub mod next_page;
pub mod quality;
mod shell;
pub mod verdict;
mod walls;
