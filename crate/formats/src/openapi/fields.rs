//! Lists the fields of a request's body, through the `$ref`s and `allOf`s that hide them.
//! <https://spec.openapis.org/oas/v3.1.0#schema-object>

use crate::json_node::JsonNode;
use indexmap::IndexMap;
use smartfetch_document::Format;
use smartfetch_document::json::Lenient;
use smartfetch_document::text::{collapse_whitespace, listed, shorten};
use smartfetch_document::write::code_span;

/// A list is written in the first of these ways that keeps it within `USUAL_BYTES`: how many levels
/// of fields it has, and how long a description may be. The schema's own section has all of it.
const DETAILS: [(usize, usize); 4] = [(3, 600), (2, 200), (1, 200), (1, 80)];
const USUAL_BYTES: usize = 6000;

/// The most schemas that are looked at for one list, since references may form cycles.
const MAX_STEPS: usize = 3000;
const MAX_NESTING: usize = 12;

/// What looking at a schema counts for in the limit on added output, which so bounds the work too.
const STEP_BYTES: usize = 8;

const MAX_LISTED_VALUES: usize = 16;
const MAX_VALUE_BYTES: usize = 60;

/// A longer description or list is not parsed for each operation that refers to it.
const MAX_READ_BYTES: usize = 8000;

const CONSTRAINTS: &str =
    "format default const minimum maximum minLength maxLength minItems maxItems pattern";
const FLAGS: [&str; 3] = ["deprecated", "nullable", "readOnly"];

/// The fields of a request.
pub struct FieldList {
    /// Empty if the operation already shows its fields, or has none.
    pub markdown: String,
    /// The size of the list, and of the work that it took.
    pub cost_bytes: usize,
}

type Node<'a, 'text> = &'a JsonNode<'text>;

struct Lister<'a, 'text> {
    document: Node<'a, 'text>,
    output: String,
    steps: usize,
    max_description_bytes: usize,
}

/// The fields of an operation's request, once for each schema that its media types have.
pub fn of_request<'a, 'text>(document: Node<'a, 'text>, operation: Node<'a, 'text>) -> FieldList {
    let mut lister = Lister { document, output: String::new(), steps: 0, max_description_bytes: 0 };
    let (schemas, mut cost_bytes) = (lister.request_schemas(operation), 0);
    for (levels, max_description_bytes) in DETAILS {
        lister = Lister { output: String::new(), steps: 0, max_description_bytes, ..lister };
        for (schema, media_types) in schemas.values() {
            let start = lister.output.len();
            let facts = listed(
                lister
                    .type_of(schema, 0)
                    .into_iter()
                    .chain(media_types.iter().map(|name| shorten(name, MAX_VALUE_BYTES))),
                5,
            );
            lister.output +=
                &format!("The request's fields ({}):\n\n", collapse_whitespace(&facts));
            let title_end = lister.output.len();
            lister.fields(schema, 0, levels);
            match lister.output.len() == title_end {
                true => lister.output.truncate(start),
                false => lister.output.push('\n'),
            }
        }
        cost_bytes += lister.steps * STEP_BYTES;
        if lister.output.len() <= USUAL_BYTES && lister.steps < MAX_STEPS {
            break;
        }
    }
    if lister.steps >= MAX_STEPS {
        lister.output += "The list of fields is cut. The schema's own section has them all.\n\n";
    }
    FieldList { cost_bytes: cost_bytes + lister.output.len(), markdown: lister.output }
}

