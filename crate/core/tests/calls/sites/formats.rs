//! Specifications and notebooks.

use super::{assert_in_order, is_cut, json};
use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/file";

#[test]
fn yaml_anchors_and_merges_are_written_out() {
    let source = "openapi: 3.0.0\nx-base: &base { a: 1, b: two }\npaths:\n  /p:\n    get:\n      \
                  b: 1.10\n      <<: [*base]\n      200: [{ $ref: '#/x-base' }]\n";
    let output = Web::with(URL, typed("application/yaml", source)).get(URL);
    assert_in_order(&output, &["## GET /p", "b: 1.10\na: 1\n\"200\":", "a: 1\n    b: two"]);
}

#[test]
fn only_a_specification_may_pass_the_limit_of_text() {
    let read = |first_key: &str, version_key: &str, mebibytes: usize| {
        let gap = " ".repeat(mebibytes << 20);
        let paths = r#""paths": { "/last": { "get": {} } }"#;
        let body = format!(r#"{{ "{first_key}": {{}}, "{version_key}": "3.1", {gap} {paths} }}"#);
        let mut web = Web::with(URL, typed("application/json", body));
        (web.get(URL), web.bytes_read >> 20)
    };
    let (output, _) = read("components", "openapi", 11);
    assert!(output.contains("## GET /last") && !is_cut(&output));
    assert_has(&read("components", "other", 11).0, &["limit of 10 MiB"], &["/last"]);
    assert_eq!(read("rows", "other", 11).1, 10);
    assert_has(&read("info", "openapi", 32).0, &["over 32 MiB"], &["/last"]);
}

#[test]
fn a_notebooks_output_is_shown_in_its_most_readable_form() {
    let shown = |data| json!({ "output_type": "display_data", "data": data });
    let outputs = [
        shown(json!({ "text/markdown": ["# Sum\n", "**4**"], "text/plain": "<Markdown object>" })),
        shown(json!({ "text/html": "<i>five</i>", "text/plain": "<IPython.HTML object>" })),
        json!({ "output_type": "stream",
            "text": "\u{1b}[1;31mred\u{1b}(B\u{1b}[m \u{1b}]8;;https://x\u{1b}\\link\n1%\r99%\r\n" }),
        json!({ "output_type": "error", "ename": "KeyError", "evalue": "k",
            "traceback": ["\u{1b}[38;5;28mline 2\u{1b}[39m", "KeyError: k"] }),
    ];
    let cell = json!({ "cell_type": "code", "source": "run()", "outputs": outputs });
    let output = Web::with(URL, json(json!({ "nbformat": 4, "cells": [cell] }))).get(URL);
    let parts =
        ["#### Sum\n**4**", "five", "```\nred link\n99%\n```", "```\nline 2\nKeyError: k\n```"];
    assert_in_order(&output, &parts);
    assert!(!output.contains("object"));
}

#[test]
fn a_notebook_of_version_3_is_read() {
    let outputs = json!([{ "output_type": "pyout", "text": ["4"] }, { "png": "iVBOR" }]);
    let cells = json!([
        { "cell_type": "heading", "level": 2, "source": ["Sums"] },
        { "cell_type": "code", "language": "python", "input": ["a = 2", "a + a"], "outputs": outputs },
    ]);
    let notebook = json!({ "nbformat": 3, "worksheets": [{ "cells": cells }] });
    assert_eq!(
        content(&Web::with(URL, json(notebook)).get(URL)),
        "## Sums\n\n```python\na = 2\na + a\n```\n\nOutput:\n```\n4\n```\n\n\
         Output: an image, which is left out."
    );
}
