//! Turns HTML into text, and finds the parts of a text. It knows nothing of HTTP or of a tool call.
//!
//! Nearly all of a call's time is spent here, so this crate is compiled for speed and the others
//! for size.

pub mod document;
pub mod html;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Markdown,
    Text,
    Html,
}
