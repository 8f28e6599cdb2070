use crate::browser::{Browser, get, navigation, request};
use crate::web::*;
use serde_json::{Value, json};
use smartfetch_core::runtime::effect::Method;
use smartfetch_core::runtime::page_effect::PageRequest;

const URL: &str = "https://a.example/app";
const SHELL: &str = "<div id=root></div><script src=a.js></script>";

fn shell(browser: Browser) -> Web {
    Web::with(URL, html(SHELL)).using(browser)
}

/// A shell whose page makes these requests, each of which a server would answer.
fn requesting(requests: impl IntoIterator<Item = PageRequest> + Clone) -> Web {
    let web = shell(Browser::drawing().requesting(requests.clone()));
    requests.into_iter().fold(web, |web, request| web.and(&request.url, text("data")))
}

fn with_header(mut request: PageRequest, name: &str, value: &str) -> PageRequest {
    request.headers.push((name.into(), value.into()));
    request
}

/// What was requested after the plain page and the browser's own load of it.
fn sent(web: &Web) -> &[String] {
    &web.requested[2..]
}

#[test]
fn a_shell_is_rendered_and_a_page_with_content_only_on_request() {
    let output = shell(Browser::drawing()).get(URL);
    assert_has(&output, &["rendered: true", "# Drawn"], &["was not read", "[webfetch"]);
    assert_eq!(field(&output, "source_content_type"), "\"text/html\"");

    let mut web = Web::with(URL, html(&filler(9))).using(Browser::drawing());
    assert_has(&web.get(URL), &[], &["rendered", "Drawn"]);
    assert_has(&web.output(json!({ "url": URL, "render": "always" })), &["# Drawn"], &[]);
    assert_has(&web.get(URL), &[], &["Drawn"]);
    assert_eq!(web.browser().opened, [URL]);
}

#[test]
fn no_browser_starts_for_never_for_the_source_for_a_file_or_for_a_bot_check() {
    let always = json!({ "url": URL, "render": "always" });
    for (response, arguments, wanted) in [
        (html(SHELL), json!({ "url": URL, "render": "never" }), "was not read"),
        (html(SHELL), json!({ "url": URL, "format": "html", "extract_main": false }), SHELL),
        (text("Plain"), always.clone(), "not an HTML page"),
        (html("<title>Just a moment...</title>"), always, "does not try to pass bot checks"),
    ] {
        let mut web = Web::with(URL, response).using(Browser::drawing());
        assert_has(&web.output(arguments), &[wanted], &["rendered: true"]);
        assert_eq!(web.browser().opened, [""; 0]);
    }
}

#[test]
fn an_empty_page_is_rendered_only_if_it_has_a_script() {
    for (page, is_rendered) in
        [("", false), ("<div id=root>Loading…</div>", false), ("<Script src=a.js></Script>", true)]
    {
        let mut web = Web::with(URL, html(page)).using(Browser::drawing());
        assert_eq!(web.get(URL).contains("Drawn"), is_rendered, "{page}");
        assert_eq!(web.browser().opened.len(), usize::from(is_rendered), "{page}");
    }
}

#[test]
fn a_markdown_twin_comes_before_the_browser_unless_that_is_asked_for() {
    let page = format!("<link rel=alternate type=text/markdown href=/app.md>{SHELL}");
    let mut web = Web::with(URL, html(&page))
        .and("https://a.example/app.md", markdown("# Twin"))
        .using(Browser::drawing());
    assert_has(&web.output(json!({ "url": URL, "render": "always" })), &["# Drawn"], &[]);
    assert_has(&web.get(URL), &["# Twin"], &["Drawn"]);
}

#[test]
fn without_a_browser_the_result_says_how_to_get_one() {
    let with = |browser: Value| json!({ "webfetch": { "browser": browser } });
    for (mut web, advice) in [
        (Web::with(URL, html(SHELL)), "Install Chrome"),
        (Web::with(URL, html(SHELL)).options(with("/no/such".into())), "names no program"),
        (shell(Browser::drawing()).options(with(false.into())), "webfetch.browser is false"),
    ] {
        assert_has(&web.get(URL), &["was not read", "javascript_required", advice], &["Drawn"]);
    }
}

#[test]
fn a_failure_gives_the_plain_page_and_the_cause() {
    let mut crashing = Browser::drawing();
    crashing.crashes = true;
    for (mut web, cause) in [
        (shell(crashing), "the page crashed"),
        (shell(Browser::drawing()).and(URL, status(503)), "status 503"),
    ] {
        assert_has(&web.get(URL), &["was not read", "Rendering failed", cause], &["rendered:"]);
    }
}

