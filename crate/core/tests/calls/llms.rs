use crate::web::*;
use serde_json::json;

const ROOT: &str = "https://docs.a.example/";
const INDEX: &str = "https://docs.a.example/llms.txt";
const FULL: &str = "https://docs.a.example/llms-full.txt";
const DEEP: &str = "https://docs.a.example/guide/retries";

const INDEX_TEXT: &str = "# A\n\n## Docs\n\n- [Install](/start/install.md)\n- [Retries](guide/retries.md): Trying again\n";
const FULL_TEXT: &str = "# Install\n\nUnpack it.\n\n# Trying again\nSource: https://docs.a.example/guide/retries\n\nBack off.\n\n# End\n\nBye.";

fn page() -> Response {
    html(&format!("<main><h1>The page</h1><p>{}</main>", filler(3)))
}

fn site() -> Web {
    Web::with(ROOT, page()).and(INDEX, text(INDEX_TEXT)).and(FULL, text(FULL_TEXT))
}

#[test]
fn the_root_of_a_docs_site_gives_its_index_or_searches_its_full_file() {
    let mut web = site();
    let output = web.get(ROOT);
    assert_eq!(
        (field(&output, "used_llms_txt"), field(&output, "source_kind")),
        ("true", "\"llms_txt\"")
    );
    assert_has(&output, &["(https://docs.a.example/guide/retries.md)"], &[]);
    assert_eq!(web.requested, [INDEX]);
    assert_has(&web.output(json!({ "url": ROOT, "query": "unpack" })), &["Unpack it."], &["Bye"]);
    assert_has(&web.output(json!({ "url": ROOT, "section": "End" })), &["Bye"], &["Unpack"]);
    assert!(web.requested.is_empty());
}

#[test]
fn nothing_is_probed_for_never_for_other_hosts_or_for_a_deeper_page() {
    let mut web = site().and(DEEP, page()).and("https://a.example/", page());
    for (url, preference) in [(ROOT, "never"), ("https://a.example/", "auto"), (DEEP, "auto")] {
        assert_has(
            &web.output(json!({ "url": url, "prefer_llms_txt": preference })),
            &["The page"],
            &[],
        );
        assert_eq!(web.requested, [url]);
    }
}

#[test]
fn always_tries_the_full_file_then_the_index_and_else_says_why() {
    let call = json!({ "url": DEEP, "prefer_llms_txt": "always" });
    assert_has(&site().output(call.clone()), &["Unpack it."], &[]);
    let mut web = Web::with(FULL, status(404)).and(INDEX, text(INDEX_TEXT));
    assert_has(&web.output(call.clone()), &["[Install]"], &[]);
    let folders =
        ["/guide/retries/", "/guide/", "/"].map(|it| format!("https://docs.a.example{it}"));
    assert_eq!(
        web.requested,
        folders.map(|it| [format!("{it}llms-full.txt"), it + "llms.txt"]).concat()
    );
    let output = Web::with(FULL, status(404)).and(INDEX, text("")).and(DEEP, page()).output(call);
    assert_has(
        &output,
        &["required but is unavailable", "status 404", "it is empty"],
        &["The page"],
    );
}

#[test]
fn an_invalid_file_falls_back_to_the_page_and_the_miss_is_remembered() {
    for (response, reason) in [
        (text(" \n"), "empty"),
        (html("<p>Hello"), "HTML"),
        (text("<!DOCTYPE html><p>Hello"), "HTML"),
        (text("Please sign in to continue."), "login wall"),
        (redirect("/"), "another page"),
        (redirect("https://www.docs.a.example/llms.txt"), "another origin"),
        (failure("ECONNRESET"), "closed early"),
        (text("# Late").after_seconds(9.0), "timed out"),
    ] {
        let mut web = Web::with(ROOT, page()).and(INDEX, response).and(FULL, status(404));
        let output = web.get(ROOT);
        assert_has(content(&output), &["The page"], &[]);
        assert_has(field(&output, "llms_probe_error"), &[reason], &[]);
        assert!(web.now_ms <= 8000.0);
        assert_eq!(field(&web.get(ROOT), "used_llms_txt"), "false");
        assert!(!web.requested.contains(&INDEX.into()), "{reason}");
    }
}

#[test]
fn probes_get_half_of_a_short_deadline() {
    let mut web = Web::with(ROOT, page()).and(INDEX, text("# Late").after_seconds(99.0));
    assert_has(&web.output(json!({ "url": ROOT, "timeout": 4 })), &["The page"], &[]);
    assert_eq!(web.now_ms, 2000.0);
}

#[test]
fn a_rule_that_denies_a_probe_spares_the_page_but_the_users_no_ends_the_call() {
    let mut web = site();
    web.refusals.extend([(INDEX, Refusal::ByRule), (FULL, Refusal::ByRule)]);
    assert_has(&web.get(ROOT), &["The page"], &[]);
    assert_eq!(web.requested, [ROOT]);
    web.refusals.insert(INDEX, Refusal::ByUser);
    assert_eq!(web.error(json!({ "url": ROOT })), "refused");
}

#[test]
fn a_missing_page_or_a_shell_gets_its_section_of_the_full_file() {
    let shell = html("<div id=root></div><script src=app.js></script>");
    for (response, cause) in [(status(404), "not found (404)"), (shell, "empty shell")] {
        let mut web = site().and(DEEP, response);
        assert_has(content(&web.get(DEEP)), &[cause, "Back off."], &["Unpack", "Bye"]);
        web.requested.dedup();
        assert_eq!(web.requested, [DEEP, "https://docs.a.example/guide/llms.txt", INDEX, FULL]);
    }
}

#[test]
fn the_most_specific_index_gives_the_nearest_links() {
    let mut web = site()
        .and(DEEP, status(404))
        .and("https://docs.a.example/guide/llms.txt", text("# G\n\n- [Retry](v2/retry.md)\n"));
    assert_has(
        &web.get(DEEP),
        &["nearest links", "(https://docs.a.example/guide/v2/retry.md)"],
        &[],
    );
    let deepest = "https://docs.a.example/a/b/c/d/e/f";
    let mut web = Web::with(deepest, status(404));
    assert!(
        web.error(json!({ "url": deepest })).starts_with("Request failed with status code: 404")
    );
    assert_eq!(web.requested.len(), 2 + 3);
}

#[test]
fn a_404_in_html_or_json_stays_an_error() {
    let wrong = "https://docs.a.example/howto/retries";
    let missing = |kind, body| status(404).header("content-type", kind).body(body);
    let mut web = Web::with(wrong, missing("text/html", "<p>Not found"))
        .and(ROOT, page())
        .and("https://docs.a.example/robots.txt", status(404))
        .and("https://docs.a.example/sitemap.xml", status(404))
        .and(INDEX, text(INDEX_TEXT))
        .and(FULL, text(FULL_TEXT));
    assert_has(&web.error(json!({ "url": wrong })), &["404", DEEP], &["Back off."]);
    let mut web = site().and(DEEP, missing("application/json", "{}"));
    assert_has(&web.error(json!({ "url": DEEP })), &["404"], &["Back off."]);
    assert!(web.requested.iter().all(|url| url == DEEP));
}
