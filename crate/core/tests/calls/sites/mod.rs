//! Each site's reader, against replies in the shape that its service documents.

mod api_docs;
mod discourse;
mod docsify;
mod formats;
mod github;
mod stack_exchange;

use crate::web::*;
use serde_json::Value;

fn json(value: Value) -> Response {
    typed("application/json", value.to_string())
}

#[track_caller]
fn assert_in_order(output: &str, parts: &[&str]) {
    let mut rest = output;
    for part in parts {
        let found = rest.split_once(part);
        rest = found.unwrap_or_else(|| panic!("{part:?} is missing or early in:\n{output}")).1;
    }
}

fn is_cut(output: &str) -> bool {
    field(output, "truncated") == "true"
}

#[test]
fn a_gitlab_file_keeps_its_kind_of_ref() {
    let raw = "https://git.example/g/p/-/raw/v1/a.rs?ref_type=tags";
    let output = Web::with(raw, text("fn tag() {}"))
        .get("https://git.example/g/p/-/blob/v1/a.rs?plain=1&ref_type=tags");
    assert_eq!(content(&output), "fn tag() {}");
}

#[test]
fn always_takes_the_nearest_llms_file() {
    let mut web = Web::with("https://a.example/llms-full.txt", text("# Another\n\n- [b](b.md)"))
        .and("https://a.example/proj/llms.txt", text("# Project\n\n- [a](a.md)"));
    for (path, title) in [
        ("proj", "# Project"),
        ("proj/", "# Project"),
        ("proj/a/b/c/d/e/f/g/page.html", "# Project"),
        ("other/page", "# Another"),
    ] {
        let url = format!("https://a.example/{path}");
        let output = web.output(serde_json::json!({ "url": url, "prefer_llms_txt": "always" }));
        assert_has(&output, &[title], &[]);
        assert!(web.requested.len() <= 12);
    }
}
