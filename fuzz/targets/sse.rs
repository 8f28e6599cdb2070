//! A search reply reads the same however it is split, and its result fits.

#![no_main]

use serde_json::json;
use smartfetch_core::websearch::reply;
use web::*;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    if let Some(early) = reply::parse(&body[..body.len() / 2], false) {
        assert_eq!(Some(early), reply::parse(body, true));
    }
    let mut web = Web::with("https://mcp.exa.ai/mcp", typed("text/event-stream", body));
    web.host.caller.max_bytes = Some(1000.0);
    let output = web.search(json!({ "query": "tides" })).unwrap_or_else(|error| error);
    assert!(output.len() <= 1000);
    assert_visible(&output);
});
