//! Reads JSON from others, in which any field may be missing or of another type.

use serde_json::Value;

/// Accessors that never fail.
pub trait Lenient {
    /// A string, which is empty for a value of another type.
    fn text(&self) -> &str;
    /// The items of an array, or none for a value of another type.
    fn items(&self) -> &[Value];
    /// The members of an object, or none for a value of another type.
    fn entries(&self) -> Vec<(&str, &Value)>;
    /// A string without its quotes, nothing for `null`, and anything else as JSON.
    fn shown(&self) -> String;
}

impl Lenient for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or("")
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn entries(&self) -> Vec<(&str, &Value)> {
        self.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value)).collect()
    }

    fn shown(&self) -> String {
        match self {
            Self::Null => String::new(),
            Self::String(text) => text.clone(),
            other => other.to_string(),
        }
    }
}
