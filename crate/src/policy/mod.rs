//! Which URLs may be requested, and how.

pub mod address;
pub mod headers;
pub mod permission;
pub mod redirect;
pub mod target;
