//! The one definition of the options, which gives their validation and their JSON Schema.

use super::MIN_OUTPUT_BYTES;
use super::trust::TRUSTED_PROJECTS;
use serde_json::{Map, Value, json};

/// What an option's value may be.
pub enum Shape {
    /// The name, shape and description of each key.
    Group(&'static [(&'static str, Shape, &'static str)]),
    /// A list, or one item in place of a list of it.
    List(&'static Shape),
    /// An object with origins for its keys.
    ByOrigin(&'static Shape),
    /// An object with the names of headers for its keys.
    Headers,
    /// A line of printable ASCII.
    HeaderValue,
    /// True or false.
    Flag,
    /// Any string but the empty one.
    Text,
    /// One of these words, in any case.
    Choice(&'static [&'static str]),
    /// A size that is large enough for a result.
    Bytes,
    /// A model's id, alone or with a variant.
    Model,
    /// An `http` or `https` URL.
    Url,
    /// An IP address, a range or a host name.
    Address,
    /// A flag, or the path of a program to run.
    Program,
    /// The absolute path of a folder.
    Folder,
    /// A pattern of URLs.
    UrlPattern {
        /// Whether it lists what is allowed, and not what is denied.
        allows: bool,
    },
}

use Shape::*;

const AGENT: Shape = Group(&[
    ("model", List(&Model), "Stands in for this agent's model in OpenCode's config"),
    ("variant", Text, "For those of its models that name none"),
]);

const WEBFETCH: Shape = Group(&[
    ("enabled", Flag, "False leaves OpenCode's own webfetch in place"),
    ("model", List(&Model), "The models that answer `prompt`, tried in order"),
    ("redirects", Choice(&["same-site", "same-origin", "ask"]), "Which redirects are followed"),
    (
        "metadata",
        Choice(&["auto", "full", "brief"]),
        "Brief leaves out what is routine; auto is brief for a part of a page",
    ),
    ("max_output_bytes", Bytes, "The size of a page, if lower than OpenCode's limit"),
    ("binary_dir", Text, "Where `save_binary` writes"),
    ("browser", Program, "The path of the browser that renders pages, or false for none"),
    ("user_agent", HeaderValue, "Sent in place of a browser's User-Agent"),
    ("headers", ByOrigin(&Headers), "Request headers for exact origins"),
    (
        "allow_addresses",
        List(&Address),
        "Addresses, ranges and hosts exempt from the address guard",
    ),
    ("private_addresses", Flag, "False refuses this machine and its private networks"),
    ("allow_urls", List(&UrlPattern { allows: true }), "If set, only these URLs are requested"),
    ("deny_urls", List(&UrlPattern { allows: false }), "URLs that are never requested"),
]);

const WEBSEARCH: Shape = Group(&[
    ("enabled", Flag, "False leaves OpenCode's own websearch in place"),
    (
        "providers",
        List(&Choice(&["exa", "parallel", "searxng", "tavily", "brave", "kagi"])),
        "The services to try, in order",
    ),
    (
        "endpoints",
        Group(&[
            ("exa", Url, "Exa's MCP endpoint"),
            ("parallel", Url, "Parallel's MCP endpoint"),
            ("searxng", Url, "The base URL of your SearXNG"),
            ("tavily", Url, "Tavily's search endpoint"),
            ("brave", Url, "Brave's web search endpoint"),
            ("kagi", Url, "Kagi's search endpoint"),
        ]),
        "Other addresses for the services",
    ),
]);

/// The shape of a whole config file.
pub const ROOT: Shape = Group(&[
    ("$schema", Text, "For editors"),
    (
        TRUSTED_PROJECTS,
        List(&Folder),
        "In the user's file only: folders whose own config files may set anything",
    ),
    ("webfetch", WEBFETCH, "The webfetch tool"),
    ("websearch", WEBSEARCH, "The websearch tool"),
    (
        "agents",
        Group(&[
            ("explorer", AGENT, "Tried after small_model"),
            ("librarian", AGENT, "Tried last"),
        ]),
        "Fallback models for `prompt`",
    ),
]);

impl Shape {
    /// Completes the sentence "it must be" in a report.
    pub fn expected(&self) -> String {
        match self {
            Group(_) | ByOrigin(_) | Headers => "an object".into(),
            List(item) => item.expected(),
            HeaderValue => "a line of ASCII text".into(),
            Flag => "true or false".into(),
            Text => "a string that is not empty".into(),
            Choice(all) => format!("one of {}", all.join(", ")),
            Bytes => format!("a number, at least {MIN_OUTPUT_BYTES}"),
            Model => r#""provider/model", or an object with that as its id and a variant"#.into(),
            Url => "an http or https URL without credentials".into(),
            UrlPattern { .. } => {
                "a pattern with no query, such as *.example.com/docs, or a range such as 10.0.0.0/8"
                    .into()
            }
            Folder => "an absolute path, or one that starts with ~".into(),
            Program => "true, false or a program's path".into(),
            Address => "an IP address, a CIDR range or a host name".into(),
        }
    }

    fn schema(&self) -> Value {
        let id = json!({ "type": "string", "pattern": "^[^/]+/.+|\\{env:" });
        match self {
            Group(keys) => {
                let properties: Map<String, Value> = keys
                    .iter()
                    .map(|(name, shape, description)| {
                        let mut schema = shape.schema();
                        schema["description"] = (*description).into();
                        ((*name).to_owned(), schema)
                    })
                    .collect();
                json!({ "type": "object", "properties": properties, "additionalProperties": false })
            }
            List(item) => {
                json!({ "anyOf": [item.schema(), { "type": "array", "items": item.schema() }] })
            }
            ByOrigin(value) => json!({ "type": "object", "additionalProperties": value.schema() }),
            Headers => json!({ "type": "object", "additionalProperties": HeaderValue.schema() }),
            Flag => json!({ "type": "boolean" }),
            HeaderValue | Text | Url | Address | Folder | UrlPattern { .. } => {
                json!({ "type": "string", "minLength": 1 })
            }
            Program => json!({ "anyOf": [Flag.schema(), Text.schema()] }),
            Choice(all) => json!({ "enum": all }),
            Bytes => json!({ "type": "integer", "minimum": MIN_OUTPUT_BYTES }),
            Model => {
                let properties = json!({ "id": id, "variant": { "type": "string" } });
                json!({ "anyOf": [id, { "type": "object", "properties": properties, "required": ["id"] }] })
            }
        }
    }
}

/// The JSON Schema of a config file, for editors.
pub fn schema() -> Value {
    let mut schema = ROOT.schema();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "opencode-smartfetch options".into();
    schema["allowComments"] = true.into();
    schema["allowTrailingCommas"] = true.into();
    schema
}
