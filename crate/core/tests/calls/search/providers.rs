//! Each search provider, against the requests and replies that its own SDK or source defines.

use crate::web::*;
use serde_json::{Value, json};

const EXA: &str = "https://mcp.exa.ai/mcp";
const PARALLEL: &str = "https://search.parallel.ai/mcp";
const SEARXNG: &str = "http://127.0.0.1:8888/x/search?q=tides&format=json";
const TAVILY: &str = "https://api.tavily.com/search";
const BRAVE: &str = "https://api.search.brave.com/res/v1/web/search?q=tides&count=8&\
result_filter=web&text_decorations=false&spellcheck=false";
const KAGI: &str = "https://kagi.com/api/v1/search";

const PAGE: &str = "https://a.example/tides";

fn json_reply(code: u16, body: Value) -> Response {
    status(code).header("content-type", "application/json").body(body.to_string())
}

fn tool_text(text: &str) -> Value {
    json!({ "result": { "content": [{ "type": "text", "text": text }] } })
}

fn options(provider: &str) -> Value {
    json!({ "websearch": { "providers": [provider], "endpoints": { "searxng": "http://127.0.0.1:8888/x/" } } })
}

fn keyless(provider: &str, web: Web) -> Web {
    web.options(options(provider))
}

fn with_keys(provider: &str, web: Web) -> Web {
    web.options_in(options(provider), |name| {
        name.ends_with("_API_KEY").then(|| format!("key-of-{name}"))
    })
}

fn search(web: &mut Web) -> Result<String, String> {
    web.search(json!({ "query": "tides" }))
}

fn tavily_results(urls: &[&str]) -> Response {
    json_reply(
        200,
        json!({ "results": Vec::from_iter(urls.iter().map(|url| json!({ "url": url }))) }),
    )
}

#[test]
fn a_result_looks_the_same_from_every_provider_and_a_key_goes_only_to_its_own() {
    let (title, snippet, time) = ("Ebb & flow", "Use Vec<T>.", "2026-01-31T08:00:00Z");
    let (escaped_title, escaped) = ("Ebb &amp; flow", "Use <strong>Vec</strong>&lt;T&gt;.");
    let exa = format!(
        "Title: {title}\nURL: {PAGE}\nPublished: {time}\nAuthor: N/A\nHighlights:\n{snippet}"
    );
    let parallel = json!({ "results": [{ "title": title, "url": PAGE, "publish_date": "2026-01-31", "excerpts": [snippet] }] });
    let searxng = json!({ "results": [{ "title": title, "url": PAGE, "publishedDate": time, "content": snippet }], "unresponsive_engines": [["bing", "timeout"]] });
    let tavily = json!({ "results": [{ "title": title, "url": PAGE, "published_date": "Sat, 31 Jan 2026 08:00:00 GMT", "content": snippet }] });
    let brave = json!({ "web": { "results": [{ "title": escaped_title, "url": PAGE, "page_age": time, "description": escaped }] } });
    let kagi = json!({ "data": { "search": [{ "title": title, "url": PAGE, "time": time, "snippet": snippet }] } });
    for (provider, url, reply, key) in [
        ("exa", EXA, tool_text(&exa), Some("x-api-key: key-of-EXA_API_KEY")),
        (
            "parallel",
            PARALLEL,
            tool_text(&parallel.to_string()),
            Some("authorization: Bearer key-of-PARALLEL_API_KEY"),
        ),
        ("searxng", SEARXNG, searxng, None),
        ("tavily", TAVILY, tavily, Some("authorization: Bearer key-of-TAVILY_API_KEY")),
        ("brave", BRAVE, brave, Some("x-subscription-token: key-of-BRAVE_SEARCH_API_KEY")),
        ("kagi", KAGI, kagi, Some("authorization: Bearer key-of-KAGI_API_KEY")),
    ] {
        let mut web = with_keys(provider, Web::with(url, json_reply(200, reply)));
        let expected =
            format!(":\n\nTitle: {title}\nURL: {PAGE}\nPublished: 2026-01-31\n{snippet}");
        let output = search(&mut web).unwrap();
        assert!(output.ends_with(&expected), "{output}");
        let headers =
            web.requests[0].headers.iter().map(|(name, value)| format!("{name}: {value}"));
        assert_eq!(
            Vec::from_iter(headers.filter(|line| line.contains("key-of"))),
            Vec::from_iter(key)
        );
    }
}

