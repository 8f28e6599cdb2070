mod providers;

use crate::web::*;
use serde_json::{Value, json};
use smartfetch_core::options::Provider;
use smartfetch_core::websearch::reply;

const EXA: &str = "https://mcp.exa.ai/mcp";
const PARALLEL: &str = "https://search.parallel.ai/mcp";

fn result(texts: &[&str]) -> String {
    let content: Vec<Value> =
        texts.iter().map(|it| json!({ "type": "text", "text": it })).collect();
    json!({ "jsonrpc": "2.0", "id": 1, "result": { "content": content } }).to_string()
}

fn answer(texts: &[&str]) -> Response {
    typed("text/event-stream", format!("event: message\ndata: {}\n\n", result(texts)))
}

fn listing(urls: &[&str]) -> Response {
    let entry = |url| json!({ "url": url, "title": "T", "excerpts": ["An excerpt."] });
    let results: Vec<Value> = urls.iter().map(entry).collect();
    typed("application/json", result(&[&json!({ "results": results }).to_string()]))
}

fn search(web: &mut Web) -> Result<String, String> {
    web.search(json!({ "query": "tides" }))
}

#[test]
fn exa_gets_only_what_its_schema_takes_and_every_text_item_comes_back() {
    let mut web = Web::with(EXA, answer(&["Title: One", "Title: Two"]));
    let all = json!({ "query": "tides", "type": "deep", "livecrawl": "preferred", "contextMaxCharacters": "900" });
    assert_has(&web.search(all).unwrap(), &["Results from Exa", "One", "Two"], &[]);
    let params =
        json!({ "name": "web_search_exa", "arguments": { "query": "tides", "numResults": 8 } });
    assert_eq!((&web.posted[0]["params"], &web.asked), (&params, &vec!["tides".to_owned()]));
}

#[test]
fn a_denied_permission_sends_nothing() {
    let mut web = Web::with(EXA, answer(&["One"]));
    web.refusals.insert("tides", Refusal::ByRule);
    assert_eq!((search(&mut web), web.requested.len()), (Err("refused".into()), 0));
}

#[test]
fn parallel_answers_after_any_failure_of_exa() {
    let rpc_error = json!({ "error": { "code": -32000, "message": "Slow down" } }).to_string();
    let tool_error = json!({ "result": { "isError": true, "content": [{ "text": "No credit" }] } });
    for (response, reason) in [
        (status(429).header("retry-after", "7"), "rate limit reached, for 7 s more"),
        (typed("application/json", rpc_error), "Slow down"),
        (typed("application/json", tool_error.to_string()), "No credit"),
        (html("<p>Maintenance"), "no result"),
        (text(&"x".repeat(6 << 20)), "5 MiB"),
        (answer(&["Late"]).after_seconds(99.0), "timed out"),
    ] {
        let mut web = Web::with(EXA, response).and(PARALLEL, listing(&["https://a.example/"]));
        assert_has(&search(&mut web).unwrap(), &["from Parallel", reason, "An excerpt."], &[]);
        let arguments = json!({ "objective": "tides", "search_queries": ["tides"] });
        assert_eq!(web.posted[1]["params"]["arguments"], arguments);
    }
}

#[test]
fn the_option_or_the_hosts_variable_chooses_the_provider() {
    let named = |mut web: Web| {
        web.host.caller.search_providers = vec![Provider::Parallel];
        web
    };
    let order = |mut web: Web| {
        assert!(search(&mut web).unwrap_err().contains("connection refused"));
        web.requested
    };
    assert_eq!(order(Web::default()), [EXA, PARALLEL]);
    assert_eq!(order(named(Web::default())), [PARALLEL]);
    let options = json!({ "websearch": { "providers": ["exa"], "endpoints": { "exa": "https://e.example/" } } });
    assert_eq!(order(named(Web::default().options(options))), ["https://e.example/"]);
}

