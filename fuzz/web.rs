#[path = "../crate/core/tests/calls/browser.rs"]
pub mod browser;
#[path = "../crate/core/tests/calls/web.rs"]
mod web;

pub use web::*;
