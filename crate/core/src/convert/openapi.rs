//! An OpenAPI or Swagger document, with a heading for each operation and each component. Every
//! field is kept. <https://spec.openapis.org/oas/v3.1.0>

use super::yaml;
use crate::json::Lenient;
use serde_json::Value;
use smartfetch_document::markdown::nested;
use smartfetch_document::text::{fenced, single_line};

const METHODS: [&str; 9] =
    ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
const OPERATION_HOLDERS: [&str; 2] = ["paths", "webhooks"];

/// Where Swagger 2 has what later versions have under `components`.
const SWAGGER_COMPONENTS: [&str; 4] =
    ["definitions", "parameters", "responses", "securityDefinitions"];

/// An operation shows what it refers to, up to this much, so that its section can be read alone.
const MAX_INLINED_BYTES: usize = 4000;
const MAX_INLINED_DEPTH: usize = 2;

/// Inlining stops when the output is this many times the source.
const MAX_GROWTH: usize = 3;
const FREE_BYTES: usize = 64 << 10;

pub fn write(document: &Value, source_bytes: usize) -> Option<String> {
    let is_version = |key: &str| document[key].shown().starts_with(['2', '3', '4']);
    let has_parts =
        OPERATION_HOLDERS.iter().chain(&["components"]).any(|key| document[key].is_object());
    if !(is_version("openapi") || is_version("swagger")) || !has_parts {
        return None;
    }
    let mut writer = Writer {
        document,
        output: String::new(),
        max_bytes: MAX_GROWTH * source_bytes + FREE_BYTES,
    };
    writer.introduction();
    for holder in OPERATION_HOLDERS {
        for (path, item) in document[holder].entries() {
            writer.path(path, item);
        }
    }
    let swagger_kinds = SWAGGER_COMPONENTS.map(|kind| (kind, &document[kind]));
    for (kind, components) in document["components"].entries().into_iter().chain(swagger_kinds) {
        writer.components(kind, components);
    }
    Some(writer.output.trim_end().to_owned())
}

struct Writer<'a> {
    document: &'a Value,
    output: String,
    max_bytes: usize,
}

impl Writer<'_> {
    fn introduction(&mut self) {
        let info = &self.document["info"];
        self.heading("#", info["title"].as_str().unwrap_or("API"), "");
        self.prose(&info["description"]);
        let mut rest = without(info, &["title", "description"]);
        let elsewhere =
            [&["info", "components"][..], &OPERATION_HOLDERS, &SWAGGER_COMPONENTS].concat();
        rest.extend(without(self.document, &elsewhere));
        self.fields(&rest);
    }

    fn path(&mut self, path: &str, item: &Value) {
        let shared = without(item, &METHODS);
        let mut operations = item.entries();
        operations.retain(|(key, _)| METHODS.contains(key));
        if operations.is_empty() {
            self.heading("##", path, "");
            self.fields(&shared);
        }
        for (method, operation) in operations {
            let title = format!("{} {path}", method.to_ascii_uppercase());
            self.heading("##", &title, operation["operationId"].text());
            self.prose(&operation["summary"]);
            self.prose(&operation["description"]);
            let mut fields = Value::Null;
            for (key, value) in
                shared.iter().chain(&without(operation, &["summary", "description"]))
            {
                match (&mut fields[key], value) {
                    (Value::Array(of_path), Value::Array(own)) => {
                        of_path.extend(own.iter().cloned())
                    }
                    (slot, _) => *slot = (*value).clone(),
                }
            }
            let mut budget = if self.output.len() < self.max_bytes { MAX_INLINED_BYTES } else { 0 };
            self.inline(&mut fields, MAX_INLINED_DEPTH, &mut budget);
            self.fields(&fields.entries());
        }
    }

    fn components(&mut self, kind: &str, components: &Value) {
        if !components.is_null() {
            self.heading("##", kind, "");
        }
        if !components.is_object() {
            self.prose(components);
        }
        for (name, component) in components.entries() {
            self.heading("###", name, "");
            match component.is_object() {
                true => self.fields(&component.entries()),
                false => self.prose(component),
            }
        }
    }

    /// Puts the fields of what a `$ref` names beside it.
    fn inline(&self, value: &mut Value, depth: usize, budget: &mut usize) {
        let pointer =
            if depth > 0 && *budget > 0 { value["$ref"].text().strip_prefix('#') } else { None };
        let target =
            pointer.and_then(|it| self.document.pointer(it)).filter(|it| spend(it, budget));
        match value {
            Value::Array(items) => {
                items.iter_mut().for_each(|item| self.inline(item, depth, budget))
            }
            Value::Object(entries) => {
                for (key, field) in target.map(Value::entries).unwrap_or_default() {
                    entries.entry(key).or_insert_with(|| field.clone());
                }
                let depth = depth - usize::from(target.is_some());
                entries.values_mut().for_each(|field| self.inline(field, depth, budget));
            }
            _ => {}
        }
    }

    fn heading(&mut self, marks: &str, title: &str, id: &str) {
        let is_anchor =
            !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
        let anchor = if is_anchor { format!(" {{#{id}}}") } else { String::new() };
        self.output += &format!("{marks} {}{anchor}\n\n", single_line(title));
    }

    fn prose(&mut self, text: &Value) {
        if !text.shown().trim().is_empty() {
            self.output += &format!("{}\n\n", nested(&text.shown(), 2));
        }
    }

    fn fields(&mut self, entries: &[(&str, &Value)]) {
        let mut block = String::new();
        yaml::write(&mut block, entries, 0);
        if !block.is_empty() {
            self.output += &format!("{}\n\n", fenced(block.trim_end(), "yaml"));
        }
    }
}

fn without<'a>(object: &'a Value, keys: &[&str]) -> Vec<(&'a str, &'a Value)> {
    let mut entries = object.entries();
    entries.retain(|(key, _)| !keys.contains(key));
    entries
}

/// Takes the rough size of a value from the budget, and returns whether any is left.
fn spend(value: &Value, budget: &mut usize) -> bool {
    *budget = budget.saturating_sub(16 + value.text().len());
    *budget > 0
        && match value {
            Value::Array(items) => items.iter().all(|item| spend(item, budget)),
            Value::Object(entries) => entries.iter().all(|(key, field)| {
                *budget = budget.saturating_sub(key.len());
                spend(field, budget)
            }),
            _ => true,
        }
}
