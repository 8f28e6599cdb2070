//! `websearch` with `read`, and with the host's own search.

use crate::web::*;
use serde_json::{Value, json};

const QUERY: &str = "when does the foghorn sound";
const ANSWER: &str = "The foghorn sounds twice a minute in mist.";

fn page(title: &str, more: &str) -> Response {
    html(&format!("<title>{title}</title><main><h1>{title}</h1><p>{}</p>{more}</main>", filler(9)))
}

fn answering() -> Response {
    page("Signals", &format!("<h2 id=fog>In fog</h2><p>{ANSWER}</p>"))
}

/// A web whose host finds these URLs.
fn finding(urls: &[&str]) -> Web {
    let result = |(place, url)| json!({ "url": url, "title": format!("Title {place}"), "snippet": format!("Snippet {place}"), "published": "2026-03-04T10:00:00.000Z" });
    let results: Vec<Value> = urls.iter().enumerate().map(result).collect();
    let mut web = Web::default();
    web.host_search = Some(json!({ "provider": "Harbour", "results": results }));
    web.host.caller.has_own_search = true;
    web
}

fn read(web: &mut Web) -> String {
    web.search(json!({ "query": QUERY, "read": true })).unwrap()
}

#[test]
fn the_best_five_are_read_and_the_rest_get_a_line_each() {
    let urls = [0, 1, 2, 3, 4, 5].map(|number| format!("https://s{number}.example/"));
    let mut web = finding(&urls.each_ref().map(String::as_str));
    for (place, url) in urls.iter().enumerate() {
        web =
            web.and(url, if place == 3 { answering() } else { page(&format!("Page {place}"), "") });
    }
    let output = read(&mut web);
    assert_eq!(web.requested, urls[..5]);
    let wanted = [
        "Results from Harbour. Read 5 pages",
        "https://s3.example/#fog",
        ANSWER,
        "\n- https://s5.example/ Title 5 (2026-03-04)",
        "\n- https://s0.example/ Title 0",
    ];
    assert_has(&output, &wanted, &["Snippet", "Lorem", "- https://s3.example/", "[webfetch:"]);
    assert_has(&web.get("https://s3.example/#fog"), &[ANSWER], &[]);
    assert_eq!(web.requested, [""; 0]);
}

#[test]
fn a_page_that_fails_is_denied_or_is_slow_keeps_its_snippet() {
    let [gone, denied, slow, shell, good] =
        ["gone", "denied", "slow", "shell", "good"].map(|name| format!("https://{name}.example/"));
    let mut web = finding(&[&gone, &denied, &slow, &shell, &good])
        .and(&gone, status(404))
        .and(&slow, answering().after_seconds(20.0))
        .and(&shell, html("<div id=root></div><script src=app.js></script>"))
        .and(&good, answering().after_seconds(5.0));
    web.refusals.insert("https://denied.example/", Refusal::ByRule);
    let output = read(&mut web);
    for (place, reason) in [
        "status 404",
        "permission was denied",
        "timed out while waiting for the server to respond",
        "it needs JavaScript",
    ]
    .iter()
    .enumerate()
    {
        let (_, after) = output
            .split_once(&format!("Not read ({reason}). This is the provider's snippet.]\n"))
            .expect(&output);
        assert_eq!(after.lines().nth(1), Some(&*format!("Snippet {place}")));
    }
    assert_has(&output, &["Read 1 page.", ANSWER], &["Snippet 4"]);
    assert_eq!((web.now_ms, web.requested.contains(&denied)), (6000.0, false));
}

#[test]
fn the_user_is_asked_once_and_a_no_leaves_the_snippets() {
    let urls = ["https://a.example/", "https://b.example/"];
    let mut web = finding(&urls).and(urls[0], answering()).and(urls[1], page("B", ""));
    web.prompt_ms = 60_000.0;
    assert_has(&read(&mut web), &[ANSWER], &[]);
    assert_eq!(
        (web.now_ms, &web.asked),
        (120_000.0, &[QUERY, urls[0], urls[1]].map(String::from).into())
    );
    web.refusals.insert(urls[1], Refusal::ByUser);
    assert_has(&read(&mut web), &["Read 0 pages", "Snippet 0", "Snippet 1"], &[ANSWER]);
    assert_eq!(web.asked, [QUERY]);
}

