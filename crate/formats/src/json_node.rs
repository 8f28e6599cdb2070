//! JSON that is parsed one piece at a time. All of a large specification, as values, would take
//! more memory than a worker has.

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;
use std::cell::OnceCell;

/// Each step of a pointer scans its value once more.
const MAX_POINTER_STEPS: usize = 10;

/// A piece of valid JSON, whose members are found when they are first needed.
pub struct JsonNode<'a> {
    text: &'a str,
    members: OnceCell<Box<IndexMap<String, JsonNode<'a>>>>,
    compact: OnceCell<Option<String>>,
}

impl<'a> Deserialize<'a> for JsonNode<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        Ok(Self { text, members: OnceCell::new(), compact: OnceCell::new() })
    }
}

impl<'a> JsonNode<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn is_object(&self) -> bool {
        self.text.starts_with('{')
    }

    /// Those of an object, or the items of a list by their numbers.
    pub fn members(&self) -> &IndexMap<String, Self> {
        self.members.get_or_init(|| {
            Box::new(match self.text.starts_with('[') {
                true => {
                    let items: Vec<Self> = serde_json::from_str(self.text).unwrap_or_default();
                    (0..).map(|index: usize| index.to_string()).zip(items).collect()
                }
                false => serde_json::from_str(self.text).unwrap_or_default(),
            })
        })
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().get(key)
    }

    /// <https://www.rfc-editor.org/rfc/rfc6901>
    pub fn pointer(&self, pointer: &str) -> Option<&Self> {
        let mut steps = pointer.strip_prefix('/')?.split('/');
        let mut node = self;
        for key in steps.by_ref().take(MAX_POINTER_STEPS) {
            node = node.get(&key.replace("~1", "/").replace("~0", "~"))?;
        }
        steps.next().is_none().then_some(node)
    }

    /// `None` if it is nested too deeply.
    pub fn value(&self) -> Option<Value> {
        serde_json::from_str(self.text).ok()
    }

    /// For a value that is wanted many times, always with the same `max_bytes`. `None` if its JSON
    /// is longer than that without white space.
    pub fn small_value(&self, max_bytes: usize) -> Option<Value> {
        let compact = || Some(self.value()?.to_string()).filter(|json| json.len() <= max_bytes);
        serde_json::from_str(self.compact.get_or_init(compact).as_ref()?).ok()
    }
}