#[test]
fn a_rule_refuses_one_url_and_the_user_an_origin_and_neither_ends_the_call() {
    let urls = ["a.example/1", "b.example/1", "b.example/2", "c.example/1", "c.example/2"];
    let urls = urls.map(|url| format!("https://{url}"));
    for (refusal, allowed) in [(Refusal::ByRule, &[0, 1, 2, 4][..]), (Refusal::ByUser, &[0, 1, 2])]
    {
        let mut web = requesting(urls.iter().map(|url| get(url)));
        web.refusals.insert("https://c.example/1", refusal);
        // Time at a prompt is not the page's.
        web.prompt_ms = 60_000.0;
        let wanted = ["# Drawn", "https://c.example (permission was denied)"];
        assert_has(&web.get(URL), &wanted, &["still loading"]);
        let allowed: Vec<_> = allowed.iter().map(|&place| urls[place].clone()).collect();
        assert_eq!((&web.asked[1..], sent(&web)), (&allowed[..], &allowed[..]));
    }
}

#[test]
fn a_public_page_reaches_no_private_address() {
    let urls = [
        "http://127.0.0.1:8080/",
        "http://localhost/",
        "http://169.254.169.254/",
        "http://inner.example/",
        "https://inner.example/",
        "http://a.example/rebound",
    ];
    let mut web = requesting(urls.map(get));
    web.names.extend([("inner.example", "10.0.0.1"), ("a.example", "203.0.113.1 127.0.0.1")]);
    assert_has(&web.get(URL), &["# Drawn", "may not lead to a private address"], &[]);
    assert_eq!(sent(&web), [""; 0]);
}

#[test]
fn a_private_page_reaches_its_neighbours_but_no_metadata_service() {
    let (page, api) = ("http://localhost:3000/", "http://127.0.0.1:8080/");
    let browser = Browser::drawing().requesting([get(api), get("http://169.254.169.254/")]);
    let mut web = Web::with(page, html(SHELL)).and(api, text("data")).using(browser);
    web.get(page);
    assert_eq!(sent(&web), [api]);
}

#[test]
fn the_users_url_patterns_hold_within_an_origin() {
    let mut web = requesting([get("https://a.example/admin/1"), get("https://a.example/data")])
        .options(json!({ "webfetch": { "deny_urls": "a.example/admin" } }));
    assert_has(&web.get(URL), &["deny_urls"], &[]);
    assert_eq!(sent(&web), ["https://a.example/data"]);
}

#[test]
fn only_reads_leave_and_posts_to_the_pages_own_site() {
    let post = |url| request("Fetch", "POST", url);
    let mut web = requesting([
        request("XHR", "HEAD", "https://b.example/"),
        post("https://a.example/graphql"),
        post("https://api.a.example/"),
        post("https://b.example/"),
        post("https://nota.example/"),
        post("https://a.example:8443/"),
        PageRequest { body: Some(vec![0xff].into()), ..post("https://a.example/binary") },
        request("Fetch", "PUT", "https://a.example/1"),
        request("Fetch", "DELETE", "https://a.example/1"),
        request("Fetch", "OPTIONS", "https://a.example/1"),
        request("EventSource", "GET", "https://a.example/events"),
        PageRequest { is_top_frame: false, ..navigation("https://b.example/frame") },
    ]);
    web.get(URL);
    let mut sent: Vec<_> = sent(&web).iter().map(String::as_str).zip(&web.methods[2..]).collect();
    sent.sort_by_key(|(url, _)| *url);
    let wanted = [
        ("https://a.example/graphql", &Method::Post),
        ("https://api.a.example/", &Method::Post),
        ("https://b.example/", &Method::Head),
    ];
    assert_eq!(sent, wanted);
}

#[test]
fn what_holds_no_text_is_refused_without_a_word_and_a_preflight_is_answered_here() {
    let kinds = ["Image", "Font", "Media", "Ping", "Manifest", "Prefetch", "CSPViolationReport"];
    let preflight = request("Preflight", "OPTIONS", "https://b.example/api");
    let preflight = with_header(preflight, "origin", "https://a.example");
    let others = [
        with_header(request("Other", "GET", "https://b.example/icon"), "accept", "image/*"),
        with_header(preflight, "access-control-request-method", "GET"),
    ];
    let media = kinds.map(|kind| request(kind, "GET", &format!("https://b.example/{kind}")));
    let mut web = requesting(media.into_iter().chain(others));
    assert_has(&web.get(URL), &["# Drawn"], &["failed"]);
    assert_eq!((&web.asked[..], sent(&web).len()), (&[URL.to_owned()][..], 0));
    assert_eq!(web.browser().response("OPTIONS https://b.example/api").unwrap().status, 204);
}

