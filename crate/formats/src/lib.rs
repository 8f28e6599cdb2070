//! Recognises a body's format, and converts the body to a document.
//!
//! A format is one file that implements `InputFormat`, and one line in the list in [`kind`].

#![warn(missing_docs)]

mod archive;
mod compound;
mod declared;
mod document;
mod feed;
mod format;
mod hint;
mod html;
mod input;
mod job;
mod joined;
mod json_node;
pub mod kind;
mod limits;
mod notebook;
mod office;
mod openapi;
mod origin;
mod pdf;
pub mod sniff;
mod structure;
mod text;
mod yaml;

pub use document::{ContentLocation, Converted, ConvertedDocument, Unreadable};
pub use format::{Module, Traits};
pub use input::Extent;
pub use job::{ConvertJob, Extracted, Rendition};
pub use origin::Origin;
