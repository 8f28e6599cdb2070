//! Any text as a site's llms.txt, for its root and for a missing page named by the first line.

#![no_main]

use serde_json::json;
use web::*;

const ROOT: &str = "https://docs.a.example/";

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (path, file) = input.split_once('\n').unwrap_or(("guide", input));
    let missing = format!("{ROOT}guide/{}", path.replace(|c: char| !c.is_alphanumeric(), "-"));
    let mut web = Web::with(&format!("{ROOT}llms.txt"), text(file))
        .and(&format!("{ROOT}llms-full.txt"), text(file))
        .and(&missing, status(404));
    for url in [ROOT, &missing] {
        assert_visible(&web.call(json!({ "url": url })).map_or_else(|error| error, |it| it.output));
        assert!(web.requested.len() <= 4 && web.requested.iter().all(|it| it.starts_with(ROOT)));
    }
});
