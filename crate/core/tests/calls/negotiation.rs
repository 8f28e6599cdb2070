//! When a site's Markdown is used, and when its HTML is read instead.

use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/docs/page";
const OTHER: &str = "https://a.example/docs/other";
const SHELL: &str = "<div id=root></div><script src=app.js></script>";

fn own_markdown() -> Response {
    markdown(&format!("# T\n\nFrom Markdown. {}\n\n## Usage\n\nUse it.", filler(3)))
        .header("vary", "accept")
}

fn page() -> Response {
    let body =
        format!("<h1>T</h1><p>From HTML. {}<h2 id=_use>Usage</h2><p>Use the page.", filler(3));
    html(&body).header("vary", "accept")
}

/// For each request of the latest call, whether it asked for Markdown.
fn asked_for_markdown(web: &Web) -> Vec<bool> {
    web.requests
        .iter()
        .map(|request| request.header("accept").unwrap().contains("markdown"))
        .collect()
}

#[test]
fn an_authors_markdown_costs_one_request() {
    for url in [URL.to_owned(), format!("{URL}#usage")] {
        let mut web = Web::with(URL, own_markdown());
        assert_has(&web.get(&url), &["Use it."], &[]);
        assert_eq!(asked_for_markdown(&web), [true]);
    }
}

#[test]
fn poor_markdown_gives_way_to_the_page_for_the_whole_origin() {
    let stub =
        format!("---\ndescription: {}\n---\n\n> {}\n\n# T\n\n<ApiTable />", filler(2), filler(2));
    for first in [
        own_markdown().header("x-markdown-tokens", "90"),
        markdown(&stub),
        text("# T").header("vary", "accept"),
        status(404),
        status(406),
        status(500),
        redirect("https://raw.example/page.md"),
    ] {
        let mut web = Web::with(URL, first).and(URL, page()).and(OTHER, page());
        assert_has(&web.get(URL), &["From HTML."], &[]);
        assert_eq!(asked_for_markdown(&web), [true, false]);
        web.get(URL);
        assert_eq!(web.requested, [""; 0]);
        web.get(OTHER);
        assert_eq!(asked_for_markdown(&web), [false]);
    }
}

#[test]
fn a_missing_anchor_is_looked_for_in_the_page() {
    let site = || Web::with(URL, own_markdown()).and(URL, page()).and(OTHER, own_markdown());
    for arguments in
        [json!({ "url": format!("{URL}#_use") }), json!({ "url": URL, "section": "#_use" })]
    {
        assert_has(&site().output(arguments), &["Use the page."], &["From HTML."]);
    }
    let mut web = site();
    assert_has(&web.get(&format!("{URL}#nowhere")), &["was not found", "From Markdown."], &[]);
    web.get(OTHER);
    assert_eq!(asked_for_markdown(&web), [true]);
}

#[test]
fn a_redirect_to_a_twin_is_not_reused_for_the_page() {
    let twin = "https://a.example/docs/page.md";
    let moved = status(308).header("location", twin);
    let mut web = Web::with(URL, moved).and(URL, page()).and(twin, own_markdown());
    assert_has(&web.get(&format!("{URL}#_use")), &["Use the page."], &[]);
}

#[test]
fn a_shell_does_not_turn_off_the_markdown_of_other_pages() {
    let mut web = Web::with(URL, markdown("# T")).and(URL, html(SHELL)).and(OTHER, own_markdown());
    assert_has(&web.get(URL), &["javascript_required"], &[]);
    web.get(URL);
    assert_eq!(asked_for_markdown(&web), [false]);
    assert_has(&web.get(OTHER), &["From Markdown."], &[]);
}

#[test]
fn a_conversion_is_flagged_if_it_is_all_there_is() {
    let conversion = own_markdown().header("x-markdown-tokens", "90");
    let output = Web::with(URL, conversion).and(URL, status(503)).get(URL);
    assert_has(&output, &["automatic conversion", "From Markdown."], &[]);
}

#[test]
fn a_site_without_markdown_has_one_error_checked_and_no_more() {
    let mut web = Web::with(URL, status(404)).and(OTHER, status(404));
    web.error(json!({ "url": URL }));
    assert_eq!(asked_for_markdown(&web), [true, false]);
    web.error(json!({ "url": OTHER }));
    assert_eq!(asked_for_markdown(&web), [true]);
}

#[test]
fn the_whole_page_and_a_forum_topic_are_always_html() {
    let topic = "https://a.example/t/slug/7";
    for arguments in [json!({ "url": URL, "extract_main": false }), json!({ "url": topic })] {
        let mut web = Web::with(URL, own_markdown()).and(URL, page()).and(topic, page());
        web.get(URL);
        assert_has(&web.output(arguments), &["From HTML."], &[]);
        assert_eq!(asked_for_markdown(&web), [false]);
    }
}

#[test]
fn the_pages_own_error_is_reported_where_both_forms_fail() {
    let error = Web::with(URL, status(406)).and(URL, status(404)).error(json!({ "url": URL }));
    assert_has(&error, &["status code: 404"], &[]);
}
