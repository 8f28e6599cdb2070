use crate::web::*;
use serde_json::{Value, json};

const URL: &str = "https://a.example/spec";

fn section(spec: &Value, name: &str) -> String {
    Web::with(URL, typed("application/json", spec.to_string()))
        .output(json!({ "url": URL, "section": name }))
}

fn refer(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

#[test]
fn an_operation_lists_its_requests_fields_through_references_and_all_of() {
    let body = json!({ "content": { "application/json": { "schema": refer("Reading") } } });
    let spec = json!({ "openapi": "3.1.0",
        "paths": { "/readings": { "post": { "requestBody": { "$ref": "#/components/requestBodies/New" } } } },
        "components": { "requestBodies": { "New": body }, "schemas": {
            "Base": { "allOf": [refer("Reading")], "required": ["id"],
                "properties": { "id": { "type": "integer", "minimum": 1, "description": "Its\nnumber." } } },
            "Gauge": { "properties": { "unit": { "anyOf": [{ "type": "string", "enum": ["m", "ft"], "deprecated": true }, { "type": "null" }] } } },
            "Reading": { "allOf": [refer("Base"), { "properties": { "gauges": { "type": "array", "items": refer("Gauge") } } }] },
        } } });
    let list = "The request's fields (Reading, application/json):\n\n\
        - `id` (integer; required; minimum 1): Its number.\n\
        - `gauges` (array of Gauge)\n  - `unit` (string or null; deprecated; one of m, ft)\n\n";
    assert_has(&section(&spec, "POST /readings"), &[list], &["properties"]);
}

#[test]
fn a_large_body_keeps_every_field_with_shorter_descriptions() {
    let field = |n| (format!("field_{n}"), json!({ "type": "string", "description": filler(9) }));
    let properties: serde_json::Map<_, _> = (0..60).map(field).collect();
    let body = json!({ "in": "body", "name": "body", "schema": { "$ref": "#/definitions/Wide" } });
    let spec = json!({ "swagger": "2.0", "paths": { "/a": { "put": { "parameters": [body] } } },
        "definitions": { "Wide": { "properties": properties } } });
    let output = section(&spec, "PUT /a");
    assert!(output.matches("- `field_").count() == 60 && output.len() < 8000, "{output}");
}

#[test]
fn a_long_extension_is_folded_away_and_its_pointer_leads_to_it() {
    let headers = json!({ "x-request-id": { "description": filler(3) } });
    let operation = json!({ "x-internal": true, "x-samples": [format!("«sample» {}", filler(3))],
        "responses": { "200": { "headers": headers } } });
    let spec = json!({ "openapi": "3.1.0", "paths": { "/a/b": { "get": operation } } });
    let pointer = "/paths/~1a~1b/get/x-samples";
    assert_has(&section(&spec, "GET /a/b"), &[pointer, "x-internal: true", "Lorem"], &["«sample»"]);
    assert_has(&section(&spec, pointer), &["«sample»"], &["x-internal"]);
}
