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
fn each_kind_of_list_finds_a_page_that_nothing_links_to() {
    let sphinx = "<script src='_static/documentation_options.js?v=1'></script>";
    let material = r#"<script id="__config" type="application/json">{"base": "."}</script>"#;
    let mkdocs = r#"{"docs":[{"location":"x9.html#fog","title":"In fog","text":"the foghorn"}]}"#;
    let book = r#"{"doc_urls":["x9.html#fog"],"index":{"documentStore":{"docs":{"0":{"body":"it's the foghorn"}}}}}"#;
    let new_book = format!(
        "window.search = Object.assign(window.search, JSON.parse('{}'));",
        book.replace('\'', "\\'")
    );
    let hashed = "<script>const path_to_root = \"\"; window.path_to_searchindex_js = \"searchindex-1a.js\";</script>";
    for (guide, head, name, list) in [
        (
            "Sphinx search index",
            sphinx,
            "searchindex.js",
            r#"Search.setIndex({"docnames":["x9"],"titles":["Nine"],"terms":{"foghorn":0}})"#,
        ),
        (
            "Sphinx search index",
            sphinx,
            "searchindex.js",
            r#"Search.setIndex({docnames:["x9"],titles:["Nine"],terms:{},objects:{ship:{foghorn:[0,1,1,""]}}})"#,
        ),
        (
            "MkDocs search index",
            "<script>var base_url = '.';</script><script src=search/main.js></script>",
            "search/search_index.json",
            mkdocs,
        ),
        ("MkDocs search index", material, "search/search_index.json", mkdocs),
        (
            "mdBook search index",
            "<script>var path_to_root = \"\";</script>",
            "searchindex.js",
            &format!("Object.assign(window.search, {book});"),
        ),
        ("mdBook search index", hashed, "searchindex-1a.js", &new_book),
        ("llms.txt", "", "llms.txt", "# Ships\n\n- [Nine](x9.html): the foghorn\n"),
        (
            "llms.txt",
            "",
            "/llms.txt",
            "# Ships\n\n- [Old](/v1/x9.html): foghorn\n- [Nine](/v2/x9.html)\n",
        ),
        (
            "sitemap",
            "",
            "sitemap.xml",
            "<urlset><url><loc> https://a.example/v2/x9.html </loc></url></urlset>",
        ),
    ] {
        let mut web = site([("", page("Manual", head)), (name, text(list)), ("x9.html", answer())]);
        assert_has(&ask(&mut web), &[&format!("found by its {guide}."), ANSWER], &["Failed"]);
    }
}

#[test]
fn a_search_index_chooses_among_many_pages_by_stem() {
    let names: Vec<String> = (0..200).map(|n| format!("p{n}")).collect();
    let index =
        json!({ "docnames": names, "titles": names, "terms": { "quai": 3, "ferri": [177] } });
    let head = "<script src='_static/doctools.js'></script><link rel=search href=\"search/\">";
    let index = text(&format!("Search.setIndex({index})"));
    let ferry = page("Nine", "<p>The ferry leaves at noon.</p>");
    let mut web = site([("", page("Manual", head)), ("searchindex.js", index), ("p177/", ferry)]);
    assert_has(&web.output(arguments("ferries")), &["leaves at noon"], &[]);
    assert!(!was_requested(&web, "llms.txt") && !was_requested(&web, "sitemap"));
}

#[test]
fn rustdoc_s_index_leads_from_a_method_to_its_type() {
    let head = "<meta name=rustdoc-vars data-root-path=\"../\" data-resource-suffix=\"-1\">";
    for index in [
        r#"var searchIndex = new Map(JSON.parse('[["v2",{"t":"FNN","n":["Ship","foghorn",""],"q":[[0,"v2::sea"]],"i":"`b0","p":[[5,"Ship"]]}]]'));"#,
        "var searchIndex = JSON.parse('{\\\n\"v2\":{\"t\":[11],\"n\":[\"foghorn\"],\"q\":[\"v2::sea\"],\"i\":[1],\"p\":[[3,\"Ship\"]]}\\\n}');",
    ] {
        let files = [
            ("", page("Crate", head)),
            ("/search-index-1.js", text(index)),
            ("sea/struct.Ship.html", answer()),
        ];
        assert_has(&ask(&mut site(files)), &["rustdoc search index", ANSWER], &["Failed"]);
    }
}

#[test]
fn a_full_text_is_enough_and_its_passages_name_their_pages() {
    let full = format!(
        "# Tides\nSource: {FOLDER}tides\n\n{}\n\n# Signals\nSource: {FOLDER}signals\n\n## In fog\n\n{ANSWER}\n",
        filler(5)
    );
    let mut web = site([("", page("Manual", &links(["tides"]))), ("llms-full.txt", text(&full))]);
    assert_has(&ask(&mut web), &[&format!("{FOLDER}signals#in-fog"), ANSWER], &[]);
    assert_eq!(
        web.requested,
        [FOLDER.into(), format!("{ORIGIN}/robots.txt"), format!("{FOLDER}llms-full.txt")]
    );
}

#[test]
fn robots_names_an_index_of_sitemaps_and_a_folder_needs_no_page() {
    let map = |kind: &str, path: &str| text(&format!("<{kind}><loc>{ORIGIN}{path}</loc></{kind}>"));
    let mut web = site([
        ("", status(404)),
        (
            "/robots.txt",
            text("Sitemap: https://b.example/map.xml\nSitemap: https://a.example/maps.xml"),
        ),
        ("/maps.xml", map("sitemapindex", "/map-1.xml")),
        ("/map-1.xml", map("urlset", "/v2/x9.html")),
        ("x9.html", answer()),
    ]);
    assert_has(&ask(&mut web), &[ANSWER, "Failed: /v2/ (status 404)."], &[]);
    assert!(!was_requested(&web, "b.example"));
    assert_has(&site([("", status(404))]).error(arguments("fog")), &["status code: 404"], &[]);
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
    assert_has(&output, &[ANSWER, "/v2/moved.html (it redirects out of the folder"], &[]);
    assert_has(
        &web.requested.join(" "),
        &[],
        &["v1", "b.example", "logout", "trap", "zip", "/ad."],
    );
}

#[test]
fn it_makes_24_requests_at_most_and_four_at_a_time() {
    let mut web = large_site(|_| answer().after_seconds(1.0));
    assert_has(&ask(&mut web), &["There are more."], &[]);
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
fn robots_rules_hold_for_pages_that_we_choose_and_their_redirects() {
    let rules = "User-agent: other\nDisallow: /\n\nUser-agent: x\nUser-agent: *\nDisallow: /v2/$\nDisallow: /*/s*t # secret\nAllow: /v2/start\n";
    let front = || page("Manual", &links(["secret", "start", "moved"]));
    let files = |robots| {
        [
            ("", front()),
            ("/robots.txt", robots),
            ("start.html", answer()),
            ("moved.html", redirect("secret.html")),
        ]
    };
    let mut web = site(files(text(rules)));
    assert_has(&ask(&mut web), &[ANSWER, "as robots.txt asks: 1 page."], &[]);
    assert!(!was_requested(&web, "secret"));
    let mut web =
        site(files(text("User-agent: *\nDisallow:\n\nUser-agent: OpenCode\nDisallow: /")));
    assert_has(&ask(&mut web), &["as robots.txt asks: 3 pages."], &[ANSWER]);
    assert_eq!(web.requested.len(), 2);
    let mut web = site(files(status(503)));
    assert_has(
        &ask(&mut web),
        &["/robots.txt (status 503, so no other page may be read)"],
        &[ANSWER],
    );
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
