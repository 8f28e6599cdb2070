use crate::web::*;
use serde_json::json;

#[test]
fn redirects_within_a_site_are_followed_after_their_own_ask() {
    for (from, to) in [
        ("https://a.example/old", "https://a.example/new"),
        ("https://a.example/", "https://www.a.example/"),
        ("https://www.a.example/", "https://a.example/"),
        ("http://localhost/", "https://localhost/"),
    ] {
        let mut web = Web::with(from, redirect(&format!("{to}#part"))).and(to, text("here"));
        let output = web.get(from);
        assert_eq!(content(&output), "here");
        assert_eq!(web.asked, [from, to]);
        assert!(output.contains(&format!("redirect_chain:\n  - \"302 {from} -> {to}\"\n")));
    }
}

#[test]
fn other_redirects_give_the_new_url() {
    for (location, shown) in [
        ("https://b.example/#part", "https://b.example/#part"),
        ("https://docs.a.example/", "https://docs.a.example/"),
        ("https://a.example:8443/", "https://a.example:8443/"),
        ("http://a.example/", "http://a.example/"),
        ("https://me:hunter2@a.example/x", "https://a.example/x"),
    ] {
        let mut web = Web::with("https://a.example/", redirect(location));
        let output = web.get("https://a.example/");
        assert_eq!(field(&output, "redirect_url"), format!("\"{shown}\""));
        assert!(content(&output).contains(shown) && output.contains("fetch that URL"));
        assert!(!output.contains("hunter2"));
        assert_eq!(web.requested, ["https://a.example/"]);
    }
    let output = Web::with("https://a.example/", redirect("file:///etc/passwd")).get("a.example");
    assert!(output.contains("It was refused: the scheme `file`"));
}

#[test]
fn ten_redirects_are_followed_and_no_more() {
    let url = |step: usize| format!("https://a.example/{step}");
    let chain =
        (0..11).fold(Web::default(), |web, step| web.and(&url(step), redirect(&url(step + 1))));
    let mut web = chain.and(&url(11), text("end"));
    assert_eq!(content(&web.get(&url(1))), "end");
    assert!(web.error(json!({ "url": url(0) })).starts_with("Too many redirects"));
}

#[test]
fn a_location_in_utf8_is_read_as_such() {
    let mut web = Web::with("https://a.example/", redirect("/caf\u{c3}\u{a9}"))
        .and("https://a.example/caf%C3%A9", text("ok"));
    assert_eq!(content(&web.get("https://a.example/")), "ok");
}

#[test]
fn http_tries_https_first() {
    let mut web = Web::with("https://a.example/?q=*", text("secure"));
    let output = web.get("http://a.example/?q=*");
    assert_eq!((content(&output), field(&output, "upgraded_to_https")), ("secure", "true"));
    assert_eq!(web.requested, ["https://a.example/?q=*"]);
}

#[test]
fn http_is_the_fallback_when_https_fails() {
    for secure in [
        failure("ECONNREFUSED"),
        redirect("https://b.example/"),
        status(404),
        text("").after_seconds(99.0),
    ] {
        let mut web =
            Web::with("https://a.example/", secure).and("http://a.example/", text("plain"));
        let output = web.get("http://a.example/");
        assert_eq!((content(&output), field(&output, "upgraded_to_https")), ("plain", "false"));
    }
}

#[test]
fn the_answer_over_https_stands_when_http_is_silent() {
    let error =
        Web::with("https://a.example/", status(404)).error(json!({ "url": "http://a.example/" }));
    assert_eq!(error, "Request failed with status code: 404");
}

#[test]
fn private_hosts_and_explicit_ports_are_not_upgraded() {
    for host in [
        "localhost",
        "app.localhost",
        "127.0.0.1",
        "10.1.2.3",
        "192.168.0.9",
        "[fd00::1]",
        "[::ffff:7f00:1]",
        "wiki",
        "a.example:8080",
        "a.example:80",
    ] {
        let mut web = Web::default();
        web.error(json!({ "url": format!("http://{host}/") }));
        assert!(matches!(&web.requested[..], [only] if only.starts_with("http://")), "{host}");
    }
}

#[test]
fn https_is_never_downgraded() {
    let mut web = Web::with("http://a.example/", text("plain"));
    assert!(web.error(json!({ "url": "https://a.example/" })).contains("connection refused"));
    assert_eq!(web.requested, ["https://a.example/"]);
}