impl<'a, 'text> Lister<'a, 'text> {
    /// By their text, the body's schemas that a reference hides, each with its media types.
    fn request_schemas(
        &mut self,
        operation: Node<'a, 'text>,
    ) -> IndexMap<&'text str, (Node<'a, 'text>, Vec<&'a str>)> {
        let mut schemas: IndexMap<_, (Node, Vec<&str>)> = IndexMap::new();
        let body = operation.get("requestBody");
        let is_referred_to = body.is_some_and(|body| body.get("$ref").is_some());
        let content =
            body.and_then(|body| self.parts(body).into_iter().find_map(|part| part.get("content")));
        let by_type = content
            .into_iter()
            .flat_map(JsonNode::members)
            .map(|(name, media)| (Some(name.as_str()), media));
        let is_body =
            |parameter: &Node| parameter.get("in").is_some_and(|place| place.text() == "\"body\"");
        let parameters =
            items(operation.get("parameters")).filter(is_body).map(|parameter| (None, parameter));
        for (media_type, holder) in by_type.chain(parameters).take(MAX_LISTED_VALUES) {
            if let Some(schema) = holder
                .get("schema")
                .filter(|schema| is_referred_to || schema.text().contains("\"$ref\""))
            {
                schemas.entry(schema.text()).or_insert((schema, Vec::new())).1.extend(media_type);
            }
        }
        schemas
    }

    /// A schema, and all that it takes in through `$ref` and `allOf`.
    fn parts(&mut self, schema: Node<'a, 'text>) -> Vec<Node<'a, 'text>> {
        let (mut parts, mut waiting): (Vec<Node>, _) = (Vec::new(), vec![schema]);
        while self.steps < MAX_STEPS
            && let Some(part) = waiting.pop()
        {
            self.steps += 1;
            if parts.iter().all(|known| !std::ptr::eq(*known, part)) {
                parts.push(part);
                waiting.extend(only_alternative(part));
                waiting.extend(items(part.get("allOf")).take(MAX_STEPS - self.steps).rev());
                waiting.extend(
                    reference(part)
                        .and_then(|pointer| self.document.pointer(pointer.strip_prefix('#')?)),
                );
            }
        }
        parts
    }

    /// Writes a line for each field and each alternative of a schema, or of its items.
    fn fields(&mut self, schema: Node<'a, 'text>, indent: usize, levels: usize) {
        if levels == 0 || indent > MAX_NESTING {
            return;
        }
        let mut parts = self.parts(schema);
        if let Some(item) = first(&parts, "items") {
            parts = self.parts(item);
        }
        let names = parts.iter().flat_map(|part| items(part.get("required"))).take(MAX_STEPS);
        let required: Vec<String> = names.filter_map(shown).collect();
        let properties =
            parts.iter().filter_map(|part| part.get("properties")).flat_map(JsonNode::members);
        let mut by_name: IndexMap<&String, Vec<Node>> = IndexMap::new();
        for (name, field) in properties.take(MAX_STEPS - self.steps) {
            by_name.entry(name).or_default().push(field);
        }
        for (name, definitions) in by_name {
            if self.steps >= MAX_STEPS {
                return;
            }
            self.field(name, &definitions, required.contains(name), indent);
            self.fields(definitions[0], indent + 1, levels - 1);
        }
        let choices = parts.iter().copied().filter(|part| only_alternative(part).is_none());
        for alternative in choices.flat_map(alternatives).take(MAX_LISTED_VALUES) {
            let (start, name) =
                (self.output.len(), self.type_of(alternative, 0).unwrap_or("object".into()));
            self.output += &format!("{}- As {name}:\n", "  ".repeat(indent));
            let title_end = self.output.len();
            self.fields(alternative, indent + 1, levels);
            if self.output.len() == title_end {
                self.output.truncate(start);
            }
        }
    }

    /// The parts of an `allOf` may each say something of the same field.
    fn field(
        &mut self,
        name: &str,
        definitions: &[Node<'a, 'text>],
        is_required: bool,
        indent: usize,
    ) {
        let parts: Vec<Node> =
            definitions.iter().rev().flat_map(|definition| self.parts(definition)).collect();
        let mut facts = Vec::from_iter(
            definitions.iter().rev().find_map(|definition| self.type_of(definition, 0)),
        );
        facts.extend(is_required.then(|| "required".to_owned()));
        let is_set = |flag: &&str| first(&parts, flag).is_some_and(|value| value.text() == "true");
        facts.extend(FLAGS.into_iter().filter(is_set).map(String::from));
        for key in CONSTRAINTS.split(' ') {
            facts.extend(first(&parts, key).map(|value| format!("{key} {}", short_value(value))));
        }
        if let Some(values) = first(&parts, "enum") {
            let count = values.members().len();
            let shown = items(Some(values)).take(MAX_LISTED_VALUES).map(short_value);
            let all = shown
                .chain(std::iter::repeat_n(String::new(), count.saturating_sub(MAX_LISTED_VALUES)));
            facts.push(format!("one of {}", listed(all, MAX_LISTED_VALUES)));
        }
        let mut line = code_span(&shorten(name, MAX_READ_BYTES), Format::Markdown);
        if !facts.is_empty() {
            line += &format!(" ({})", facts.join("; "));
        }
        if let Some(description) = first(&parts, "description").and_then(shown) {
            line += &format!(
                ": {}",
                shorten(&collapse_whitespace(&description), self.max_description_bytes)
            );
        }
        self.output += &format!("{}- {}\n", "  ".repeat(indent), collapse_whitespace(&line));
    }

    /// The name of the component that a schema refers to, or else its type, as in `array of Pet`.
    fn type_of(&mut self, schema: Node<'a, 'text>, nesting: usize) -> Option<String> {
        if nesting > 3 || self.steps >= MAX_STEPS {
            return None;
        }
        self.steps += 1;
        if let Some(pointer) = reference(schema) {
            return pointer
                .rsplit('/')
                .next()
                .map(|name| collapse_whitespace(&shorten(name, 2 * MAX_VALUE_BYTES)));
        } else if let Some(item) = schema.get("items") {
            return Some(
                self.type_of(item, nesting + 1)
                    .map_or("array".into(), |item| format!("array of {item}")),
            );
        }
        for (key, word) in [("oneOf", " or "), ("anyOf", " or "), ("allOf", " and ")] {
            let members = items(schema.get(key)).take(MAX_LISTED_VALUES);
            let mut names: Vec<String> =
                members.filter_map(|member| self.type_of(member, nesting + 1)).collect();
            names.dedup();
            if !names.is_empty() {
                return Some(names.join(word));
            }
        }
        let own = schema.get("type")?;
        let several: Vec<String> =
            items(Some(own)).take(MAX_LISTED_VALUES).map(short_value).collect();
        Some(if several.is_empty() { short_value(own) } else { several.join(" or ") })
    }
}

