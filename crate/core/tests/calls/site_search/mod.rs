mod editions;
mod indexes;
mod lists;
mod outline;
mod wrong_urls;

use crate::web::*;
use serde_json::{Value, json};

const ORIGIN: &str = "https://a.example";
const FOLDER: &str = "https://a.example/v2/";
const ANSWER: &str = "Sound the foghorn twice before leaving the quay.";

fn page(title: &str, body: &str) -> Response {
    html(&format!("<title>{title}</title><main><h1>{title}</h1><p>{}</p>{body}</main>", filler(3)))
}

fn answer() -> Response {
    page("Signals", &format!("<h2 id=fog>In fog</h2><p>{ANSWER}</p>"))
}

fn links(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let link = |name: &str| format!("<li><a href='{name}.html'>{name}</a>");
    format!("<ul>{}</ul>", names.into_iter().map(|it| link(it.as_ref())).collect::<String>())
}

/// These files, by their references from the folder, and 404 for any of the usual that they lack.
fn site(files: impl IntoIterator<Item = (impl AsRef<str>, Response)>) -> Web {
    let folder = url::Url::parse(FOLDER).unwrap();
    let url = |reference: &str| folder.join(reference).unwrap().to_string();
    let mut files: Vec<_> = files.into_iter().map(|(name, it)| (url(name.as_ref()), it)).collect();
    for usual in
        ["/robots.txt", "llms-full.txt", "llms.txt", "sitemap.xml", "/llms.txt", "/sitemap.xml"]
    {
        if files.iter().all(|(known, _)| *known != url(usual)) {
            files.push((url(usual), status(404)));
        }
    }
    files.into_iter().fold(Web::default(), |web, (url, response)| web.and(&url, response))
}

/// A front page that links to 60 pages, each of which gives this response.
fn large_site(response: impl Fn(usize) -> Response) -> Web {
    let front = page("Manual", &links((0..60).map(|n| format!("p{n}"))));
    site((0..60).map(|n| (format!("p{n}.html"), response(n))).chain([(String::new(), front)]))
}

fn arguments(query: &str) -> Value {
    json!({ "url": FOLDER, "scope": "site", "query": query })
}

fn ask(web: &mut Web) -> String {
    web.output(arguments("foghorn"))
}

/// A sitemap of these paths on the origin.
fn sitemap(paths: impl IntoIterator<Item = impl AsRef<str>>) -> Response {
    let entry = |path: &str| format!("<url><loc>{ORIGIN}{path}</loc></url>");
    let entries: String = paths.into_iter().map(|path| entry(path.as_ref())).collect();
    typed("application/xml", format!("<?xml version=\"1.0\"?><urlset>{entries}</urlset>"))
}

fn ask_from(web: &mut Web, path: &str) -> String {
    web.output(json!({ "url": format!("{ORIGIN}{path}"), "scope": "site", "query": "foghorn" }))
}

fn was_requested(web: &Web, part: &str) -> bool {
    web.requested.iter().any(|url| url.contains(part))
}

#[test]
fn passages_have_their_url_and_anchor() {
    let front = page("Manual", &links(["signals", "tides"]));
    let tides = page("Tides", "<p>No foghorn tells the tide.</p>");
    let output = ask(&mut site([("", front), ("signals.html", answer()), ("tides.html", tides)]));
    let passage = format!("[webfetch: {FOLDER}signals.html#fog in Signals]\n## In fog\n\n{ANSWER}");
    let pages = format!("[webfetch: {FOLDER}tides.html#tides]");
    assert_has(&output, &[&format!("Read 3 pages under {FOLDER}"), &passage, &pages], &["Failed"]);
    assert_eq!(field(&output, "pages_read"), "3");
}

#[test]
fn navigation_frames_and_index_pages_lead_to_the_answer() {
    let others = links((0..60).map(|n| format!("p{n}")));
    let entry = "<dl><dt>foghorn, <a href=x9.html>Chapter 9</a></dl>";
    for front in [
        format!("{others}<nav><a href=x9.html>Foghorn</a></nav>"),
        format!("{others}<a href=list.html>Index</a>"),
        "<frameset><frame src=list.html></frameset>".into(),
    ] {
        let list = html(&format!("{others}{entry}"));
        let output =
            ask(&mut site([("", html(&front)), ("list.html", list), ("x9.html", answer())]));
        assert_has(&output, &[ANSWER], &[]);
    }
}