#[test]
fn filters_and_recency_reach_each_provider_in_its_own_terms() {
    let arguments = json!({
        "query": "tides", "recency": "week",
        "includeDomains": ["https://www.a.example/docs/", "b.example"],
        "excludeDomains": ["old.b.example", "b.example/spam"],
    });
    let sent = |provider| {
        let mut web = with_keys(provider, Web::default());
        web.now_ms = 10.0 * 86_400_000.0;
        web.search(arguments.clone()).unwrap_err();
        let url = url::Url::parse(&web.requested[0]).unwrap();
        web.posted.pop().unwrap_or_else(|| url.query_pairs().collect())
    };
    let with_sites = "tides (site:a.example/docs OR site:b.example)";
    assert_eq!(sent("searxng"), json!({ "q": with_sites, "format": "json", "time_range": "week" }));
    assert_eq!(
        sent("tavily"),
        json!({
            "query": "tides", "max_results": 20, "time_range": "week",
            "include_domains": ["a.example/docs", "b.example"], "exclude_domains": ["old.b.example"],
        })
    );
    assert_eq!(
        sent("kagi"),
        json!({
            "query": with_sites, "limit": 1024, "filters": { "after": "1970-01-04" },
            "lens": { "sites_included": ["a.example", "b.example"], "sites_excluded": ["old.b.example"] },
        })
    );
    let (brave, exa) = (sent("brave"), &sent("exa")["params"]["arguments"]);
    assert_eq!(brave["freshness"], "pw");
    assert_eq!(
        brave["goggles"],
        "$discard\n/docs$site=a.example\n$site=b.example\n$discard,site=old.b.example"
    );
    assert_eq!(exa["startPublishedDate"], "1970-01-04");
    assert_eq!(exa["excludeDomains"], json!(["old.b.example", "b.example/spam"]));
}

#[test]
fn recency_that_a_provider_lacks_is_said_not_to_be_applied() {
    let mut web = keyless("parallel", Web::with(PARALLEL, json_reply(200, tool_text("A page."))));
    let output = web.search(json!({ "query": "tides", "recency": "day" })).unwrap();
    assert_has(&output, &["`recency` was not applied", "A page."], &[]);
}

#[test]
fn a_domain_filter_keeps_its_path_in_whole_segments() {
    let urls = ["https://g.example/Spam/x", "https://g.example/spam", "https://g.example/spammer"];
    let mut web = keyless("tavily", Web::with(TAVILY, tavily_results(&urls)));
    let mut shown = |name: &str| {
        let output = web.search(json!({ "query": "tides", name: ["g.example/spam/*"] })).unwrap();
        urls.map(|url| output.lines().any(|line| line == format!("URL: {url}")))
    };
    assert_eq!(shown("includeDomains"), [true, true, false]);
    assert_eq!(shown("excludeDomains"), [false, false, true]);
}

#[test]
fn searxng_is_not_given_commands_by_accident() {
    let mut web = keyless("searxng", Web::default());
    web.search(json!({ "query": "css :has or !!" })).unwrap_err();
    assert_has(&web.requested[0], &["q=css+%22%3Ahas%22+or+%22%21%21%22&"], &[]);
}

