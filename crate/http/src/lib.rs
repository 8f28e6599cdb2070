//! Reads the parts of a URL and of a response's headers that the core, the formats and the
//! readers all need. Which requests may be made is the core's decision.

#![warn(missing_docs)]

pub mod charset;
pub mod date;
pub mod fragment;
pub mod links;
pub mod media_type;
pub mod patterns;
