//! The tools' arguments. One table for each gives their schema, defaults and validation, because
//! OpenCode hands a plugin whatever the model typed.

mod table;
pub mod webfetch;
pub mod websearch;

pub use table::{Kind, Table, schema};
pub(crate) use webfetch::{Arguments, LlmsPreference};
