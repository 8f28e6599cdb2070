//! The core of opencode-smartfetch. It decides what to fetch and turns pages into Markdown.
//!
//! Out of scope: I/O, clocks and threads. A [`Call`] asks its driver for those as effects, and is
//! told the time; see [`effect`].

pub mod arguments;
mod cache;
mod call;
mod convert;
mod document;
pub mod effect;
mod error;
pub mod html;
mod payload;
mod pipeline;
mod policy;
mod render;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use call::{Call, Webfetch};
pub use convert::{ConvertJob, Converted, convert};
pub use document::quality::Signal;
pub use payload::SourceKind;
