//! Any text as JSON can be paged, outlined, searched and read by the name on its last line.

#![no_main]

use serde_json::json;
use web::*;

const URL: &str = "https://a.example/data.json";

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (source, name) = input.rsplit_once('\n').unwrap_or((input, "a"));
    let mut web = Web::with(URL, typed("application/json", source));
    web.host.caller.max_bytes = Some(1500.0);
    for (argument, value) in
        [("page", "2"), ("outline", "true"), ("query", name), ("section", name)]
    {
        let Ok(answer) = web.call(json!({ "url": URL, argument: value })) else { continue };
        assert_visible(&answer.output);
        assert!(answer.output.len() <= 1500);
    }
});
