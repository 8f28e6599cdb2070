//! A 404 that names the pages that its URL may have been meant for.

use super::*;

fn not_found() -> Response {
    status(404).header("content-type", "text/html").body("<title>404</title><p>Not found</p>")
}

/// A site that forbids reuse, at which these paths are missing.
fn listed_site(missing: &[&str]) -> Web {
    let paths = ["/v2/use/signals/", "/v2/old/signals/", "/v2/use/installation/", "/v2/use/tides/"];
    let unstored = |response: Response| response.header("cache-control", "no-store");
    let files = [("", unstored(page("Manual", ""))), ("sitemap.xml", unstored(sitemap(paths)))];
    site(files.into_iter().chain(missing.iter().map(|path| (*path, not_found()))))
}

fn error_for(web: &mut Web, path: &str) -> String {
    web.error(json!({ "url": format!("{FOLDER}{path}"), "prefer_llms_txt": "never" }))
}

#[test]
fn the_likeliest_pages_are_named_and_it_stays_an_error() {
    for (wrong, right) in [
        ("use/topics/signals.md", "use/signals/"),
        ("old/Signals.html", "old/signals/"),
        ("install", "use/installation/"),
        ("use/instalation/", "use/installation/"),
    ] {
        let error = error_for(&mut listed_site(&[wrong]), wrong);
        assert_has(
            &error,
            &["status code: 404", &format!("best first:\n{FOLDER}{right}")],
            &["tides"],
        );
    }
    assert_has(&error_for(&mut listed_site(&["pricing"]), "pricing"), &["404"], &["best first"]);
}

#[test]
fn a_second_wrong_url_costs_no_request_for_lists_but_is_asked_for() {
    let mut web = listed_site(&["signals", "tide"]);
    error_for(&mut web, "signals");
    assert_has(&error_for(&mut web, "tide"), &["use/tides/"], &[]);
    assert!(web.requested.iter().all(|url| url.ends_with("/tide")));
    assert!(web.asked.contains(&format!("{FOLDER}sitemap.xml")));
}

#[test]
fn it_takes_6_more_requests_and_3_seconds_at_most() {
    let wrong = format!("{FOLDER}nothing");
    let mut web = large_site(|_| answer()).and(&wrong, not_found());
    error_for(&mut web, "nothing");
    assert_eq!(web.requested.len(), 1 + 6);
    let mut web = site([("nothing", not_found()), ("", answer().after_seconds(100.0))]);
    assert_has(&error_for(&mut web, "nothing"), &["404"], &[]);
    assert!(web.now_ms < 3000.0);
}

#[test]
fn an_api_s_404_and_a_list_that_a_rule_refuses_are_left_alone() {
    let missing = status(404).header("content-type", "application/json").body("{}");
    let mut web = listed_site(&[]).and(&format!("{FOLDER}signals"), missing);
    error_for(&mut web, "signals");
    assert!(web.requested.iter().all(|url| url.ends_with("/signals")));
    let mut web = listed_site(&["signals"]);
    web.refusals.insert("https://a.example/v2/sitemap.xml", Refusal::ByRule);
    assert_has(&error_for(&mut web, "signals"), &["404"], &["best first"]);
}
