//! The options that allow and deny URLs.

use crate::web::*;
use serde_json::{Value, json};

fn is_sent(options: Value, url: &str) -> bool {
    let mut web = Web::default().options(json!({ "webfetch": options }));
    web.names.insert("inner.example", "10.0.0.7");
    let error = web.error(json!({ "url": url }));
    assert_eq!(error.starts_with("Refused to fetch"), web.requested.is_empty(), "{error}");
    !web.requested.is_empty()
}

#[test]
fn a_pattern_matches_its_parts_apart() {
    for (pattern, url, is_match) in [
        ("a.example", "https://A.example.:8443/any?q", true),
        ("a.example", "https://a.example.b.example/", false),
        ("a.example", "https://www.a.example/", false),
        ("*.a.example", "https://x.y.a.example/", true),
        ("https://*.a.example/*", "https://b.example/x.a.example/", false),
        ("https://a.example/*", "https://a.example", true),
        ("https://a.example", "http://a.example:8080/", false),
        ("a.example:8443", "https://a.example/", false),
        ("a.example/docs", "https://a.example/docs?page=2", true),
        ("a.example/docs/", "https://a.example//%64ocs/deep/page", true),
        ("a.example/docs", "https://a.example/docs-old", false),
        ("a.example/docs/*", "https://a.example/docs/..%2Fadmin", false),
        ("*/*/admin", "https://a.example/en/admin/users", true),
        ("a.example/*.pdf", "https://a.example/a/b.pdf?download", true),
        ("bücher.example", "https://xn--bcher-kva.example/", true),
        ("[::1]:3000", "http://[0::1]:3000/", true),
        ("127.0.0.1", "http://0x7f.1/", true),
        ("127.0.0.1", "http://[::ffff:127.0.0.1]/", true),
        ("10.0.0.0/8", "https://10.200.0.1/a", true),
        ("http://10.0.0.0/8", "http://11.0.0.1/8", false),
        ("fd00::/8", "http://[fd12::1]/", true),
        ("10.0.0.1:*/1/admin", "http://10.0.0.1/1/admin", true),
        (".a.example", "https://a.example/", true),
        (".a.example", "https://www.a.example/", true),
    ] {
        assert_eq!(is_sent(json!({ "allow_urls": pattern }), url), is_match, "{pattern} {url}");
        assert_eq!(is_sent(json!({ "deny_urls": [pattern] }), url), !is_match, "{pattern} {url}");
    }
}

#[test]
fn a_denied_range_covers_the_names_that_lead_into_it() {
    let rules = json!({ "deny_urls": ["10.0.0.0/8", "127.0.0.0/8"] });
    for url in ["https://inner.example/", "http://inner.example:81/", "http://localhost/"] {
        assert!(!is_sent(rules.clone(), url), "{url}");
    }
    assert!(is_sent(rules, "https://a.example/"));
}

#[test]
fn a_denial_wins_and_holds_for_a_redirect() {
    let options = json!({ "webfetch": { "allow_urls": "*", "deny_urls": "a.example/admin" } });
    let mut web = Web::with("https://a.example/", redirect("/admin")).options(options);
    assert_has(&web.get("https://a.example/"), &["not followed", "webfetch.deny_urls"], &[]);
    assert_eq!(web.requested, ["https://a.example/"]);
}

#[test]
fn private_addresses_can_be_turned_off() {
    let off = json!({ "private_addresses": false, "allow_addresses": "localhost" });
    for (url, is_allowed) in [
        ("http://127.0.0.1:3000/", false),
        ("https://wiki.internal/", false),
        ("https://inner.example/", false),
        ("http://localhost:3000/", true),
        ("https://a.example/", true),
    ] {
        assert!(is_sent(json!({}), url), "{url}");
        assert_eq!(is_sent(off.clone(), url), is_allowed, "{url}");
    }
}
