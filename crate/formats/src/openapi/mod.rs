//! An OpenAPI or Swagger document, with a heading for each operation and each component. Every
//! field is kept. <https://spec.openapis.org/oas/v3.1.0>

mod extensions;
mod fields;

use crate::document::Unreadable;
use crate::format::{Conversion, InputFormat, Traits};
use crate::hint::{Confidence, Hint};
use crate::input::{Extent, Input};
use crate::json_node::JsonNode;
use crate::limits::{MAX_FILE_BYTES, MAX_TEXT_BYTES};
use crate::{text, yaml};
use extensions::Extension;
use serde_json::{Map, Value};
use smartfetch_document::Format;
use smartfetch_document::json::Lenient;
use smartfetch_document::markdown::nested;
use smartfetch_document::text::single_line;
use smartfetch_document::write::code_span;
use smartfetch_document::write::fenced;
use std::borrow::Cow;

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

/// In a large specification, it stops when it has added this much.
const MAX_ADDED_BYTES: usize = 16 << 20;

/// Any of a specification's fields may come first, since some writers sort them.
const FIELDS: &str = "openapi swagger info servers paths webhooks components security tags \
externalDocs jsonSchemaDialect host basePath schemes consumes produces definitions parameters \
responses securityDefinitions $schema $self";

const INVALID: &str =
    "it looks like an API specification, but is not valid JSON or YAML within the limits";
const TOO_LARGE: &str = "it looks like an API specification of over 32 MiB";

/// An API's specification, in JSON or YAML. It may be larger than other texts.
pub struct OpenApi;

impl InputFormat for OpenApi {
    const TRAITS: Traits =
        Traits { max_bytes: MAX_FILE_BYTES, ..Traits::text("markdown", "OpenAPI") };

    fn detect(hint: &Hint) -> Option<Confidence> {
        let start = encoding_rs::UTF_8.decode(hint.start).0;
        let mut lines =
            start.lines().map(|line| line.trim_start_matches(['{', ' ', '\t', '"', '\'']));
        let first = lines.find(|line| !line.is_empty() && !line.starts_with(['#', '%', '-']));
        let key = first.and_then(|line| line.split(['"', '\'', ':']).next())?;
        let is_field = key.starts_with("x-") || FIELDS.split(' ').any(|field| field == key);
        is_field.then_some(Confidence::Possible)
    }

    fn convert(input: &Input) -> Conversion {
        let text = &*input.decoded().text;
        let is_json = text.trim_start().starts_with('{');
        let has_key = |key: &str| match is_json {
            true => text.contains(&format!("\"{key}\"")),
            false => yaml::has_top_key(text, key),
        };
        if input.extent != Extent::Main || !(has_key("openapi") || has_key("swagger")) {
            return Ok(None);
        }
        if input.was_cut && text.len() > MAX_TEXT_BYTES {
            return Err(Unreadable::because(TOO_LARGE));
        }
        let invalid = || Unreadable::because(INVALID);
        let markdown = {
            let json = if is_json { Some(text.into()) } else { yaml::to_json(text).map(Cow::from) };
            let document = json.as_deref().and_then(JsonNode::parse).ok_or_else(invalid)?;
            if !is_spec(&document) {
                return Ok(None);
            }
            write(&document).ok_or_else(invalid)?
        };
        Ok(Some(text::rewritten(input, &markdown)))
    }
}

fn is_spec(document: &JsonNode) -> bool {
    let is_version = |key: &&str| {
        let version = document.get(key).map_or("", JsonNode::text);
        version.trim_start_matches('"').starts_with(['2', '3', '4'])
    };
    let is_object = |key: &&str| document.get(key).is_some_and(JsonNode::is_object);
    ["openapi", "swagger"].iter().any(is_version)
        && OPERATION_HOLDERS.iter().chain(&["components"]).any(is_object)
}

/// `None` if a part of it is nested too deeply.
fn write(document: &JsonNode) -> Option<String> {
    let source_bytes = document.text().len();
    let mut writer = Writer {
        document,
        // Growing step by step would leave each smaller buffer behind.
        output: String::with_capacity(source_bytes + source_bytes.min(MAX_ADDED_BYTES)),
        max_bytes: MAX_GROWTH * source_bytes + FREE_BYTES,
        added_bytes: 0,
        extensions: Vec::new(),
    };
    writer.introduction()?;
    let members = |key: &str| {
        document.get(key).filter(|node| node.is_object()).into_iter().flat_map(JsonNode::members)
    };
    for holder in OPERATION_HOLDERS {
        for (path, item) in members(holder) {
            writer.path(holder, path, item)?;
        }
    }
    for (kind, components) in members("components") {
        writer.components(kind, components)?;
    }
    for kind in SWAGGER_COMPONENTS {
        document.get(kind).map_or(Some(()), |components| writer.components(kind, components))?;
    }
    writer.extensions();
    writer.output.truncate(writer.output.trim_end().len());
    Some(writer.output)
}

