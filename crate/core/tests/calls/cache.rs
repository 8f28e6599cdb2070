use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/";

fn blob(mebibytes: usize) -> Response {
    typed("application/zip", vec![0; mebibytes << 20])
}

#[test]
fn another_format_or_fragment_asks_again_but_makes_no_request() {
    let mut web = Web::with(URL, html("<main><p id=part>Some <b>bold</b> text</p></main>"));
    assert_eq!(field(&web.get(URL), "cache_hit"), "false");
    let output = web.output(json!({ "url": format!("{URL}#part"), "format": "text" }));
    assert_eq!(field(&output, "cache_hit"), "true");
    assert!(output.ends_with("\n\nSome bold text"));
    assert_eq!((web.requested.len(), web.asked.len()), (0, 1));
    web.output(json!({ "url": URL, "refresh": true }));
    assert_eq!(web.requested.len(), 1);
}

#[test]
fn a_hit_through_a_redirect_asks_for_the_target_too() {
    let target = "https://www.a.example/";
    let mut web = Web::with(URL, status(301).header("location", target)).and(target, text("ok"));
    web.get(URL);
    assert_eq!(field(&web.get(URL), "final_url"), format!("\"{target}\""));
    assert!(web.requested.is_empty() && web.asked == [URL, target]);
    assert!(!web.get(target).contains("redirect_chain") && web.requested.is_empty());
}

#[test]
fn a_canonical_url_plants_no_entry() {
    let victim = "https://a.example/victim";
    let mut web =
        Web::with(URL, html("<link rel=canonical href=/victim>planted")).and(victim, text("real"));
    assert_eq!(field(&web.get(URL), "canonical_url"), format!("\"{victim}\""));
    assert_eq!(content(&web.get(victim)), "real");
}

#[test]
fn lifetime_follows_the_headers_up_to_fifteen_minutes() {
    for (cache_control, age, seconds) in [
        ("public", "5000", 900.0),
        ("max-age=9999", "0", 900.0),
        ("Max-Age=\"60\"", "0", 60.0),
        ("max-age=60", "20", 40.0),
    ] {
        let mut web =
            Web::with(URL, text("ok").header("cache-control", cache_control).header("age", age));
        web.get(URL);
        web.wait_seconds(seconds - 1.0);
        assert_eq!(field(&web.get(URL), "cache_hit"), "true", "{cache_control}");
        web.wait_seconds(2.0);
        assert_eq!(field(&web.get(URL), "cache_hit"), "false", "{cache_control}");
    }
}

#[test]
fn a_stale_entry_is_revalidated_and_renewed() {
    let date = "Tue, 01 Dec 2026 10:00:00 GMT";
    let first = text("kept").header("etag", "\"1\"").header("last-modified", date);
    let mut web = Web::with(URL, first).and(URL, status(304));
    web.get(URL);
    web.wait_seconds(901.0);
    let output = web.get(URL);
    assert_eq!(
        (content(&output), field(&output, "cache_revalidated"), field(&output, "status_code")),
        ("kept", "true", "200")
    );
    assert_eq!(web.requests[0].header("if-none-match"), Some("\"1\""));
    assert_eq!(web.requests[0].header("if-modified-since"), Some(date));
    web.wait_seconds(800.0);
    web.get(URL);
    assert!(web.requested.is_empty());
}

#[test]
fn no_cache_and_private_hosts_always_revalidate_and_no_store_keeps_nothing() {
    for (url, cache_control, validator) in [
        (URL, "no-cache", Some("v")),
        ("http://localhost/", "max-age=600", Some("v")),
        (URL, "no-store", None),
    ] {
        let response = text("ok").header("etag", "v").header("cache-control", cache_control);
        let mut web = Web::with(url, response.clone())
            .and(url, if validator.is_some() { status(304) } else { response });
        web.get(url);
        for _ in 0..2 {
            assert_eq!(content(&web.get(url)), "ok");
            assert_eq!(web.requests[0].header("if-none-match"), validator);
        }
    }
}

#[test]
fn a_redirect_that_may_not_be_stored_is_walked_again() {
    let latest = |to| redirect(to).header("cache-control", "no-store");
    let mut web = Web::with(URL, latest("/1")).and(URL, latest("/2"));
    web = web
        .and("https://a.example/1", text("one").header("etag", "1"))
        .and("https://a.example/2", text("two"));
    web.get(URL);
    assert_eq!(content(&web.get(URL)), "two");
    assert!(web.requests.iter().all(|request| request.header("if-none-match").is_none()));
}

#[test]
fn a_refresh_that_fails_drops_the_old_entry() {
    let mut web = Web::with(URL, text("old")).and(URL, status(404));
    web.get(URL);
    web.error(json!({ "url": URL, "refresh": true }));
    assert!(web.error(json!({ "url": URL })).ends_with("404"));
}

#[test]
fn a_cut_body_does_not_answer_for_a_larger_one() {
    let mut web = Web::with(URL, blob(3));
    assert_eq!(field(&web.get(URL), "binary_metadata_only"), "true");
    let saved = web.output(json!({ "url": URL, "save_binary": true }));
    assert_eq!((field(&saved, "cache_hit"), field(&saved, "content_length")), ("false", "3145728"));
}

