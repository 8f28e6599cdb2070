//! Pages, sections and passages always fit, and pages hold each `«` of a text once.

#![no_main]

use serde_json::json;
use web::*;

const URL: &str = "https://a.example/doc.md";

libfuzzer_sys::fuzz_target!(|source: &str| {
    let (bytes, lines) = (1000 + source.len() % 700, 24 + source.len() % 30);
    let kind = ["text/markdown", "text/plain", "text/html"][source.len() % 3];
    let mut web = Web::with(URL, typed(kind, source));
    (web.reader.max_bytes, web.reader.max_lines) = (Some(bytes as f64), Some(lines as f64));
    let format = ["markdown", "markdown", "markdown", "text", "html"][source.len() % 5];
    let mut read = |name: &str, value: String| {
        let output = web.call(json!({ "url": URL, "format": format, name: value })).ok()?.output;
        assert!(output.len() <= bytes && output.split('\n').count() <= lines, "{output}");
        assert_visible(&output);
        Some(output)
    };
    let pages: String = (1..).map_while(|page: usize| read("page", page.to_string())).collect();
    if kind != "text/html" && !pages.contains("binary_kind") {
        // A reopened fence or header repeats some.
        assert!(pages.matches('«').count() >= source.matches('«').count());
    }
    for name in ["section", "query"] {
        read(name, source.lines().last().unwrap_or("").to_owned());
    }
});
