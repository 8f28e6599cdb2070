//! The core of opencode-smartfetch. It decides what to fetch and what the model reads.
//!
//! Out of scope: I/O, clocks, threads, and anything particular to one host. A [`Call`] asks its
//! driver for those as effects, and is told the time; see [`runtime::effect`].

#![warn(missing_docs)]

// Each module uses only those in the groups above its own. A test holds them to it.

mod error;

pub mod http;

pub mod arguments;
pub mod options;

pub mod runtime;

mod loaded;

mod cache;
mod output;

mod fetch;

mod webfetch;
pub mod websearch;

mod jobs;

mod tools;
mod warm_up;

pub use cache::group::CacheGroup;
pub use jobs::{run_documents_job, run_web_job};
pub use output::builder::ResultParts;
pub use runtime::call::Call;
pub use tools::Tools;
pub use warm_up::warm_up;