fn items<'a, 'text>(list: Option<Node<'a, 'text>>) -> std::vec::IntoIter<Node<'a, 'text>> {
    let members = list.into_iter().flat_map(|list| list.members().values());
    members.take(MAX_STEPS).collect::<Vec<_>>().into_iter()
}

/// The `X` of "`X` or null", which is how OpenAPI 3.1 writes a field that may be null.
fn only_alternative<'a, 'text>(schema: Node<'a, 'text>) -> Option<Node<'a, 'text>> {
    let is_null = |other: &Node| other.get("type").is_some_and(|name| name.text() == "\"null\"");
    let mut others = alternatives(schema).filter(|other| !is_null(other));
    others.next().filter(|_| others.next().is_none())
}

fn alternatives<'a, 'text>(schema: Node<'a, 'text>) -> std::vec::IntoIter<Node<'a, 'text>> {
    items(schema.get("oneOf").or(schema.get("anyOf")))
}

/// The value of a keyword in the first of these schemas that has it.
fn first<'a, 'text>(parts: &[Node<'a, 'text>], key: &str) -> Option<Node<'a, 'text>> {
    parts.iter().find_map(|part| part.get(key))
}

fn reference(schema: &JsonNode) -> Option<String> {
    shown(schema.get("$ref")?)
}

/// A string without its quotes, and anything else as JSON.
fn shown(node: &JsonNode) -> Option<String> {
    (node.text().len() <= MAX_READ_BYTES).then(|| node.value()).flatten().map(|value| value.shown())
}

fn short_value(node: &JsonNode) -> String {
    let text = shown(node).filter(|text| !text.is_empty());
    collapse_whitespace(&shorten(text.as_deref().unwrap_or(node.text()), MAX_VALUE_BYTES))
}
