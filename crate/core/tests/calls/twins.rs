use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/docs/page";
const TWIN: &str = "https://a.example/docs/page.md";
const SHELL: &str = "<div id=root></div><script src=app.js></script>";

#[test]
fn negotiated_markdown_has_its_links_resolved_and_never_answers_for_html() {
    let source = "# T\n\n[Next](next) `[a](b)`\n\n```\n[c](d)\n```\n";
    let mut web = Web::with(URL, markdown(source)).and(URL, html("<p>Markup</p>"));
    let output = web.get(URL);
    assert_eq!(content(&output), source.replace("(next)", "(https://a.example/docs/next)"));
    assert_eq!(web.requests[0].header("accept"), Some("text/markdown, text/html;q=0.9, */*;q=0.8"));
    assert_has(&web.output(json!({ "url": URL, "format": "html" })), &["<p>Markup</p>"], &[]);
}

#[test]
fn an_empty_shell_gives_way_to_its_declared_twin() {
    let link = r#"<link rel="alternate" type="text/markdown" href="page.md">"#;
    let header = r#"</x>; rel=preload, <page.md>; rel="alternate"; type="text/markdown""#;
    for shell in [html(&format!("{link}{SHELL}")), html(SHELL).header("link", header)] {
        let output = Web::with(URL, shell).and(TWIN, markdown("# Twin\n\n[Up](../)")).get(URL);
        assert_eq!(content(&output), "# Twin\n\n[Up](https://a.example/)");
        assert_eq!(field(&output, "final_url"), format!("\"{TWIN}\""));
    }
    let mut web = Web::with(URL, html(&format!("{link}<p>{}", filler(3))));
    web.get(URL);
    assert_eq!(web.requested, [URL]);
}

#[test]
fn a_twin_is_held_to_the_redirect_policy() {
    let link = r#"<link rel="alternate" type="text/markdown" href="https://b.example/p.md">"#;
    let mut web = Web::with(URL, html(&format!("{link}{SHELL}")));
    assert_has(
        &web.get(URL),
        &["javascript_required", "does not lead to https://b.example/p.md"],
        &[],
    );
    assert_eq!(web.requested, [URL]);
}