#[test]
fn a_result_never_reaches_a_private_address_or_a_denied_url() {
    let urls = [
        "http://localhost:8080/",
        "https://inside.example/",
        "http://unknown.example:81/",
        "https://a.example/denied",
        "https://hop.example/",
    ];
    let mut web = finding(&urls)
        .options(json!({ "webfetch": { "deny_urls": "a.example/denied", "redirects": "ask" } }))
        .and(urls[4], redirect("https://inside.example/"));
    for url in &urls[..4] {
        web = web.and(url, answering());
    }
    web.names.extend([("inside.example", "10.0.0.7"), ("unknown.example", "")]);
    // What the model read there by name is in the cache, and must stay out too.
    assert_has(&web.get(urls[1]), &[ANSWER], &[]);
    assert_has(&read(&mut web), &["Read 0 pages", "private address", "deny_urls"], &[ANSWER]);
    assert_eq!(web.requested, [urls[4]]);
}

#[test]
fn copies_of_a_page_count_once() {
    let urls = [
        "https://a.example/fog/",
        "http://www.a.example/fog?utm_source=x#top",
        "https://mirror.example/fog",
    ];
    let mut web = finding(&urls).and(urls[0], answering()).and(urls[2], answering());
    let output = read(&mut web);
    assert_eq!((output.matches(ANSWER).count(), web.requested.len()), (1, 2));
    assert_has(&output, &["Read 1 page.", "https://a.example/fog/#fog"], &["utm_source"]);
}

#[test]
fn a_name_that_no_page_has_is_said_to_be_absent() {
    let mut web = finding(&["https://a.example/"]).and("https://a.example/", answering());
    let output = web.search(json!({ "query": "foghorn max_toot_rate", "read": true })).unwrap();
    assert!(
        output.starts_with("[websearch: \"max_toot_rate\" does not occur in the 1 page read."),
        "{output}"
    );
}

#[test]
fn a_thread_is_read_through_its_api_and_cited_by_its_page() {
    let (url, api) =
        ("https://github.com/o/r/issues/7", "https://api.github.com/repos/o/r/issues/7");
    let issue = json!({ "title": "Fog", "number": 7, "state": "open", "body": ANSWER, "comments": 0, "user": { "login": "a" } });
    let mut web = finding(&[url]).and(api, typed("application/json", issue.to_string()));
    assert_has(&read(&mut web), &[ANSWER, url], &["api.github.com"]);
}

#[test]
fn a_result_with_passages_keeps_to_its_limit() {
    let urls: Vec<String> = (0..40).map(|number| format!("https://s{number}.example/")).collect();
    let long = format!("<h2>Fog</h2><p>{ANSWER}</p>").repeat(99);
    let mut web =
        finding(&Vec::from_iter(urls.iter().map(String::as_str))).and(&urls[0], page("A", &long));
    let call =
        json!({ "query": QUERY, "read": true, "numResults": 40, "contextMaxCharacters": 1500 });
    let output = web.search(call).unwrap();
    assert!(
        output.len() <= 1500 && output.contains(ANSWER) && output.ends_with("did not fit.]"),
        "{output}"
    );
}

#[test]
fn the_host_searches_unless_the_options_name_providers() {
    let mut web = finding(&["https://a.example/x", "https://b.example/"]);
    let call = json!({ "query": QUERY, "includeDomains": ["a.example"], "recency": "week", "method": "POST" });
    let wanted =
        ["Results from Harbour", "Published: 2026-03-04", "`recency` was not applied", "`method`"];
    assert_has(&web.search(call.clone()).unwrap(), &wanted, &["b.example"]);
    assert_eq!(
        (&web.posted, web.requested.len()),
        (&vec![json!(format!("{QUERY} site:a.example"))], 0)
    );
    assert_has(&web.search(call).unwrap(), &wanted, &[]);
    assert!(web.posted.is_empty(), "a repeated search comes from the cache");

    web.host_search = None;
    assert_has(
        &web.search(json!({ "query": "other" })).unwrap_err(),
        &["The host has no provider"],
        &[],
    );
    assert_eq!(web.requested, [""; 0]);
    let mut web = web.options(json!({ "websearch": { "providers": "exa" } }));
    assert!(web.search(json!({ "query": "other" })).is_err());
    assert_eq!(web.requested, ["https://mcp.exa.ai/mcp"]);
}
