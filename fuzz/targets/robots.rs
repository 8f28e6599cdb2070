//! With any text as robots.txt, a site search ends within its requests, and a rule at the file's
//! start that nothing after it can outweigh is obeyed.

#![no_main]

use serde_json::json;
use web::*;

const ROOT: &str = "https://a.example/";
const CLOSED: &str = "https://a.example/closed";

libfuzzer_sys::fuzz_target!(|rules: &str| {
    let robots = format!("User-agent: opencode-smartfetch\nDisallow: /closed\n{rules}");
    let front =
        format!("<h1>Bay</h1><p>{}<a href=closed>bay</a> <a href=aa/%61>bay</a>", filler(9));
    let mut web = Web::with(ROOT, html(&front)).and(&format!("{ROOT}robots.txt"), text(&robots));
    let output = web.output(json!({ "url": ROOT, "scope": "site", "query": "bay" }));
    assert_visible(&output);
    assert!(web.requested.len() <= 24);
    let may_allow = rules.to_ascii_lowercase().replace("disallow", "").contains("allow");
    assert!(may_allow || !web.requested.iter().any(|url| url == CLOSED));
});
