//! The core of opencode-smartfetch. It decides what to fetch and what the model reads.
//!
//! Out of scope: I/O, clocks and threads. A [`Call`] asks its driver for those as effects, and is
//! told the time; see [`effect`].

pub mod arguments;
mod cache;
mod call;
pub mod convert;
pub mod effect;
mod error;
mod json;
pub mod options;
mod payload;
mod pipeline;
mod policy;
mod reading;
mod render;
pub mod search;
mod sites;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use call::{Call, Tools};
pub use convert::{ConvertJob, Converted, Extent, Rendition, convert};
pub use payload::SourceKind;
