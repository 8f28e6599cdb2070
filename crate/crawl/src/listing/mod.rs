//! What a file says about a site's pages, and the parts that surveys and indexes gather it with.

pub mod entries;
pub mod lister;
pub mod markdown;
pub mod rebase;
pub mod source;
pub mod tags;
