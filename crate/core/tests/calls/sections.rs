use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/doc";

const PAGE: &str = r##"<nav><h2 id="menu">Menu</h2><a href="/">Home</a></nav><main>
<h1>Guide</h1><p>Intro text.
<h2 id="on-heading">Set up</h2><p>Alpha text.<h3>On Linux</h3><p>Beta text.
<section id="on-wrapper"><h2>Usage</h2><p>Gamma text.</section>
<a name="on-anchor"></a><h2>What's new in 2.0?</h2><p>Delta text.
<h2>Usage notes</h2><p>Epsilon text.
<h2>API</h2><dl><dt id="os.open">os.open(path)<dd>Zeta text.<dt id="os.close">os.close(fd)<dd>Eta text.</dl>
</main><footer><h2 id="legal">Legal</h2><p>Theta text.</footer>"##;

const WORDS: [&str; 9] =
    ["Intro", "Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta", "Eta", "Theta"];

fn words_in(output: &str) -> String {
    let found = WORDS.into_iter().filter(|word| output.contains(&format!("{word} text")));
    found.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_section_is_found_by_any_of_its_names_in_every_format() {
    for (name, words) in [
        ("on-heading", "Alpha Beta"),
        ("#on-heading", "Alpha Beta"),
        ("SET UP", "Alpha Beta"),
        ("## Set up", "Alpha Beta"),
        ("Set up > On Linux", "Beta"),
        ("on-wrapper", "Gamma"),
        ("Usage", "Gamma"),
        ("notes", "Epsilon"),
        ("on-anchor", "Delta"),
        ("whats-new-in-20", "Delta"),
        ("os.open", "Zeta"),
        ("close", "Eta"),
        ("legal", "Theta"),
    ] {
        for format in ["markdown", "text", "html"] {
            let call = json!({ "url": URL, "section": name, "format": format });
            assert_eq!(
                words_in(&Web::with(URL, html(PAGE)).output(call)),
                words,
                "{name} {format}"
            );
        }
    }
}

#[test]
fn a_fragment_gives_its_section_with_its_path_and_the_way_to_the_rest() {
    let mut web = Web::with(URL, html(PAGE));
    let output = web.get(&format!("{URL}#on-linux"));
    assert_eq!((field(&output, "section"), words_in(&output)), ("\"On Linux\"", "Beta".into()));
    assert_has(&output, &["Guide > Set up > On Linux", "without the #fragment"], &[]);
    assert_eq!(words_in(&web.get(&format!("{URL}#Set%20up"))), "Alpha Beta");
    let both = json!({ "url": format!("{URL}#on-linux"), "section": "Usage" });
    assert_eq!(words_in(&web.output(both)), "Gamma");
}

#[test]
fn an_unknown_section_lists_headings_and_an_unknown_fragment_gives_the_document() {
    let mut web = Web::with(URL, html(PAGE));
    let output = web.output(json!({ "url": URL, "section": "On Linx" }));
    assert!(output.contains("was not found") && words_in(&output).is_empty());
    assert_has(&output, &["headings:\n\n- Guide > Set up > On Linux (#on-linux)"], &[]);
    assert_has(&web.get(&format!("{URL}#nope")), &["\"nope\" was not found", "Intro", "Eta"], &[]);
}

#[test]
fn markdown_and_plain_text_have_sections_too() {
    let source = "# Top\n\nIntro text.\n\n```sh\n# Use\n```\n\n## Use\n\nAlpha text.\n\nUse\n---\n\n\
        Beta text.\n\n## Other {#own}\n\nGamma text.\n\n<a id=\"x\"></a>\n\n## Last\n\nDelta text.";
    let mut web = Web::with(URL, markdown(source));
    for (anchor, words) in [("use", "Alpha"), ("use-1", "Beta"), ("own", "Gamma"), ("x", "Delta")] {
        assert_eq!(words_in(&web.get(&format!("{URL}#{anchor}"))), words);
    }
    let rfc = "1.  Scope\n\nAlpha text.\n\n1.1.  Terms\n\nBeta text.\n\n2.  Rules\n\nGamma text.\n";
    let output = Web::with(URL, text(rfc)).output(json!({ "url": URL, "section": "scope" }));
    assert_eq!(words_in(&output), "Alpha Beta");
}

#[test]
fn lines_of_a_text_file() {
    let source: String = (1..=30).map(|n| format!("line {n}\n")).collect();
    let mut web = Web::with(URL, text(&source));
    for (fragment, lines) in [
        ("L10-L12", "line 10\nline 11\nline 12\n"),
        ("L10-11", "line 10\nline 11\n"),
        ("L3C2-L3C9", "line 3\n"),
        ("L30-L99", "line 30\n"),
    ] {
        assert!(web.get(&format!("{URL}#{fragment}")).ends_with(&format!("]\n\n{lines}")));
    }
    assert_has(&web.get(&format!("{URL}#L31")), &["has only 30 lines", &source], &[]);
}

#[test]
fn a_heading_past_the_limit_is_not_said_to_be_missing_without_a_reason() {
    for (title, count) in [("Same".to_owned(), 50_000), ("Long".repeat(64), 17_000)] {
        let source = format!("## {title}\n").repeat(count) + "## Last\n";
        let output =
            Web::with(URL, markdown(&source)).output(json!({ "url": URL, "section": "Last" }));
        assert_has(&output, &["Only the first 50,000 headings"], &[]);
    }
}

#[test]
fn the_nearest_headings_come_from_all_of_a_long_document() {
    let filler: String = (0..5000).map(|n| format!("## Part {n}\n\n")).collect();
    let mut web = Web::with(URL, markdown(&format!("## Harbours\n\n{filler}## Harbour\n")));
    let output = web.output(json!({ "url": URL, "section": "Harbor" }));
    assert_has(&output, &["headings:\n\n- Harbour (#harbour)\n- Harbours (#harbours)\n"], &[]);
}

fn section_of(response: Response, url: &str, name: &str) -> String {
    Web::with(url, response).output(json!({ "url": url, "section": name }))
}

const CHANGES: &str = "## [2.1.1](https://a.example/c) (2025-03-01)\n\n«211»\n\n# 2.1.0-rc.1\n\n«rc»\n\n\
# Version 2.1.0\n\n«210»\n\n# v2.0.0\n\n### Removals\n\n«200»\n\n## 1.11.0\n\n«1110»\n\n## 1.1.10\n\n«1-1-10»\n";

#[test]
fn a_version_is_found_with_or_without_its_v_and_without_the_releases_after_it() {
    for (name, wanted) in
        [("v2.1.1", "«211»"), ("2.1.0", "«210»"), ("2.0.0", "«200»"), ("v1.1.10", "«1-1-10»")]
    {
        let output = section_of(markdown(CHANGES), URL, name);
        assert!(output.contains(wanted) && output.matches('«').count() == 1, "{output}");
    }
}

#[test]
fn two_dots_name_every_section_from_one_to_the_other() {
    for name in ["2.0.0..2.1.0", "v2.1.0 .. v2.0.0", "2.0.0...2.1.0"] {
        assert_has(
            &section_of(markdown(CHANGES), URL, name),
            &["«210»", "«200»"],
            &["«rc»", "«1110»"],
        );
    }
    assert_has(
        &section_of(markdown(CHANGES), URL, "2.0.0..3.0.0"),
        &["\"3.0.0\" was not found"],
        &["«"],
    );
    let dotted = "## a\n\n«a»\n\n## b\n\n«b»\n\n## a..b\n\n«range»\n";
    assert_has(&section_of(markdown(dotted), URL, "a..b"), &["«range»"], &["«a»"]);
}

#[test]
fn a_heading_beats_an_index_entry_and_a_member_is_found_under_its_class() {
    let page = format!(
        "<main><h1>Class Queue&lt;T&gt;</h1><p>{}<dl><dt><a href=#tide-sync>tide sync</a><dd>«entry»</dl>\
        <h2 id=tide-sync>tide sync</h2><p>«sync»<h2>getIn(setIn)</h2><p>«get»<h2>Optional setIn(key)</h2><p>«set»",
        filler(3)
    );
    assert_has(&section_of(html(&page), URL, "tide sync"), &["«sync»"], &["«entry»"]);
    for name in ["Queue.setIn", "Queue#setIn()", "Queue.prototype.setIn"] {
        assert_has(&section_of(html(&page), URL, name), &["«set»"], &["«get»"]);
    }
    assert_has(&section_of(html(&page), URL, "Stack.setIn"), &["not found"], &["«"]);
}

#[test]
fn a_cut_list_of_other_matches_has_its_count() {
    let source: String =
        (0..20).map(|n| format!("## Release {n}\n\n### Removals\n\nText.\n\n")).collect();
    assert_has(&section_of(markdown(&source), URL, "Removals"), &["#removals-5 and 14 more"], &[]);
}

#[test]
fn headings_in_components_and_in_html_are_sections() {
    let source = "# Setup\n\n<Tabs\n  sync>\n  <Tab title=\"A\">\n    ## On Linux\n\n    «linux»\n  </Tab>\n</Tabs>\n\n\
        <h2\n  id=\"limits\"\n>\n  Upper bounds\n</h2>\n\n«limits»\n\n    # a comment\n\n## `keep`<Badge text=\"new\" />\n\n«keep»\n";
    for (name, wanted) in
        [("#on-linux", "«linux»"), ("#limits", "«limits»\n\n    # a comment"), ("#keep", "«keep»")]
    {
        let output = Web::with(URL, markdown(source)).get(&format!("{URL}{name}"));
        assert!(output.contains(wanted) && output.matches('«').count() == 1, "{output}");
    }
}

#[test]
fn a_doc_comment_stays_across_a_blank_line_and_other_comments_do_not() {
    let source = "/** @license MIT */\n\nfunction a() {}\n\n/** Stray. */\n\n/**\n * Sets it.\n\n * Twice.\n */\n\n\
        function b() {}\n\n// A banner.\n\nfunction c() {}\n";
    let read = |name| section_of(text(source), "https://a.example/tide.js", name);
    assert_has(&read("a"), &["function a"], &["MIT"]);
    assert_has(&read("b"), &["/**\n * Sets it."], &["Stray"]);
    assert_has(&read("c"), &["function c"], &["banner"]);
}