struct Writer<'a, 'text> {
    document: &'a JsonNode<'text>,
    output: String,
    max_bytes: usize,
    added_bytes: usize,
    /// What was folded out of the operations, which is written last.
    extensions: Vec<Extension>,
}

impl<'text> Writer<'_, 'text> {
    fn introduction(&mut self) -> Option<()> {
        let info = self.document.get("info").map_or(Some(Value::Null), JsonNode::value)?;
        self.heading("#", info["title"].as_str().unwrap_or("API"), "");
        self.prose(&info["description"]);
        let elsewhere =
            [&["info", "components"][..], &OPERATION_HOLDERS, &SWAGGER_COMPONENTS].concat();
        let members = self.document.members().iter();
        let rest = members.filter(|(key, _)| !elsewhere.contains(&key.as_str()));
        let rest: Map<_, _> =
            rest.map(|(key, node)| Some((key.clone(), node.value()?))).collect::<Option<_>>()?;
        let rest = Value::Object(rest);
        self.fields(&[without(&info, &["title", "description"]), rest.entries()].concat());
        Some(())
    }

    fn path(&mut self, holder: &str, path: &str, node: &JsonNode<'text>) -> Option<()> {
        let mut item = node.value()?;
        let pointer = format!("/{holder}/{}", extensions::pointer_token(path));
        extensions::fold(&mut item, &pointer, &mut self.extensions);
        let item = &item;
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
            if self.output.len() < self.max_bytes && self.added_bytes < MAX_ADDED_BYTES {
                let is_listed = self.request_fields(node.get(method)?, &fields);
                self.inline_operation(&mut fields, is_listed);
            }
            self.fields(&fields.entries());
        }
        Some(())
    }

    /// Lists the fields of a request's body, if references hide them. Returns whether it did.
    fn request_fields(&mut self, operation: &JsonNode<'text>, fields: &Value) -> bool {
        let has_body = !fields["requestBody"].is_null()
            || fields["parameters"].items().iter().any(is_body_parameter);
        let Some(list) = has_body.then(|| fields::of_request(self.document, operation)) else {
            return false;
        };
        self.added_bytes += list.cost_bytes;
        self.output += &list.markdown;
        !list.markdown.is_empty()
    }

    /// The parameters have a budget of their own, so that a large response cannot hide them.
    fn inline_operation(&mut self, fields: &mut Value, is_body_listed: bool) {
        let mut budgets = [MAX_INLINED_BYTES; 2];
        for (key, value) in fields.as_object_mut().into_iter().flatten() {
            match (key.as_str(), value) {
                ("requestBody", _) if is_body_listed => {}
                ("parameters", Value::Array(parameters)) => {
                    for parameter in parameters
                        .iter_mut()
                        .filter(|parameter| !(is_body_listed && is_body_parameter(parameter)))
                    {
                        self.inline(parameter, MAX_INLINED_DEPTH, &mut budgets[0]);
                    }
                }
                (_, value) => self.inline(value, MAX_INLINED_DEPTH, &mut budgets[1]),
            }
        }
        self.added_bytes += 2 * MAX_INLINED_BYTES - budgets[0] - budgets[1];
    }

    /// Each is under its pointer, which `section` then finds in a YAML file too.
    fn extensions(&mut self) {
        if !self.extensions.is_empty() {
            self.heading("##", "Extensions of the operations", "");
        }
        for Extension { pointer, key, value } in std::mem::take(&mut self.extensions) {
            self.heading("###", &code_span(&pointer, Format::Markdown), "");
            self.fields(&[(&key, &value)]);
        }
    }

    fn components(&mut self, kind: &str, components: &JsonNode) -> Option<()> {
        if components.text() != "null" {
            self.heading("##", kind, "");
        }
        if !components.is_object() {
            self.prose(&components.value()?);
            return Some(());
        }
        for (name, component) in components.members() {
            self.heading("###", name, "");
            match component.value()? {
                component @ Value::Object(_) => self.fields(&component.entries()),
                other => self.prose(&other),
            }
        }
        Some(())
    }

    /// Puts the fields of what a `$ref` names beside it.
    fn inline(&self, value: &mut Value, depth: usize, budget: &mut usize) {
        let pointer =
            if depth > 0 && *budget > 0 { value["$ref"].text().strip_prefix('#') } else { None };
        let target = pointer
            .and_then(|pointer| self.document.pointer(pointer)?.small_value(MAX_INLINED_BYTES))
            .map(extensions::without_long)
            .filter(|target| spend(target, budget));
        match value {
            Value::Array(items) => {
                items.iter_mut().for_each(|item| self.inline(item, depth, budget))
            }
            Value::Object(entries) => {
                for (key, field) in target.as_ref().map(Value::entries).unwrap_or_default() {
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

/// Swagger 2 describes a request's body as one of its parameters.
fn is_body_parameter(parameter: &Value) -> bool {
    parameter["in"] == "body"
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