#[test]
fn configured_headers_go_only_to_the_pages_own_origin_and_never_on_a_post() {
    for origin in ["https://a.example", "http://localhost:3000"] {
        let [page, own, action] = ["app", "user", "approve"].map(|path| format!("{origin}/{path}"));
        let api = "https://api.example/user";
        let browser = Browser::default()
            .showing(0.0, &format!("<p>Your token is page-secret. {}", filler(9)))
            .requesting([
                with_header(get(&own), "x-app", "1"),
                get(api),
                request("XHR", "POST", &action),
            ]);
        let headers = json!({
            origin: { "x-key": "page-secret" },
            "https://api.example": { "x-key": "api-secret" },
        });
        let mut web = Web::with(&page, html(SHELL))
            .and(&own, text("page-secret"))
            .and(api, text("data"))
            .and(&action, status(401))
            .using(browser)
            .options(json!({ "webfetch": { "headers": headers } }));
        web.names.insert("api.example", "203.0.113.1");
        let output = web.output(json!({ "url": page, "format": "text" }));
        let failure = r#"POST "/approve" (status 401; no POST gets the configured headers)"#;
        assert_has(&output, &["Your token is **********", failure], &["-secret"]);
        let header = |url: &str, name| {
            web.requests[web.requested.iter().position(|it| it == url).unwrap()].header(name)
        };
        assert_eq!(
            (header(&own, "x-key"), header(&own, "x-app")),
            (Some("page-secret"), Some("1"))
        );
        assert_eq!((header(api, "x-key"), header(&action, "x-key")), (None, None));
    }
}

#[test]
fn a_click_of_ours_leads_to_no_post_and_no_navigation() {
    let [early, panel, action, next] =
        ["early", "panel", "action", "next"].map(|path| format!("{URL}/{path}"));
    let browser = Browser::drawing()
        .requesting([request("Fetch", "POST", &early)])
        .requesting_on_click([get(&panel), request("Fetch", "POST", &action), navigation(&next)]);
    let mut web = shell(browser).and(&early, text("data")).and(&panel, text("data"));
    assert_has(&web.get(URL), &["# Drawn", "opening a tab or a section may have caused it"], &[]);
    assert_eq!(sent(&web), [early, panel]);
}

#[test]
fn a_request_that_is_too_large_to_describe_fails_by_itself() {
    let large =
        PageRequest { is_too_large: true, ..request("Other", "POST", "https://a.example/log") };
    let mut web = requesting([large]);
    assert_has(&web.get(URL), &["# Drawn", "too large to send"], &[]);
    assert_eq!(sent(&web), [""; 0]);
}

#[test]
fn requests_and_bytes_are_limited() {
    let mut web = requesting((0..510).map(|n| get(&format!("https://a.example/{n}"))));
    assert_has(&web.get(URL), &["# Drawn", "limit of 500 requests"], &[]);
    assert_eq!(sent(&web).len(), 499);

    for (count, mebibytes, limit) in [(1, 17, "16 MiB for one response"), (4, 15, "48 MiB")] {
        let urls: Vec<_> = (0..count).map(|n| format!("https://a.example/{n}")).collect();
        let web = shell(Browser::drawing().requesting(urls.iter().map(|url| get(url))));
        let body = typed("text/javascript", vec![b' '; mebibytes << 20]);
        let mut web = urls.iter().fold(web, |web, url| web.and(url, body.clone()));
        assert_has(&web.get(URL), &["# Drawn", limit], &[]);
        assert!(web.bytes_read <= 52 << 20);
    }
}

#[test]
fn a_navigation_follows_the_redirect_policy() {
    let (near, far) = ("https://a.example/next", "https://b.example/next");
    let leaving = |browser: Browser, to| {
        shell(browser.requesting([navigation(to)])).and(to, html(SHELL).header("x", "y"))
    };
    let mut web = leaving(Browser::drawing(), near);
    assert_eq!(field(&web.get(URL), "final_url"), format!("{near:?}"));
    assert_eq!(web.asked, [URL, near]);
    let headers = &web.browser().response(&format!("GET {near}")).unwrap().headers;
    assert!(headers.iter().any(|(_, value)| value.starts_with("sandbox ")));

    let mut web = leaving(Browser::default(), far);
    assert_eq!(field(&web.get(URL), "redirect_url"), format!("{far:?}"));
    assert_eq!(sent(&web), [""; 0]);
    let output = leaving(Browser::drawing(), far).get(URL);
    assert_has(&output, &["# Drawn", "tried to leave for https://b.example"], &[]);

    let mut web =
        leaving(Browser::drawing(), far).options(json!({ "webfetch": { "redirects": "ask" } }));
    assert_eq!(field(&web.get(URL), "final_url"), format!("{far:?}"));
}

