use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/docs/start";

/// What the request for `to` carries, after a redirect there that sets these cookies.
fn sent(set: &[&str], to: &str) -> Option<String> {
    let first = set.iter().fold(redirect(to), |it, line| it.header("set-cookie", line));
    let options = json!({ "webfetch": { "redirects": "ask" } });
    let mut web = Web::with(URL, first).and(to, text("ok")).options(options);
    web.now_ms = 1.8e12;
    web.get(URL);
    web.requests[1].header("cookie").map(Into::into)
}

#[test]
fn a_cookie_goes_where_its_attributes_allow() {
    for (line, to, is_sent) in [
        ("a=1", "https://a.example/docs/next", true),
        ("a=1", "https://a.example/other", false),
        ("a=1; Path=/; Secure; HttpOnly; Max-Age=60", "https://a.example/other", true),
        ("a=1; Path=/", "https://www.a.example/", false),
        ("a=1; Path=/; Domain=.a.example", "https://www.a.example/", true),
        ("a=1; Path=/; Domain=b.example", "https://b.example/", false),
        ("a=1; Path=/; Domain=example", "https://b.example/", false),
        ("a=1; Max-Age=0", URL, false),
        ("a=1; Expires=Mon, 01-Jan-2001 00:00:00 GMT", URL, false),
        ("a=1; Expires=Fri, 01 Jan 2100 00:00:00 GMT", URL, true),
        ("a=1; expires=Thu, 01 Jan 1970 00:00:00 -0000", URL, false),
        ("no value", URL, false),
    ] {
        assert_eq!(sent(&[line], to).as_deref(), is_sent.then_some("a=1"), "{line} to {to}");
    }
}

#[test]
fn a_later_cookie_replaces_or_deletes_and_the_longer_path_comes_first() {
    let lines = ["a=1; Path=/", "b=1", "c=1", "b=\"2\"", "c=; Max-Age=-1"];
    assert_eq!(sent(&lines, URL).unwrap(), "b=\"2\"; a=1");
}

#[test]
fn a_cookie_joins_the_configured_ones_and_outlasts_a_meta_refresh_but_not_the_call() {
    let next = "https://a.example/docs/next";
    let refresh =
        html("<meta http-equiv=refresh content='0; url=next'>").header("set-cookie", "id=new");
    let headers = json!({ "https://a.example": { "Cookie": "id=old; theme=dark" } });
    let mut web = Web::with(URL, refresh)
        .and(next, text("ok").header("vary", "Cookie"))
        .options(json!({ "webfetch": { "headers": headers } }));
    web.get(URL);
    assert_eq!(web.requests[1].header("cookie"), Some("theme=dark; id=new"));
    web.get(next);
    assert_eq!(web.requests[0].header("cookie"), Some("id=old; theme=dark"));
}
