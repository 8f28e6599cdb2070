//! Any text as a source or config file can be outlined, searched and read by the name on its last
//! line. Its first byte chooses the language.

#![no_main]

use serde_json::json;
use web::*;

const EXTENSIONS: &str = "c cpp cs dart ex go groovy java js kt lua pl php proto py rb rs scala sh \
swift ts zig yaml toml mdx csv";

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let extensions: Vec<&str> = EXTENSIONS.split(' ').collect();
    let url =
        &format!("https://a.example/a.{}", extensions[usize::from(input.0) % extensions.len()]);
    let (source, name) = input.1.rsplit_once('\n').unwrap_or((input.1, "a"));
    let mut web = Web::with(url, text(source));
    web.host.caller.max_bytes = Some(1500.0);
    for (argument, value) in
        [("outline", "true"), ("query", name), ("find", name), ("section", name)]
    {
        let Ok(answer) = web.call(json!({ "url": url, argument: value })) else { continue };
        assert_visible(&answer.output);
        assert!(answer.output.len() <= 1500);
    }
});