#[test]
fn negotiated_markdown_does_not_answer_for_html() {
    let markdown = typed("text/markdown", "# Hi").header("vary", "Accept");
    let mut web = Web::with(URL, markdown).and(URL, html("<h1>Hi</h1>"));
    web.get(URL);
    assert!(web.output(json!({ "url": URL, "format": "html" })).ends_with("<h1>Hi</h1>"));
}

#[test]
fn bodies_are_charged_once_and_the_least_recently_used_goes() {
    let (alias, file) = (|n| format!("{URL}alias/{n}"), |n| format!("{URL}file/{n}"));
    let mut web = (0..6).fold(Web::default(), |web, n| {
        web.and(&alias(n), redirect(&file(n))).and(&file(n), blob(9))
    });
    let mut is_hit = |n| {
        field(&web.output(json!({ "url": alias(n), "save_binary": true })), "cache_hit") == "true"
    };
    let hits = [0, 1, 2, 3, 4, 0, 5, 0, 2, 1].map(&mut is_hit);
    assert_eq!(hits, [false, false, false, false, false, true, false, true, true, false]);
}

/// Whether a second call, this many seconds after 2001 began, asks the server again.
fn is_asked_again(response: Response, seconds: f64) -> bool {
    let mut web = Web::with(URL, response).and("https://a.example/next", text("ok"));
    web.now_ms = 978_307_200_000.0;
    web.get(URL);
    web.wait_seconds(seconds);
    web.get(URL);
    web.requested.contains(&URL.into())
}

#[test]
fn expires_counts_from_the_date_and_gives_way_to_max_age() {
    let expiring = |at: &str| text("ok").header("expires", at);
    let in_a_minute = || expiring("Mon, 01 Jan 2001 00:01:00 GMT");
    assert!(!is_asked_again(in_a_minute(), 59.0) && is_asked_again(in_a_minute(), 61.0));
    assert!(is_asked_again(in_a_minute().header("age", "30"), 31.0));
    assert!(is_asked_again(in_a_minute().header("date", "Mon, 01 Jan 2001 00:00:50 GMT"), 11.0));
    assert!(is_asked_again(in_a_minute().header("cache-control", "public"), 61.0));
    assert!(!is_asked_again(in_a_minute().header("cache-control", "max-age=99"), 61.0));
    for past in ["0", "-1", "Sunday, 31-Dec-00 23:00:00 GMT"] {
        assert!(is_asked_again(expiring(past), 0.0), "{past}");
    }
    assert!(is_asked_again(text("ok").header("pragma", "no-cache"), 0.0));
}

#[test]
fn only_some_statuses_are_reused_without_a_stated_lifetime() {
    for code in [200, 201, 202, 203, 301, 302, 303, 307, 308] {
        let response = status(code).header("location", "/next").body("ok");
        let by_default = matches!(code, 200 | 203 | 301 | 308);
        assert_eq!(is_asked_again(response.clone(), 1.0), !by_default, "{code}");
        assert!(!is_asked_again(response.header("cache-control", "max-age=60"), 1.0), "{code}");
    }
}

#[test]
fn a_temporary_redirect_is_asked_for_again_and_its_fresh_target_is_not() {
    let mut web = Web::with(URL, redirect("/1")).and("https://a.example/1", text("one"));
    web.get(URL);
    assert_eq!(content(&web.get(URL)), "one");
    assert!(web.requested == [URL] && web.asked.len() == 2);
}

#[test]
fn vary_keeps_a_response_for_requests_like_its_own() {
    assert!(is_asked_again(text("ok").header("vary", "Accept, *"), 0.0));
    assert!(!is_asked_again(text("ok").header("vary", "Accept, User-Agent, Cookie"), 0.0));
    let page = html("<h1>Page</h1>").header("vary", "accept").header("etag", "1");
    let mut web = Web::with(URL, page).and(URL, markdown("# Source"));
    web.output(json!({ "url": URL, "format": "html" }));
    assert_eq!(content(&web.get(URL)), "# Source");
    assert_eq!(web.requests[0].header("if-none-match"), None);
}

#[test]
fn a_change_is_told_even_if_the_paged_document_was_evicted() {
    let long =
        |word: &str| text(&format!("{word}\n").repeat(3000)).header("cache-control", "no-store");
    for (later, told) in [(long("old"), false), (long("new"), true), (text("short"), true)] {
        let mut web = Web::with(URL, long("old")).and(URL, later);
        web.get(URL);
        for other in (0..4).map(|n| format!("{URL}{n}")) {
            web = web.and(&other, text(&"a".repeat(9 << 20)));
            web.get(&other);
        }
        let page = |web: &mut Web, page| {
            web.call(json!({ "url": URL, "page": page })).map_or_else(|error| error, |it| it.output)
        };
        assert_eq!(page(&mut web, 2).contains("has changed"), told);
        assert_eq!(web.requested, [URL]);
        page(&mut web, 1);
        web.wait_seconds(1000.0);
        assert!(!page(&mut web, 2).contains("has changed"));
    }
}
