//! Finds the values of a JSON text, and leaves the text as it was served.
//! <https://www.rfc-editor.org/rfc/rfc6901>

mod keys;
mod lenient;
mod lookup;
mod parse;
mod sections;

pub use lenient::Lenient;
pub use lookup::{FoundValue, MissingValue, find};
pub use parse::{Json, Member, ValueKind};
pub use sections::{next_value, path, scan};

/// A key as a token of a pointer.
fn escaped(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}
