//! Any bytes as a site's search index, sitemap or page give a survey of bounded size, or none. The
//! first byte chooses the kind of file.

#![no_main]

use serde_json::{Value, json};
use smartfetch_crawl::{SurveyRequest, survey};
use std::sync::LazyLock;

const ROOT: &str = "https://a.example/docs/";

static KINDS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let column = json!({ "file_count": 1, "empty_rows": "OjAAAAAAAAA=" });
    let stateless = ["MkDocs", "Zensical", "mdBook", "TypeDoc", "Javadoc", "rustdoc"];
    let indexes =
        stateless.map(|name| (format!("{name} search index"), Value::Null)).into_iter().chain(
            [
                ("Sphinx search index", json!({ "has_folders": false })),
                ("VitePress search index", json!("Index")),
                ("Pagefind index", json!("Manifest")),
                ("Pagefind index", json!("Chunk")),
                ("Pagefind index", json!("Fragment")),
                ("rustdoc item index", json!("Root")),
                ("rustdoc item index", json!({ "Cells": [column, column, column] })),
                ("search index", json!({ "Data": { "root": ROOT } })),
                ("Docsify sidebar", json!({ "root": ROOT })),
            ]
            .map(|(name, state)| (name.to_owned(), state)),
        );
    indexes
        .map(|(name, state)| json!({ "Index": { "generator": name, "state": state.to_string() } }))
        .chain([json!("Page"), json!("FullText"), json!({ "Sitemap": { "site": ROOT } })])
        .collect()
});

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| {
    let (kind, body) = (&KINDS[usize::from(input.0) % KINDS.len()], input.1);
    let request = json!({ "url": format!("{ROOT}index"), "is_html": kind == "Page", "kind": kind });
    let request: SurveyRequest = serde_json::from_value(request).unwrap();
    if let Some(survey) = survey(&request, body, &String::from_utf8_lossy(body)) {
        assert!(survey.heap_bytes() < 32 << 20);
    }
});
