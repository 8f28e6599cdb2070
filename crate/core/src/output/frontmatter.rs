//! YAML frontmatter. Values are written as JSON, which YAML reads, so no page can add a key.

use super::notice::comment_safe;
use serde_json::Value;
use smartfetch_document::Format;
use smartfetch_document::marks::defuse;
use smartfetch_document::paging::Size;
use std::fmt::Write;

/// The first keys to go when there is too little room. After them, the longest goes.
const EXPENDABLE: [&str; 9] = [
    "headings",
    "redirect_chain",
    "canonical_url",
    "source_content_type",
    "upgraded_to_https",
    "used_llms_txt",
    "word_count",
    "requested_url",
    "status_code",
];

/// Brief frontmatter leaves these out: the call, the content or a notice says as much.
const ROUTINE: [&str; 8] = [
    "requested_url",
    "redirect_chain",
    "source_kind",
    "headings",
    "section",
    "llms_probe_error",
    "extracted_main",
    "word_count",
];

const ITEM_START: &str = "\n  - ";

/// Keys and their values, in the order that they are written.
#[derive(Default, Clone)]
pub struct Frontmatter {
    entries: Vec<(&'static str, String)>,
    /// Whether keys that say nothing unusual are left out.
    pub is_brief: bool,
}

impl Frontmatter {
    /// Adds a key, unless its value is `None`.
    pub fn put(&mut self, key: &'static str, value: impl Into<Value>) {
        self.put_value(key, &value.into());
    }

    fn put_value(&mut self, key: &'static str, value: &Value) {
        if !value.is_null() {
            self.entries.push((key, [" ", &to_yaml(value)].concat()));
        }
    }

    /// Adds a key, unless its list is empty.
    pub fn put_list(&mut self, key: &'static str, items: &[String]) {
        if !items.is_empty() {
            let lines =
                items.iter().map(|item| [ITEM_START, &to_yaml(&item.as_str().into())].concat());
            self.entries.push((key, lines.collect()));
        }
    }

    /// Every key with its value, as one JSON object.
    pub fn to_json(&self) -> Value {
        let parsed = |written: &str| serde_json::from_str(written).unwrap_or(Value::Null);
        let value = |written: &str| match written.strip_prefix(ITEM_START) {
            Some(items) => items.split(ITEM_START).map(parsed).collect(),
            None => parsed(written),
        };
        self.entries.iter().map(|(key, written)| (*key, value(written))).collect()
    }

    /// Whether the key has a value.
    pub fn has(&self, wanted: &str) -> bool {
        self.entries.iter().any(|(key, _)| *key == wanted)
    }

    /// Takes a key out.
    pub fn remove(&mut self, unwanted: &str) {
        self.entries.retain(|(key, _)| *key != unwanted);
    }

    /// Drops keys until the block fits, and returns its size.
    pub fn shrink(&mut self, room: Size, format: Format) -> Size {
        let mut expendable = EXPENDABLE.into_iter();
        loop {
            let size = Size::of(&self.framed(format));
            let longest =
                || self.entries.iter().max_by_key(|(_, value)| value.len()).map(|(key, _)| *key);
            match (!room.holds(size)).then(|| expendable.next().or_else(longest)).flatten() {
                Some(key) => self.remove(key),
                None => return size,
            }
        }
    }

    fn tells_something(&self, key: &str, value: &str) -> bool {
        let value_of =
            |wanted| self.entries.iter().find(|(key, _)| *key == wanted).map(|(_, value)| value);
        let differs_from = |other| {
            value_of(other).is_none_or(|url| without_fragment(url) != without_fragment(value))
        };
        match key {
            "final_url" => differs_from("requested_url"),
            "canonical_url" => differs_from("requested_url") && differs_from("final_url"),
            "status_code" => value != " 200",
            "source_content_type" => value_of("binary_kind").is_some(),
            _ => !ROUTINE.contains(&key) && value != " false" && value != " []",
        }
    }

    /// The frontmatter with its fences, or nothing if there is no key to write.
    pub fn block(&self, format: Format) -> String {
        if self.shown().next().is_none() { String::new() } else { self.framed(format) }
    }

    fn shown(&self) -> impl Iterator<Item = &(&'static str, String)> {
        self.entries
            .iter()
            .filter(|(key, value)| !self.is_brief || self.tells_something(key, value))
    }

    fn framed(&self, format: Format) -> String {
        let mut block = String::from("---\n");
        for (key, value) in self.shown() {
            for part in [key, ":", value, "\n"] {
                block += part;
            }
        }
        match format {
            // Angle brackets occur only inside quoted values, where an escape means the same.
            Format::Html => {
                format!("<!--\n{}---\n-->\n", comment_safe(&block.replace('<', "\\u003c")))
            }
            Format::Markdown | Format::Text => block + "---\n\n",
        }
    }
}

fn without_fragment(quoted_url: &str) -> &str {
    quoted_url.split_once('#').map_or(quoted_url.trim_end_matches('"'), |(url, _)| url)
}

/// JSON allows some characters raw that YAML forbids or reads as line breaks.
/// <https://yaml.org/spec/1.2.2/#51-character-set>
fn to_yaml(value: &Value) -> String {
    let mut json = serde_json::to_string(&value).expect("metadata is plain data");
    defuse(&mut json);
    if json.bytes().all(|byte| byte < 0x7f) {
        return json;
    }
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
            '\u{e0000}'..='\u{e007f}' => {}
            _ => yaml.push(c),
        }
    }
    yaml
}
