//! YAML to and from JSON values.

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};
use serde_json::{Map, Value};

const MAX_DEPTH: usize = 100;

/// What anchors, aliases and keys may copy in all, since a few lines of them can stand for gigabytes.
const MAX_COPIED_BYTES: usize = 16 << 20;
const COPIED_BYTES_PER_BYTE: usize = 32;
const VALUE_BYTES: usize = 64;

/// Deeper values are written on one line, so that indentation stays small.
const MAX_INDENT: usize = 40;

/// `None` unless the text is one valid document within the limits.
pub fn parse(text: &str) -> Option<Value> {
    let mut loader = YamlLoader {
        events: Parser::new_from_str(text),
        anchors: Vec::new(),
        weight: 0,
        copied: 0,
        max_copied: MAX_COPIED_BYTES.min(COPIED_BYTES_PER_BYTE * text.len()),
        deepest: 0,
    };
    let document = loader.next(0)??;
    loader.next(0)?.is_none().then_some(document)
}

struct YamlLoader<'a> {
    events: Parser<'a, StrInput<'a>>,
    /// By anchor id: the value, its weight and its depth.
    anchors: Vec<(Value, usize, usize)>,
    /// Roughly the bytes of all values so far.
    weight: usize,
    copied: usize,
    max_copied: usize,
    deepest: usize,
}

impl YamlLoader<'_> {
    /// The inner `None` is the end of a collection or of the text.
    fn next(&mut self, depth: usize) -> Option<Option<Value>> {
        let event = loop {
            match self.events.next()?.ok()?.0 {
                Event::Nothing
                | Event::StreamStart
                | Event::DocumentStart(_)
                | Event::DocumentEnd => {}
                event => break event,
            }
        };
        let (weight_before, deepest_before) =
            (self.weight, std::mem::replace(&mut self.deepest, depth));
        self.weight += VALUE_BYTES;
        let (value, anchor) = match event {
            _ if depth > MAX_DEPTH => return None,
            Event::Scalar(text, style, anchor, _) => {
                self.weight += text.len();
                let typed = (style == ScalarStyle::Plain).then(|| literal(&text)).flatten();
                (Some(typed.unwrap_or_else(|| text.into())), anchor)
            }
            Event::Alias(anchor) => {
                let (value, weight, height) = self.anchors.get(anchor)?;
                (self.weight, self.copied, self.deepest) =
                    (self.weight + weight, self.copied + weight, depth + height);
                (Some(value.clone()), 0)
            }
            Event::SequenceStart(anchor, _) => {
                let mut items = Vec::new();
                while let Some(item) = self.next(depth + 1)? {
                    items.push(item);
                }
                (Some(items.into()), anchor)
            }
            Event::MappingStart(anchor, _) => (Some(self.mapping(depth + 1)?.into()), anchor),
            _ => (None, 0),
        };
        if let Some(value) = &value
            && anchor > 0
        {
            self.copied += self.weight - weight_before;
            self.anchors.resize(self.anchors.len().max(anchor + 1), Default::default());
            self.anchors[anchor] =
                (value.clone(), self.weight - weight_before, self.deepest - depth);
        }
        self.deepest = self.deepest.max(deepest_before);
        (self.copied <= self.max_copied && self.deepest <= MAX_DEPTH).then_some(value)
    }

    fn mapping(&mut self, depth: usize) -> Option<Map<String, Value>> {
        let mut entries = Map::new();
        while let Some(key) = self.next(depth)? {
            match (key, self.next(depth)??) {
                (key, Value::Object(merged)) if key == "<<" => self.merge(&mut entries, merged),
                (key, Value::Array(all)) if key == "<<" && all.iter().all(Value::is_object) => {
                    for value in all {
                        if let Value::Object(merged) = value {
                            self.merge(&mut entries, merged);
                        }
                    }
                }
                (Value::String(key), value) => _ = entries.insert(key, value),
                (key, value) => {
                    let written = key.to_string();
                    // A key inside a key is escaped again, which doubles its size at each level.
                    if key.is_object() || key.is_array() {
                        self.copied += written.len();
                    }
                    entries.insert(written, value);
                }
            }
        }
        Some(entries)
    }

    fn merge(&mut self, entries: &mut Map<String, Value>, merged: Map<String, Value>) {
        for (key, value) in merged {
            self.copied += key.len();
            entries.entry(key).or_insert(value);
        }
    }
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
    use crate::json::Lenient;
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
    if is_plain { text.to_owned() } else { Value::from(text).to_string() }
}