#[test]
fn it_stays_in_the_folder_and_off_links_that_act() {
    let names = ["../v1/foghorn", "//b.example/v2/foghorn", "moved", "away", "logout", "signals"];
    let more = "<a rel=nofollow href=trap.html>foghorn</a><a href=foghorn.zip>foghorn</a><iframe src=/ad.html></iframe>";
    let mut web = site([
        ("/v2", page("Manual", &format!("<base href=/v2/>{}{more}", links(names)))),
        ("moved.html", redirect("/v1/moved.html")),
        ("away.html", redirect("https://b.example/v2/")),
        ("signals.html", answer()),
    ]);
    let output =
        web.output(json!({ "url": format!("{ORIGIN}/v2"), "scope": "site", "query": "foghorn" }));
    assert_has(&output, &[ANSWER, "/v2/moved.html (it redirects out of the root"], &[]);
    assert_has(
        &web.requested.join(" "),
        &[],
        &["v1", "b.example", "logout", "trap", "zip", "/ad."],
    );
}

#[test]
fn it_makes_24_requests_at_most_and_four_at_a_time() {
    let mut web = large_site(|_| answer().after_seconds(1.0));
    assert_has(&ask(&mut web), &["There are more: 43 not read."], &[]);
    // 17 pages are left after the front page, the rules and the lists.
    assert_eq!((web.requested.len(), web.now_ms), (24, 5000.0));
    let mut web = large_site(|n| redirect(&format!("p{}.html", (n + 7) % 60)));
    ask(&mut web);
    assert_eq!(web.requested.len(), 24);
}

#[test]
fn a_user_sees_few_prompts_and_a_rule_s_refusal_costs_one_page() {
    let mut web = large_site(|_| answer());
    web.prompt_ms = 1.0;
    ask(&mut web);
    assert_eq!(web.now_ms, 6.0);
    let mut web = large_site(|_| answer());
    web.refusals.insert("https://a.example/v2/p1.html", Refusal::ByRule);
    assert_has(&ask(&mut web), &[ANSWER, "Failed: /v2/p1.html (permission was denied)."], &[]);
    assert!(was_requested(&web, "p2.html") && !was_requested(&web, "p1.html"));
    web.refusals.insert("https://a.example/v2/p1.html", Refusal::ByUser);
    assert_eq!(web.error(arguments("foghorn")), "refused");
}

#[test]
fn a_429_stops_the_search_and_what_was_read_is_shown() {
    let mut web = large_site(|n| if n == 0 { answer() } else { status(429) });
    assert_has(&ask(&mut web), &[ANSWER, "stopped at the site's rate limit"], &[]);
    assert!(!was_requested(&web, "p4.html"));
}

#[test]
fn failed_and_hanging_pages_are_named_and_the_call_ends_in_time() {
    let mut web = large_site(|n| match n {
        0 => answer(),
        1 => status(500),
        2 => failure("ECONNRESET"),
        _ => answer().after_seconds(1000.0),
    });
    let output =
        web.output(json!({ "url": FOLDER, "scope": "site", "query": "foghorn", "timeout": 10 }));
    let failures =
        ["p1.html (status 500)", "p2.html (the connection closed early)", "p3.html (timed out"];
    assert_has(&output, &[&failures[..], &[ANSWER, "stopped at the timeout"]].concat(), &[]);
    assert!(web.now_ms < 10_000.0);
}

#[test]
fn a_second_question_makes_no_request_but_is_asked_for() {
    let mut web = large_site(|_| answer());
    ask(&mut web);
    let output = web.output(arguments("quay"));
    assert_eq!((field(&output, "cache_hit"), web.requested.len()), ("true", 0));
    assert!(web.asked.contains(&format!("{FOLDER}p0.html")));
}

#[test]
fn a_passage_that_many_pages_repeat_is_shown_once() {
    let repeated = format!("<h2>Fog</h2><p>{ANSWER} Then wait for the harbour master to wave.</p>");
    let output = ask(&mut large_site(|n| page(&format!("Pier {n}"), &repeated)));
    assert_eq!(output.matches(ANSWER).count(), 1);
}

