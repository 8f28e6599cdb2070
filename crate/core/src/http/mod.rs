//! Which URLs may be requested, and how.

pub mod address;
pub mod headers;
pub mod llms;
pub mod models;
pub mod permission;
pub mod redirect;
pub mod secrets;
pub mod target;
