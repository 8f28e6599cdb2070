use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/";

#[test]
fn headers_suit_the_format() {
    for (format, first) in
        [("markdown", "text/markdown"), ("text", "text/markdown"), ("html", "text/html")]
    {
        let mut web = Web::with(URL, text(""));
        web.output(json!({ "url": URL, "format": format }));
        let sent = |name| web.requests[0].header(name).unwrap();
        assert!(
            sent("accept").starts_with(first)
                && sent("accept").rsplit(", ").next().unwrap().starts_with("*/*")
        );
        assert!(
            sent("user-agent").starts_with("Mozilla/5.0")
                && sent("accept-language").starts_with("en")
        );
    }
}

#[test]
fn a_403_is_retried_once_under_an_honest_name() {
    let challenge = || status(403).header("cf-mitigated", "challenge");
    for refusal in [challenge(), status(403)] {
        let mut web = Web::with(URL, refusal).and(URL, text("in"));
        assert_eq!(content(&web.get(URL)), "in");
        assert_eq!(web.requests[1].header("user-agent"), Some("opencode"));
    }
    let spent = status(403).header("x-ratelimit-remaining", "0");
    for (response, requests, is_check) in
        [(challenge(), 2, true), (status(403), 2, false), (spent, 1, false)]
    {
        let mut web = Web::with(URL, response);
        let error = web.error(json!({ "url": URL }));
        assert!(error.starts_with("Request failed with status code: 403"));
        assert_eq!(error.contains("bot check"), is_check);
        assert_eq!(web.requests.len(), requests);
    }
}

#[test]
fn a_failing_status_comes_with_readable_text_and_retry_after() {
    let page = format!("<style>{}</style><h1>Slow down</h1><p>Too many calls.", "a{}".repeat(5000));
    let response =
        status(429).header("content-type", "text/html").header("retry-after", "120").body(page);
    assert_eq!(
        Web::with(URL, response).error(json!({ "url": URL })),
        "Request failed with status code: 429\n\nRetry-After: 120\n\nSlow down\n\nToo many calls."
    );
    let long = Web::with(URL, status(500).body("é".repeat(9000))).error(json!({ "url": URL }));
    assert!(long.len() < 2500 && long.contains("ééé") && long.contains("Page 1 of "), "{long}");
    let binary = Web::with(URL, status(500).body([0, 1, 2])).error(json!({ "url": URL }));
    assert_eq!(binary, "Request failed with status code: 500");
}

#[test]
fn network_failures_name_their_cause() {
    for (code, cause) in [
        ("ENOTFOUND", "DNS"),
        ("EAI_AGAIN", "DNS"),
        ("ConnectionRefused", "refused"),
        ("DEPTH_ZERO_SELF_SIGNED_CERT", "TLS certificate"),
        ("ERR_SSL_WRONG_VERSION_NUMBER", "TLS handshake"),
        ("UND_ERR_CONNECT_TIMEOUT", "timed out"),
        ("ECONNRESET", "closed early"),
    ] {
        let error = Web::with(URL, failure(code)).error(json!({ "url": URL }));
        assert!(error.contains(cause) && error.contains(code) && error.contains(URL), "{error}");
    }
}

#[test]
fn one_deadline_covers_all_hops_but_not_the_prompts() {
    let web = |seconds| {
        let mut web = Web::with(URL, redirect("/next").after_seconds(seconds))
            .and("https://a.example/next", text("ok").after_seconds(seconds));
        web.prompt_ms = 600_000.0;
        web
    };
    assert_eq!(content(&web(14.0).get(URL)), "ok");
    assert!(web(16.0).error(json!({ "url": URL })).starts_with("Request timed out after 30 s"));
}

#[test]
fn text_is_cut_past_ten_mebibytes_and_flagged() {
    const LIMIT: usize = 10 << 20;
    let whole = Web::with(URL, text(&"a".repeat(LIMIT))).unpaged().get(URL);
    assert_eq!((field(&whole, "truncated"), content(&whole).len()), ("false", LIMIT));
    let mut web = Web::with(URL, text(&"€".repeat(LIMIT / 2))).unpaged();
    let cut = web.get(URL);
    assert_eq!((field(&cut, "truncated"), field(&cut, "decode_warning")), ("true", ""));
    assert!(cut.ends_with("€\n\n[..content truncated..]"));
    assert_eq!(web.bytes_read, LIMIT + 1);
}

#[test]
fn a_404_points_out_punctuation_that_may_not_belong_to_the_url() {
    for (path, mark) in [
        ("a.", Some(".")),
        ("a?b=c),", Some("),")),
        ("a%E3%80%82", Some("。")),
        ("a_(b)", None),
        ("a.html", None),
    ] {
        let url = format!("{URL}{path}");
        let error = Web::with(&url, status(404)).error(json!({ "url": url }));
        let told =
            error.split_once("trailing punctuation, \"").and_then(|it| it.1.split('"').next());
        assert_eq!(told, mark);
    }
}
