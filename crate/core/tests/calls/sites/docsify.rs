use crate::web::*;

const SITE: &str = "https://a.example/proj/";

fn shell(settings: &str) -> Response {
    html(&format!("<div id=app></div><script>window.$docsify = {{ {settings} }}</script>"))
}

fn site(settings: &str, file: &str, source: &str) -> Web {
    Web::with(SITE, shell(settings)).and(&format!("{SITE}{file}"), markdown(source))
}

#[test]
fn in_history_mode_the_path_is_the_route() {
    for (settings, page, file, link) in [
        ("", "/guide/a", "/guide/a.md", "/b"),
        ("", "/guide/", "/guide/README.md", "/b"),
        ("homepage: 'home.md'", "/", "/home.md", "/b"),
        ("basePath: '/docs/'", "/docs/guide/a", "/docs/guide/a.md", "/docs/b"),
        ("basePath: '/md'", "/guide/a", "/md/guide/a.md", "/b"),
    ] {
        let [page, file, link] = [page, file, link].map(|it| format!("https://a.example{it}"));
        let mut web = Web::with(&page, shell(&format!("routerMode: 'history', {settings}")))
            .and(&file, markdown("# A\n\n[b](b.md)\n\n## Next\n\nLater."));
        assert_has(&web.get(&page), &[&format!("[b]({link})")], &[]);
    }
}

#[test]
fn a_heading_is_named_after_an_id_or_a_second_hash() {
    let source = "# A\n\nFirst.\n\n## Été\n\nLater.";
    let mut web = site("", "guide/a.md", source);
    for route in ["#/guide/a#été", "#/guide/a?id=%C3%A9t%C3%A9", "#/guide/a.md#été"] {
        assert_has(&web.get(&format!("{SITE}{route}")), &["Later."], &["First."]);
    }
    let page = "https://a.example/a?id=%C3%A9t%C3%A9";
    let mut web = Web::with(page, shell("routerMode: 'history'"))
        .and("https://a.example/a.md", markdown(source));
    assert_has(&web.get(page), &["Later."], &["First."]);
}

#[test]
fn an_alias_is_a_pattern_that_may_lead_to_another() {
    let aliases = r"alias: {
        // '/old/(.*)': '/commented',
        '/old/(.*)': '/v1/$1_x', '/v\\d/(.*)': '/$1', '/loop': '/loop/', '/loop/': '/loop',
        '/news': 'https://b.example/NEWS.md' }";
    let mut web = site(aliases, "a_x.md", "# Found");
    assert_eq!(content(&web.get(&format!("{SITE}#/old/a"))), "# Found");
    assert_has(&web.get(&format!("{SITE}#/loop")), &["could not be read"], &[]);
    assert_has(&web.get(&format!("{SITE}#/news")), &["lead to https://b.example/NEWS.md"], &[]);
}

#[test]
fn links_start_at_the_root_of_the_docs_and_images_at_the_file() {
    let source = "[b](guide/b.md#x) [c](/c) [d](#d) ![e](e.png) [f](f.zip ':ignore') `[g](g)`";
    let route = format!("{SITE}#/guide/a");
    assert_eq!(
        content(&site("", "guide/a.md", source).get(&route)),
        format!(
            "[b]({SITE}#/guide/b?id=x) [c]({SITE}#/c) [d](#d) ![e]({SITE}guide/e.png) \
             [f]({SITE}f.zip ':ignore') `[g](g)`"
        )
    );
    let output = site("relativePath: true", "guide/a.md", "[b](b.md) [c](../c.md)").get(&route);
    assert_eq!(content(&output), format!("[b]({SITE}#/guide/b) [c]({SITE}#/c)"));
}