#[test]
fn each_failure_names_its_cause_and_cure() {
    let no_engines = json!({ "results": [], "unresponsive_engines": [["google", "CAPTCHA"]] });
    let bad_token =
        json!({ "error": { "code": "SUBSCRIPTION_TOKEN_INVALID", "detail": "Invalid." } });
    let mut exa_limit = tool_text("You've hit Exa's free MCP rate limit.");
    exa_limit["result"]["isError"] = true.into();
    let capped = json!({ "error": { "code": "daily_cap", "message": "Capped.", "retry_after_seconds": 600 } });
    let detail = json!({ "detail": { "error": "Over the plan." } });
    let no_key = keyless as fn(&str, Web) -> Web;
    for (set_up, provider, url, response, wanted) in [
        (no_key, "searxng", SEARXNG, status(403), &["add json to search.formats"][..]),
        (no_key, "searxng", SEARXNG, status(429), &["limiter"]),
        (no_key, "searxng", SEARXNG, html("<p>Log in"), &["check its address"]),
        (no_key, "searxng", SEARXNG, redirect("/y"), &["final address"]),
        (
            no_key,
            "searxng",
            SEARXNG,
            json_reply(200, no_engines),
            &["engines failed", "google: CAPTCHA"],
        ),
        (no_key, "exa", EXA, status(429), &["set EXA_API_KEY"]),
        (no_key, "exa", EXA, json_reply(200, exa_limit), &["set EXA_API_KEY"]),
        (
            no_key,
            "tavily",
            TAVILY,
            json_reply(403, capped),
            &["for 10 min more", "set TAVILY_API_KEY"],
        ),
        (no_key, "brave", BRAVE, status(200), &["set BRAVE_SEARCH_API_KEY"]),
        (no_key, "kagi", KAGI, status(200), &["set KAGI_API_KEY"]),
        (
            with_keys,
            "tavily",
            TAVILY,
            json_reply(432, detail),
            &["credit is used up", "Over the plan."],
        ),
        (
            with_keys,
            "brave",
            BRAVE,
            json_reply(422, bad_token),
            &["refused the key", "BRAVE_SEARCH_API_KEY"],
        ),
        (with_keys, "kagi", KAGI, status(401), &["refused the key", "KAGI_API_KEY"]),
    ] {
        assert_has(
            &search(&mut set_up(provider, Web::with(url, response))).unwrap_err(),
            wanted,
            &[],
        );
    }
    let mut web = Web::default().options(json!({ "websearch": { "providers": "searxng" } }));
    assert_has(&search(&mut web).unwrap_err(), &["websearch.endpoints.searxng"], &[]);
}

#[test]
fn a_short_wait_is_waited_for_and_a_long_one_is_remembered() {
    let after = |seconds| status(429).header("retry-after", seconds);
    let site = |seconds| {
        keyless("tavily", Web::with(TAVILY, after(seconds)).and(TAVILY, tavily_results(&[PAGE])))
    };
    let mut web = site("2");
    assert_has(&search(&mut web).unwrap(), &[PAGE], &[]);
    assert_eq!(web.now_ms, 2000.0);

    let mut web = site("600");
    for requests in [1, 0] {
        assert_has(&search(&mut web).unwrap_err(), &["until 00:10:00 UTC", "TAVILY_API_KEY"], &[]);
        assert_eq!(web.requested.len(), requests);
    }
    web.wait_seconds(600.0);
    assert_has(&search(&mut web).unwrap(), &[PAGE], &[]);

    let mut web = keyless("tavily", Web::with(TAVILY, after("0")));
    search(&mut web).unwrap_err();
    assert_eq!(web.requested.len(), 3);
}

#[test]
fn braves_limit_of_one_a_second_is_waited_for() {
    let busy = (status(429).header("x-ratelimit-limit", "1, 0"))
        .header("x-ratelimit-remaining", "0, 0")
        .header("x-ratelimit-reset", "1, 99999");
    let nothing = json_reply(200, json!({ "type": "search", "query": { "original": "tides" } }));
    let mut web = with_keys("brave", Web::with(BRAVE, busy).and(BRAVE, nothing));
    assert_has(&search(&mut web).unwrap(), &["No results from Brave"], &[]);
    assert_eq!(web.now_ms, 1000.0);
}

#[test]
fn a_repeated_search_is_asked_for_but_comes_from_the_cache() {
    let mut web = keyless("tavily", Web::with(TAVILY, tavily_results(&[PAGE])));
    let first = search(&mut web);
    assert_eq!((search(&mut web), web.asked.len(), web.requested.len()), (first, 1, 0));
    for (name, value) in [("recency", "day"), ("livecrawl", "preferred"), ("numResults", "3")] {
        web.search(json!({ "query": "tides", name: value })).unwrap();
        assert_eq!(web.requested.len(), 1, "{name}");
    }
    web.wait_seconds(15.0 * 60.0);
    search(&mut web).unwrap();
    assert_eq!(web.requested.len(), 1);
}
