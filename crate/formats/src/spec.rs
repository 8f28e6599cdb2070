//! An API's specification may be larger than other texts.

pub const MAX_SPEC_BYTES: usize = 32 << 20;

/// Room for a licence in comments.
const START_BYTES: usize = 16 << 10;

/// Any of a specification's fields may come first, since some writers sort them.
const FIELDS: &str = "openapi swagger info servers paths webhooks components security tags \
externalDocs jsonSchemaDialect host basePath schemes consumes produces definitions parameters \
responses securityDefinitions $schema $self";

/// Whether the first key of this JSON or YAML is one that a specification has.
pub fn may_be_spec(body: &[u8]) -> bool {
    let start = encoding_rs::UTF_8.decode(&body[..body.len().min(START_BYTES)]).0;
    let mut lines = start.lines().map(|line| line.trim_start_matches(['{', ' ', '\t', '"', '\'']));
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(['#', '%', '-']));
    let key = first.and_then(|line| line.split(['"', '\'', ':']).next()).unwrap_or("");
    key.starts_with("x-") || FIELDS.split(' ').any(|field| field == key)
}
