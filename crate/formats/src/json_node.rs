//! JSON that is parsed one piece at a time. All of a large specification, as values, would take
//! more memory than a worker has.

use indexmap::IndexMap;
use serde_json::Value;
use smartfetch_document::json::{Json, Member, ValueKind};
use std::cell::OnceCell;
use std::rc::Rc;

/// Dropping a node recurses through the members that were indexed, so their depth is bounded.
const MAX_POINTER_STEPS: usize = 100;

/// A value of a JSON text, whose members are indexed when they are first needed.
pub struct JsonNode<'a> {
    json: Rc<Json<'a>>,
    place: Member,
    members: OnceCell<Box<IndexMap<String, JsonNode<'a>>>>,
    compact: OnceCell<Option<String>>,
}

impl<'a> JsonNode<'a> {
    /// The root of a text, if that is JSON.
    pub fn parse(text: &'a str) -> Option<Self> {
        let json = Rc::new(Json::parse(text, false)?);
        Some(Self::at(&json, json.root.clone()))
    }

    fn at(json: &Rc<Json<'a>>, place: Member) -> Self {
        Self { json: json.clone(), place, members: OnceCell::new(), compact: OnceCell::new() }
    }

    /// The value as it is written.
    pub fn text(&self) -> &'a str {
        &self.json.text[self.place.range.clone()]
    }

    /// Whether it is an object.
    pub fn is_object(&self) -> bool {
        self.place.kind == ValueKind::Object
    }

    /// The members of an object by their keys, or the items of a list by their numbers.
    pub fn members(&self) -> &IndexMap<String, Self> {
        let json = &self.json;
        let entry = |member: Member| (json.name(&member).into_owned(), Self::at(json, member));
        self.members.get_or_init(|| Box::new(json.members(&self.place).map(entry).collect()))
    }

    /// The member with this key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().get(key)
    }

    /// The value that a pointer names. <https://www.rfc-editor.org/rfc/rfc6901>
    pub fn pointer(&self, pointer: &str) -> Option<&Self> {
        let mut keys =
            pointer.strip_prefix('/')?.split('/').take(MAX_POINTER_STEPS + 1).enumerate();
        keys.try_fold(self, |node, (step, key)| {
            node.get(&key.replace("~1", "/").replace("~0", "~"))
                .filter(|_| step < MAX_POINTER_STEPS)
        })
    }

    /// The parsed value, or `None` if it is nested too deeply or is not strict JSON.
    pub fn value(&self) -> Option<Value> {
        serde_json::from_str(self.text()).ok()
    }

    /// For a value that is wanted many times, always with the same `max_bytes`. `None` if its JSON
    /// is longer than that without white space.
    pub fn small_value(&self, max_bytes: usize) -> Option<Value> {
        let compact = || Some(self.value()?.to_string()).filter(|json| json.len() <= max_bytes);
        serde_json::from_str(self.compact.get_or_init(compact).as_ref()?).ok()
    }
}
