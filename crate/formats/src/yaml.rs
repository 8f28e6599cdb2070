//! YAML to and from JSON.

use super::json_node::JsonNode;
use indexmap::IndexMap;
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};
use serde_json::Value;
use smartfetch_document::search::offsets;

const MAX_DEPTH: usize = 100;

/// What anchors and aliases may copy in all, since a few lines of them can stand for gigabytes.
const MAX_COPIED_BYTES: usize = 16 << 20;
const COPIED_BYTES_PER_BYTE: usize = 32;
const VALUE_BYTES: usize = 64;

/// Deeper values are written on one line, so that indentation stays small.
const MAX_INDENT: usize = 40;

/// `None` unless the text is one valid document within the limits.
pub fn to_json(text: &str) -> Option<String> {
    let mut writer = JsonWriter {
        events: Parser::new_from_str(text),
        json: String::with_capacity(text.len()),
        anchors: Vec::new(),
        weight: 0,
        copied: 0,
        max_copied: MAX_COPIED_BYTES.min(COPIED_BYTES_PER_BYTE * text.len()),
    };
    let first = writer.event()?;
    writer.value(first, 0)?;
    writer.json.shrink_to_fit();
    (writer.event()? == Event::StreamEnd).then_some(writer.json)
}

/// Whether a line starts with this key.
pub fn has_top_key(text: &str, key: &str) -> bool {
    offsets(text, key).any(|at| {
        let before = text[..at].trim_end_matches(['"', '\'']);
        (before.is_empty() || before.ends_with('\n'))
            && text[at + key.len()..].trim_start_matches(['"', '\'', ' ']).starts_with(':')
    })
}

struct JsonWriter<'a> {
    events: Parser<'a, StrInput<'a>>,
    json: String,
    /// By anchor id: the value's JSON, its weight and its height.
    anchors: Vec<Option<(String, usize, usize)>>,
    /// Roughly the bytes that all values so far would take once parsed.
    weight: usize,
    copied: usize,
    max_copied: usize,
}

