//! The files that any site may have: `robots.txt`, sitemaps and `llms-full.txt`.

use super::*;

#[test]
fn robots_names_an_index_of_sitemaps_and_a_folder_needs_no_page() {
    let map = |kind: &str, path: &str| text(&format!("<{kind}><loc>{ORIGIN}{path}</loc></{kind}>"));
    let mut web = site([
        ("", status(404)),
        ("/", status(404)),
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
fn robots_is_followed_to_another_host_and_read_whatever_its_type() {
    let rules = "User-agent: *\nDisallow: /v2/closed";
    let front = page("Manual", &links(["closed"]));
    let mut web = site([("", front), ("/robots.txt", redirect("https://b.example/robots.txt"))])
        .and("https://b.example/robots.txt", html(rules));
    assert_has(&ask(&mut web), &["as robots.txt asks: 1 page."], &["Failed"]);
    assert!(web.asked.contains(&"https://b.example/robots.txt".to_owned()));
}

fn sitemap_index(names: &[String]) -> Response {
    let parts = names.iter().map(|name| format!("<sitemap><loc>{FOLDER}{name}</loc></sitemap>"));
    text(&format!("<sitemapindex>{}</sitemapindex>", parts.collect::<String>()))
}

#[test]
fn the_parts_of_a_sitemap_that_matter_are_read_and_the_others_counted() {
    let read = |names: Vec<String>| {
        let (last, others) = names.split_last().unwrap();
        let files = [
            (String::new(), page("Manual", "")),
            ("sitemap.xml".into(), sitemap_index(&names)),
            (last.clone(), sitemap(["/v2/x9.html"])),
            ("x9.html".into(), answer()),
        ];
        let mut web = site(others.iter().map(|name| (name.clone(), sitemap([""; 0]))).chain(files));
        (ask(&mut web), web.requested.join(" "))
    };
    let numbered = |count| (0..count).map(|n| format!("map-{n}.xml"));
    assert_has(&read(numbered(5).collect()).0, &[ANSWER], &["more sitemaps"]);
    let (output, _) = read(numbered(11).chain(["map-docs.xml".into()]).collect());
    assert_has(&output, &[ANSWER, "There are more sitemaps: 4 not read."], &[]);
    let (output, requested) = read(["de", "fr", "en"].map(|tag| format!("map-{tag}.xml")).into());
    assert_has(&output, &[ANSWER], &["more sitemaps"]);
    assert_has(&requested, &[], &["map-de", "map-fr"]);
}

#[test]
fn a_sitemap_that_was_built_for_another_host_still_serves() {
    let map =
        text("<urlset><url><loc>https://old.example/x9.html?a=1&amp;b=2</loc></url></urlset>");
    let mut web =
        site([("", page("Manual", "")), ("sitemap.xml", map), ("x9.html?a=1&b=2", answer())]);
    assert_has(&ask(&mut web), &["found by its sitemap", ANSWER], &[]);
}

#[test]
fn a_full_text_stands_for_the_pages_that_it_has_and_its_passages_cite_them() {
    let label = "[Section titled “In fog”](#in-fog)";
    for source in [format!("Source: {FOLDER}signals.html"), String::new()] {
        let full =
            format!("# Signals\n{source}\n\n{}\n\n## In fog\n\n{label}\n\n{ANSWER}\n", filler(5));
        let mut web = site([
            ("", page("Manual", &links(["signals", "tides"]))),
            ("llms-full.txt", text(&full)),
            ("tides.html", page("Tides", "<p>No foghorn tells the tide.</p>")),
        ]);
        let expected = [&format!("{FOLDER}signals.html#in-fog"), ANSWER, "tells the tide"];
        assert_has(&ask(&mut web), &expected, &["Section titled", "Failed"]);
        assert!(!was_requested(&web, "signals"));
    }
}
