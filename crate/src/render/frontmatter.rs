//! YAML frontmatter. Values are written as JSON, which YAML reads, so no page can add a key.

use serde::Serialize;
use std::fmt::Write;

#[derive(Default)]
pub struct Frontmatter {
    lines: String,
}

impl Frontmatter {
    /// Leaves the key out if the value is `None`.
    pub fn put(&mut self, key: &str, value: impl Serialize) {
        let scalar = to_yaml(value);
        if scalar != "null" {
            let _ = writeln!(self.lines, "{key}: {scalar}");
        }
    }

    /// Leaves the key out if the list is empty.
    pub fn put_list(&mut self, key: &str, items: &[String]) {
        if !items.is_empty() {
            let _ = writeln!(self.lines, "{key}:");
        }
        for item in items {
            let _ = writeln!(self.lines, "  - {}", to_yaml(item));
        }
    }

    pub fn block(&self) -> String {
        format!("---\n{}---\n", self.lines)
    }

    /// Angle brackets occur only inside quoted values, where an escape means the same.
    pub fn html_comment(&self) -> String {
        let block = self.block().replace('<', "\\u003c");
        format!("<!--\n{}-->\n", block.replace("-->", "--\\u003e").replace("--!>", "--!\\u003e"))
    }
}

/// JSON allows some characters raw that YAML forbids or reads as line breaks.
/// <https://yaml.org/spec/1.2.2/#51-character-set>
fn to_yaml(value: impl Serialize) -> String {
    let json = serde_json::to_string(&value).expect("metadata is plain data");
    let mut yaml = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => {
                let _ = write!(yaml, "\\u{:04x}", u32::from(c));
            }
            _ => yaml.push(c),
        }
    }
    yaml
}
