//! Pages, sections and passages always fit, and pages hold each `«` of a text once.

#![no_main]

use serde_json::json;
use web::*;

const URL: &str = "https://a.example/doc.md";

libfuzzer_sys::fuzz_target!(|source: &str| {
    let (bytes, lines) = (1000 + source.len() % 700, 24 + source.len() % 30);
    let kind = ["text/markdown", "text/plain", "text/html"][source.len() % 3];
    let mut web = Web::with(URL, typed(kind, source));
    (web.host.caller.max_bytes, web.host.caller.max_lines) =
        (Some(bytes as f64), Some(lines as f64));
    let format = ["markdown", "markdown", "markdown", "text", "html"][source.len() % 5];
    let mut read = |name: &str, value: String| {
        let output = web.call(json!({ "url": URL, "format": format, name: value })).ok()?.output;
        assert!(output.len() <= bytes && output.split('\n').count() <= lines, "{output}");
        assert_visible(&output);
        Some(output)
    };
    let mut pages = String::new();
    for number in 1.. {
        let Some(page) = read("page", number.to_string()) else { return };
        pages += &page;
        if !page.contains("[webfetch: Page ") || page.contains("This is the last.]") {
            break;
        }
    }
    let has_format = ["<", "openapi", "\0", "%PDF"].iter().any(|mark| source.contains(mark));
    if kind != "text/html" && !has_format && !pages.contains(" file \"doc.md\"") {
        // A reopened fence or header repeats some.
        assert!(pages.matches('«').count() >= source.matches('«').count());
    }
    for name in ["section", "query"] {
        read(name, source.lines().last().unwrap_or("").to_owned());
    }
});
