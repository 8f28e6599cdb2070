//! HTTP with no I/O: which URLs may be requested and how, and what a response is.

pub(crate) mod address;
pub(crate) mod cookies;
pub(crate) mod guard;
pub mod head;
pub(crate) mod headers;
pub(crate) mod llms;
pub mod payload;
pub mod proxy;
pub(crate) mod route;
pub(crate) mod secrets;
pub(crate) mod target;
pub(crate) mod url_pattern;