impl<'a> JsonWriter<'a> {
    fn event(&mut self) -> Option<Event<'a>> {
        loop {
            match self.events.next()?.ok()?.0 {
                Event::Nothing
                | Event::StreamStart
                | Event::DocumentStart(_)
                | Event::DocumentEnd => {}
                event => return Some(event),
            }
        }
    }

    /// Writes the value that starts with this event, and returns how many levels it has below it.
    fn value(&mut self, event: Event, depth: usize) -> Option<usize> {
        let (start, weight_before) = (self.json.len(), self.weight);
        self.weight += VALUE_BYTES;
        let (height, anchor) = match event {
            _ if depth > MAX_DEPTH => return None,
            Event::Scalar(text, style, anchor, _) => {
                self.weight += text.len();
                match style == ScalarStyle::Plain && literal(&text).is_some() {
                    true => self.json += &text,
                    false => self.json += &quoted(&text),
                }
                (0, anchor)
            }
            Event::Alias(anchor) => {
                let (json, weight, height) = self.anchors.get(anchor)?.as_ref()?;
                self.json += json;
                (self.weight, self.copied) = (self.weight + weight, self.copied + weight);
                (*height, 0)
            }
            Event::SequenceStart(anchor, _) => (self.sequence(depth + 1)?, anchor),
            Event::MappingStart(anchor, _) => (self.mapping(depth + 1)?, anchor),
            _ => return None,
        };
        if anchor > 0 {
            let weight = self.weight - weight_before;
            self.copied += weight;
            self.anchors.resize(self.anchors.len().max(anchor + 1), None);
            self.anchors[anchor] = Some((self.json[start..].to_owned(), weight, height));
        }
        (self.copied <= self.max_copied && depth + height <= MAX_DEPTH).then_some(height)
    }

    fn sequence(&mut self, depth: usize) -> Option<usize> {
        let mut height = 0;
        self.json.push('[');
        loop {
            match self.event()? {
                Event::SequenceEnd => break,
                item => height = height.max(self.value(item, depth)? + 1),
            }
            self.json.push(',');
        }
        self.close(']');
        Some(height)
    }

    fn mapping(&mut self, depth: usize) -> Option<usize> {
        let (start, mut height, mut has_merge) = (self.json.len(), 0, false);
        self.json.push('{');
        loop {
            let key_start = self.json.len();
            match self.event()? {
                Event::MappingEnd => break,
                key => self.value(key, depth)?,
            };
            // JSON cannot hold a key that is a collection, as in the unquoted template `{{host}}`.
            if self.json[key_start..].starts_with(['{', '[']) {
                return None;
            }
            if !self.json[key_start..].starts_with('"') {
                let key = quoted(&self.json.split_off(key_start));
                self.json += &key;
            }
            has_merge |= self.json[key_start..] == *"\"<<\"";
            self.json.push(':');
            let value = self.event()?;
            height = height.max(self.value(value, depth)? + 1);
            self.json.push(',');
        }
        self.close('}');
        if has_merge {
            self.merge(start)?;
        }
        Some(height)
    }

    fn close(&mut self, bracket: char) {
        self.json.truncate(self.json.trim_end_matches(',').len());
        self.json.push(bracket);
    }

    /// Writes the mapping at `start` again, with the entries that its `<<` names in that key's place.
    fn merge(&mut self, start: usize) -> Option<()> {
        let written = self.json.split_off(start);
        self.copied += written.len();
        let (mapping, mut entries) = (JsonNode::parse(&written)?, IndexMap::new());
        for (key, value) in mapping.members() {
            let is_list = value.text().starts_with('[');
            let merged = if is_list { value.members().values().collect() } else { vec![value] };
            if key == "<<" && merged.iter().all(|node| node.is_object()) {
                for (key, value) in merged.into_iter().flat_map(JsonNode::members) {
                    entries.entry(key).or_insert(value);
                }
            } else {
                entries.insert(key, value);
            }
        }
        self.json.push('{');
        for (key, value) in entries {
            self.json.extend([&quoted(key), ":", value.text(), ","]);
        }
        self.close('}');
        Some(())
    }
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("a string is JSON")
}

/// The number, boolean or null that is spelled just so. `1.10` stays a string, and keeps its zero.
fn literal(text: &str) -> Option<Value> {
    let may_be =
        text.len() < 24 && text.starts_with(|c: char| c.is_ascii_digit() || "-tfn".contains(c));
    may_be
        .then(|| serde_json::from_str::<Value>(text).ok())?
        .filter(|value| format!("{value}") == text)
}

/// Writes the entries of a mapping as lines that start at the column `indent`.
pub fn write(output: &mut String, entries: &[(&str, &Value)], indent: usize) {
    for (key, value) in entries {
        // The first entry of a list's item follows its dash.
        if output.is_empty() || output.ends_with('\n') {
            *output += &" ".repeat(indent);
        }
        *output += &scalar(key);
        *output += ":";
        write_value(output, value, indent + 2);
    }
}

fn write_value(output: &mut String, value: &Value, indent: usize) {
    use smartfetch_document::json::Lenient;
    match value {
        Value::Object(entries) if !entries.is_empty() && indent < MAX_INDENT => {
            output.push(if output.ends_with('-') { ' ' } else { '\n' });
            write(output, &value.entries(), indent);
        }
        Value::Array(items) if items.iter().any(Value::is_object) && indent < MAX_INDENT => {
            output.push('\n');
            for item in items {
                *output += &format!("{}-", " ".repeat(indent));
                write_value(output, item, indent + 2);
            }
        }
        Value::String(text) => *output += &format!(" {}\n", scalar(text.trim_end_matches('\n'))),
        other => *output += &format!(" {other}\n"),
    }
}

fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c.is_alphanumeric() || "/$".contains(c))
        && !text.ends_with([':', ' '])
        && !["\n", "\r", ": ", " #"].iter().any(|mark| text.contains(mark))
        && literal(text).is_none();
    if is_plain { text.to_owned() } else { quoted(text) }
}