#[test]
fn a_prompt_is_answered_from_passages_with_their_urls_or_gives_them() {
    let signals = || page("Signals", &format!("<h2 id=fog>In fog</h2><p>{ANSWER} {}", filler(3)));
    let files = || [("", page("Manual", &links(["signals"]))), ("signals.html", signals())];
    let arguments =
        json!({ "url": FOLDER, "scope": "site", "prompt": "When is the foghorn used?" });
    assert_has(&site(files()).output(arguments.clone()), &["No model answered", ANSWER], &[]);
    let mut web = site(files()).options(json!({ "webfetch": { "model": "a/small" } }));
    web.host.caller.models = Some(Vec::new());
    web.models.insert("a/small", Ok("Before leaving."));
    assert_has(&web.output(arguments), &["Before leaving.", "Best page 1"], &[ANSWER]);
    assert_has(&web.tasks[0].prompt, &[&format!("{FOLDER}signals.html#fog"), ANSWER], &[]);
}

#[test]
fn a_site_needs_a_question_and_says_when_nothing_matches() {
    let error = Web::default().error(json!({ "url": FOLDER, "scope": "site" }));
    assert_has(&error, &["`scope`", "`query` or `prompt`"], &[]);
    let output = ask(&mut site([("", page("Manual", ""))]));
    assert_has(&output, &["Read 1 page under", "give a URL higher up", "No passage"], &[]);
}

#[test]
fn a_site_that_answers_every_path_with_a_page_or_a_broken_index_is_read_by_its_links() {
    let front =
        page("Manual", &format!("<script src=_static/doctools.js></script>{}", links(["x9"])));
    let names = ["/robots.txt", "llms-full.txt", "llms.txt", "sitemap.xml"];
    let others =
        [("", front), ("searchindex.js", text("Search.setIndex({")), ("x9.html", answer())];
    let output =
        ask(&mut site(names.map(|name| (name, page("Oops", ""))).into_iter().chain(others)));
    assert_has(
        &output,
        &["by its links", "Failed: /v2/searchindex.js (its format is unknown).", ANSWER],
        &[],
    );
}

#[test]
fn a_second_question_parses_nothing_again() {
    let mut web = large_site(|_| answer());
    ask(&mut web);
    assert!(web.job_count > 20);
    assert_has(&web.output(arguments("quay")), &[ANSWER], &[]);
    assert_eq!(web.job_count, 0);
}

#[test]
fn large_pages_end_the_search_with_a_notice() {
    let large = "Readings of the tide.\n\n".repeat(250_000);
    let mut web = large_site(|n| if n < 20 { text(&large) } else { status(404) });
    assert_has(&ask(&mut web), &["stopped at the limit of 20 MiB of text", "only in part"], &[]);
    assert!(!was_requested(&web, "p9.html"));
    let cut = web.requested.last().unwrap().clone();
    assert_eq!(field(&web.get(&cut), "truncated"), "false");
}

#[test]
fn a_page_that_came_in_part_is_named() {
    let part =
        status(206).header("content-type", "text/html").header("content-range", "bytes 0-9/900");
    let mut web = site([("", page("Manual", &links(["p"]))), ("p.html", part.body("<p>Half</p>"))]);
    assert_has(&ask(&mut web), &["since it was cut: /v2/p.html."], &[]);
}

#[test]
fn a_redirect_to_a_trailing_slash_is_learnt_once_and_unlearnt_if_it_misleads() {
    let pages = (0..12).flat_map(|n| {
        [(format!("p{n}"), redirect(&format!("p{n}/"))), (format!("p{n}/"), page("Pier", ""))]
    });
    let listed = (0..12).map(|n| format!("/v2/p{n}")).chain(["/v2/q".into()]);
    let others = [("", page("Manual", "")), ("sitemap.xml", sitemap(listed)), ("q", answer())];
    let others =
        others.into_iter().chain([("q/", status(404))]).map(|(name, file)| (name.into(), file));
    let mut web = site(pages.chain(others));
    assert_has(&ask(&mut web), &["Read 14 pages", ANSWER], &["Failed"]);
    assert!(
        web.requested.contains(&format!("{FOLDER}p0"))
            && !web.requested.contains(&format!("{FOLDER}p1"))
    );
}