#[test]
fn a_navigation_to_a_file_gives_its_url() {
    let file = "https://a.example/manual.pdf";
    let mut web = shell(Browser::default().requesting([navigation(file)]))
        .and(file, typed("application/pdf", "%PDF-1.7"));
    assert_eq!(field(&web.get(URL), "redirect_url"), format!("{file:?}"));
    assert!(web.browser().response(&format!("GET {file}")).is_none());
}

#[test]
fn a_page_is_read_once_it_has_settled() {
    let (late, data) = (format!("<p>Late. {}", filler(3)), "https://a.example/data");
    let polling = (1..300).fold(Browser::drawing(), |browser, n| {
        browser.requesting_at(f64::from(n) * 100.0, get(&format!("{data}?t={n}")))
    });
    let waiting = || Browser::drawing().requesting([get(data)]);
    let mut spinning = Browser::drawing();
    spinning.spins = true;
    let busy = |mut browser: Browser, until_ms| {
        browser.busy_until_ms = until_ms;
        browser
    };
    let mut starting = Browser::default().showing(4000.0, &late);
    starting.starting_until_ms = 3900.0;
    let asking = |mut browser: Browser| {
        browser.has_dialog = true;
        browser
    };
    for (browser, seconds, wanted, after_ms) in [
        (Browser::drawing(), 0.0, "Drawn", 350.0),
        (Browser::default().showing(1900.0, &late), 0.0, "Late", 2200.0),
        (polling, 0.0, "Drawn", 600.0),
        (waiting().showing(3100.0, &late), 3.0, "Late", 3400.0),
        (waiting(), 600.0, "still loading", 5100.0),
        (busy(Browser::default().showing(5000.0, &late), 4000.0), 0.0, "Late", 5300.0),
        (busy(Browser::drawing().showing(2100.0, &late), 2000.0), 0.0, "Late", 2400.0),
        (busy(Browser::drawing(), f64::MAX), 0.0, "still loading", 3300.0),
        (asking(Browser::default().showing(5000.0, &late)), 0.0, "Late", 5300.0),
        (asking(Browser::default()), 0.0, "only a dialog", 6050.0),
        (starting, 0.0, "Late", 4300.0),
        (spinning, 0.0, "still loading", 15_000.0),
    ] {
        let mut web = shell(browser).and(data, text("data").after_seconds(seconds));
        assert_has(&web.get(URL), &[wanted, "rendered: true"], &[]);
        assert_eq!(web.browser().captured_after_ms, after_ms, "{wanted}");
    }
}

#[test]
fn a_rendering_is_cached_apart_and_needs_its_permissions_again() {
    let api = "https://b.example/data";
    let mut web = requesting([get(api)]);
    web.get(URL);
    let section = web.output(json!({ "url": URL, "section": "Drawn" }));
    assert_has(&section, &["cache_hit: true", "rendered: true", "Lorem"], &[]);
    assert_eq!((web.requested.len(), &web.asked[..]), (0, &[URL.into(), api.to_owned()][..]));
    assert_has(&web.output(json!({ "url": URL, "render": "never" })), &[], &["Drawn"]);
    assert_eq!(web.browser().opened.len(), 1);

    web.output(json!({ "url": URL, "refresh": true }));
    web.wait_seconds(1000.0);
    web.get(URL);
    web.refusals.insert(api, Refusal::ByRule);
    assert_has(&web.get(URL), &["permission was denied"], &["cache_hit: true"]);
    assert_eq!(web.browser().opened.len(), 4);
}

#[test]
fn a_fragment_is_a_route_for_the_page_to_follow() {
    let (mut web, routes) = (shell(Browser::drawing()), [format!("{URL}#/a"), format!("{URL}#!b")]);
    for route in &routes {
        assert_has(&web.get(route), &["# Drawn"], &["was not found"]);
    }
    assert_eq!(web.browser().opened, routes);
}

#[test]
fn a_route_is_rendered_also_where_the_home_page_has_content() {
    let home = format!("<main><h1>Home</h1><p>{}</main><script src=a.js></script>", filler(9));
    for (fragment, wanted) in
        [("#/users", "# Drawn"), ("#!/users", "# Drawn"), ("#/", "# Home"), ("#home", "# Home")]
    {
        let mut web = Web::with(URL, html(&home)).using(Browser::drawing());
        assert_has(&web.get(&format!("{URL}{fragment}")), &[wanted], &[]);
    }
}
