//! Any bytes as HTML give bounded, visible text in each format.

#![no_main]

use serde_json::json;
use web::*;

const URL: &str = "https://a.example/docs/page";

libfuzzer_sys::fuzz_target!(|page: &[u8]| {
    let format = ["markdown", "markdown", "text", "html"][page.len() % 4];
    let call = json!({ "url": URL, "format": format, "extract_main": page.len() % 5 < 4 });
    // A refresh may lead to a page that is not there.
    if let Ok(answer) = Web::with(URL, typed("text/html", page)).unpaged().call(call) {
        assert_visible(&answer.output);
        assert!(answer.output.len() < (1 << 20) + 50 * page.len());
    }
});
