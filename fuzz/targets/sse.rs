//! A search reply reads the same however it is split, and its result fits.

#![no_main]

use serde_json::json;
use smartfetch_core::search::reply::ReplyReader;
use web::*;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let in_chunks = |size: usize| {
        let mut reader = ReplyReader::default();
        body.chunks(size).chain([&[][..]]).find_map(|chunk| reader.feed(chunk)).unwrap()
    };
    assert_eq!(in_chunks(1 + body.len() % 7), in_chunks(usize::MAX));
    let mut web = Web::with("https://mcp.exa.ai/mcp", typed("text/event-stream", body));
    web.reader.max_bytes = Some(1000.0);
    let output = web.search(json!({ "query": "tides" })).unwrap_or_else(|error| error);
    assert!(output.len() <= 1000);
    assert_visible(&output);
});
