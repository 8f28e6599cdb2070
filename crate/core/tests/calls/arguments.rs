use crate::web::*;
use serde_json::json;

#[test]
fn urls_are_read_as_models_type_them() {
    for (typed, requested) in [
        ("  https://a.example/x \n", "https://a.example/x"),
        ("< https://a.example/x >", "https://a.example/x"),
        ("\"https://a.example/x\"", "https://a.example/x"),
        ("HTTPS://A.Example/x#part", "https://a.example/x"),
        ("a.example/x?to=http://b.example", "https://a.example/x?to=http://b.example"),
        ("//a.example/x", "https://a.example/x"),
        ("localhost:3000/x", "http://localhost:3000/x"),
        ("127.0.0.1:8080", "http://127.0.0.1:8080/"),
        ("[::1]:8080", "http://[::1]:8080/"),
        ("a.example:443/x", "https://a.example/x"),
        ("https://bücher.example/a b", "https://xn--bcher-kva.example/a%20b"),
    ] {
        let mut web = Web::with(requested, text("ok"));
        assert!(web.get(typed).ends_with("\n\nok"), "{typed}");
        assert_eq!(web.requested, [requested]);
    }
}

#[test]
fn unsafe_urls_are_refused_before_any_ask() {
    for (url, reason) in [
        ("file:///etc/passwd", "scheme `file`"),
        ("javascript:alert(1)", "scheme `javascript`"),
        ("ftp://a.example/", "scheme `ftp`"),
        ("https://me:hunter2@a.example/", "credentials"),
        ("me@a.example", "credentials"),
        ("https://*.example/", "wildcard"),
        ("https://%2A.example/", "wildcard"),
        ("/etc/passwd", "not a path"),
        ("https://", "valid http or https URL"),
    ] {
        let mut web = Web::default();
        let error = web.error(json!({ "url": url }));
        assert!(error.starts_with("Invalid argument `url`") && error.contains(reason), "{error}");
        assert!(!error.contains("hunter2") && web.asked.is_empty());
    }
}

#[test]
fn a_bad_argument_is_named_with_what_is_allowed() {
    for (name, value, allowed) in [
        ("url", json!(null), "required"),
        ("url", json!(7), "must be a string"),
        ("format", json!("pdf"), "markdown, text, html"),
        ("timeout", json!(-1), "seconds above 0"),
        ("timeout", json!("soon"), "seconds above 0"),
        ("timeout", json!("NaN"), "seconds above 0"),
        ("refresh", json!("maybe"), "true or false"),
        ("extract_main", json!([]), "true or false"),
    ] {
        let mut arguments = json!({ "url": "https://a.example/" });
        arguments[name] = value;
        let error = Web::default().error(arguments);
        assert!(error.contains(&format!("`{name}`")) && error.contains(allowed), "{error}");
    }
    assert!(Web::default().error(json!("https://a.example/")).contains("`url`"));
}

#[test]
fn nulls_take_defaults_and_strings_are_converted() {
    let url = "https://a.example/";
    let mut web =
        Web::with(url, text("ok")).and("https://slow.example/", text("").after_seconds(999.0));
    let nulls = json!({ "url": url, "format": null, "timeout": null, "include_metadata": null, "other": 1 });
    assert_eq!(field(&web.output(nulls), "status_code"), "200");
    assert_eq!(
        web.output(json!({ "url": url, "include_metadata": "False", "format": "Text" })),
        "ok"
    );
    for (timeout, seconds) in
        [(json!(null), 30), (json!(0), 30), (json!("5"), 5), (json!(500), 120)]
    {
        let error = web.error(json!({ "url": "https://slow.example/", "timeout": timeout }));
        assert!(error.starts_with(&format!("Request timed out after {seconds} s")), "{error}");
    }
}

#[test]
fn zero_means_the_default() {
    let url = "https://a.example/";
    let zeros = json!({ "url": url, "page": 0, "max_tokens": "0", "include_metadata": false });
    let long = filler(2000);
    assert_eq!(Web::with(url, text(&long)).unpaged().output(zeros), long);
}

#[test]
fn an_unknown_argument_is_named_unless_it_is_empty() {
    let url = "https://a.example/";
    let call = json!({ "url": url, "method": "POST", "headers": { "a": "b" }, "body": null });
    let output = Web::with(url, text("ok")).output(call.clone());
    assert_has(&output, &["[webfetch: Ignored", "`method`", "`headers`"], &["`body`"]);
    assert_has(&Web::with(url, status(405)).error(call), &["405", "Ignored", "`method`"], &[]);
}

#[test]
fn max_tokens_sets_the_size_of_a_page_within_the_hosts_limit() {
    let url = "https://a.example/";
    let mut web = Web::with(url, text(&filler(2000)));
    for (tokens, bytes) in [(1, 1000), (1000, 4000), (1_000_000, 51_200)] {
        let output = web.output(json!({ "url": url, "max_tokens": tokens }));
        assert!((bytes * 2 / 3..=bytes).contains(&output.len()), "{}", output.len());
        assert_has(&output, &[&format!(r#""max_tokens":{tokens},"page":2"#)], &[]);
    }
}

#[test]
fn automatic_frontmatter_is_brief_for_a_part_and_full_for_a_page() {
    let url = "https://a.example/";
    let mut web = Web::with(url, markdown(&format!("# Tides\n\n## Low\n\n{}", filler(20))))
        .options(json!({ "webfetch": { "metadata": "auto" } }));
    assert_has(&web.get(url), &["status_code"], &[]);
    assert_has(&web.get(&format!("{url}#low")), &["title"], &["status_code"]);
    for (name, value) in
        [("section", "Low"), ("query", "ipsum"), ("find", "ipsum"), ("outline", "true")]
    {
        assert_has(&web.output(json!({ "url": url, name: value })), &["title"], &["status_code"]);
    }
}
