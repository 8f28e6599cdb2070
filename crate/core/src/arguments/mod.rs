//! The tools' arguments. One table for each gives their schema, defaults and validation, because
//! a host may hand over whatever the model typed.

mod table;
pub mod webfetch;
pub mod websearch;

pub use table::{ArgumentKind, ArgumentTable, schema};
pub(crate) use webfetch::{Arguments, LlmsPreference, QueryScope, RenderPreference};