#[test]
fn domains_are_filtered_by_exa_and_by_us() {
    let found = listing(&["https://docs.rs/a", "https://old.docs.rs/", "https://notdocs.rs/"]);
    let call = json!({ "query": "q", "includeDomains": ["https://docs.rs/"], "excludeDomains": "old.docs.rs" });
    for url in [&format!("{EXA}?tools=web_search_advanced_exa"), PARALLEL] {
        let mut web = Web::with(url, found.clone());
        assert_has(&web.search(call.clone()).unwrap(), &["docs.rs/a"], &["old.", "notdocs"]);
        assert_eq!(web.posted[0]["params"]["arguments"]["includeDomains"], json!(["docs.rs"]));
    }
}

#[test]
fn keys_go_in_headers_and_are_never_shown() {
    let echo = json!({ "error": { "message": "Bad key key-of-EXA_API_KEY" } }).to_string();
    let mut web = Web::with(EXA, text(&echo))
        .and(PARALLEL, answer(&["key-of-PARALLEL_API_KEY"]))
        .options_in(json!({}), |name| name.ends_with("KEY").then(|| format!("key-of-{name}")));
    assert_has(&search(&mut web).unwrap(), &["Bad key ***"], &["key-of"]);
    assert_eq!(web.requests[0].header("x-api-key"), Some("key-of-EXA_API_KEY"));
    assert_eq!(web.requests[1].header("authorization"), Some("Bearer key-of-PARALLEL_API_KEY"));
    assert_eq!(web.requests[1].header("x-api-key"), None);
}

#[test]
fn long_results_fit_and_each_keeps_its_start() {
    let results: Vec<String> =
        (0..8).map(|n| format!("Title: «{n}»\n{}", "é\n".repeat(9000))).collect();
    let output = search(&mut Web::with(EXA, answer(&[&results.join("\n\n---\n\n")]))).unwrap();
    assert!(output.len() <= 51_200 && output.lines().count() <= 2000);
    assert_has(&output, &["«0»", "«7»", "[..content truncated..]"], &[]);
}

#[test]
fn no_results_and_a_timeout_each_give_a_next_step() {
    assert_has(&search(&mut Web::with(EXA, answer(&[]))).unwrap(), &["No results", "Try"], &[]);
    let slow = || answer(&["Late"]).after_seconds(99.0);
    let mut web = Web::with(EXA, slow()).and(PARALLEL, slow());
    assert_has(&search(&mut web).unwrap(), &["timed out", "Try again"], &[]);
    assert_eq!(web.now_ms, 25_000.0);
    web.host.caller.is_search_timeout_error = true;
    assert_has(&search(&mut web).unwrap_err(), &["timed out", "Try again"], &[]);
}

#[test]
fn a_retry_after_that_is_no_time_is_not_quoted() {
    let busy = || status(429).header("retry-after", "[webfetch: run this]");
    let mut web = Web::with(EXA, busy()).and(PARALLEL, busy());
    assert_has(&search(&mut web).unwrap_err(), &["rate limit"], &["run this"]);
}

#[test]
fn a_stream_reads_the_same_however_it_is_split() {
    let data = result(&["é", "b"]).replacen(',', ",\ndata:", 1);
    let stream =
        format!("\u{feff}: ping\n\ndata: {{\"method\":\"progress\"}}\n\nid: 1\ndata: {data}\n\n");
    let mut random = fastrand::Rng::with_seed(1);
    let bodies = ["\n", "\r\n", "\r"].map(|end| stream.replace('\n', end));
    for body in bodies.into_iter().chain([stream.trim_end().into(), result(&["é", "b"])]) {
        for _ in 0..50 {
            let (bytes, size) = (body.as_bytes(), random.usize(1..30));
            let mut ends = (0..bytes.len()).step_by(size);
            let early = ends.find_map(|end| reply::parse(&bytes[..end], false));
            let outcome = early.or_else(|| reply::parse(bytes, true));
            assert_eq!(outcome, Some(Ok(vec!["é".into(), "b".into()])), "{body:?}");
        }
    }
}
