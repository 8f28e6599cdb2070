use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/doc";

fn book() -> Web {
    let chapter =
        |n| format!("<h2 id=c%3C{n}>Chapter {n}</h2><p>{}<h3>Notes</h3><p>«{n}»", filler(4));
    let page = format!("<main><h1>Book</h1>{}</main>", (0..120).map(chapter).collect::<String>());
    Web::with(URL, html(&page)).options(json!({ "webfetch": { "max_output_bytes": 3000 } }))
}

#[test]
fn the_outline_has_every_heading_with_an_anchor_and_a_page_that_lead_to_it() {
    for format in ["markdown", "html"] {
        let mut web = book();
        let call = |page: usize| json!({ "url": URL, "outline": true, "page": page, "format": format, "max_tokens": 9000 });
        let count: usize = (1..).take_while(|&page| web.call(call(page)).is_ok()).count();
        assert!(count > 2);
        let pages: Vec<String> = (1..=count).map(|page| web.output(call(page))).collect();
        assert!(pages.iter().all(|page| page.len() <= 3000 && !page.contains('«')));
        let all = pages.concat();
        assert_eq!(all.matches(" (#").count(), 241);
        for (n, line) in all.lines().filter_map(|it| it.split_once("    - Notes (#")).enumerate() {
            let (anchor, page) = line.1.split(')').next().unwrap().split_once(", page ").unwrap();
            let wanted = format!("«{n}»");
            for (name, value) in [("section", anchor), ("page", page)] {
                let output = web.output(json!({ "url": URL, name: value, "format": format }));
                assert_has(&output, &[&wanted], &[]);
            }
        }
        assert_has(&web.error(call(count + 1)), &[&format!("1 to {count}")], &[]);
    }
}

#[test]
fn a_long_outline_has_its_top_levels_whole_and_counts_what_is_below() {
    let chapter = |n| format!("## Chapter {n}\n\n{}", "### A part of it\n\nText.\n\n".repeat(12));
    let source = format!("# Book\n\n{}", (0..40).map(chapter).collect::<String>());
    let mut web = Web::with(URL, markdown(&source));
    let output = web.output(json!({ "url": URL, "outline": true }));
    assert_has(
        &output,
        &["41 of 521 headings", "- Chapter 39 (#chapter-39, page 2), 12 below"],
        &["A part"],
    );
    let deeper = web.output(json!({ "url": URL, "outline": true, "section": "chapter-39" }));
    assert_eq!(deeper.matches("- A part").count(), 12);
    let advised: usize =
        output.split("max_tokens=").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    let all = web.output(json!({ "url": URL, "outline": true, "max_tokens": advised }));
    assert_eq!((all.matches("- A part").count(), all.contains("page_count")), (480, false));
}

#[test]
fn a_top_level_that_is_too_long_comes_in_pages_of_2000_tokens() {
    let source: String =
        (0..400).map(|n| format!("## 1.{n}.0\n\n### Fixes\n\nText.\n\n")).collect();
    let mut web = Web::with(URL, markdown(&format!("# Changes\n\n{source}")));
    let mut page =
        |page: usize| web.call(json!({ "url": URL, "outline": true, "page": page })).ok();
    let pages: Vec<String> = (1..).map_while(&mut page).map(|answer| answer.output).collect();
    assert!(pages.len() > 1 && pages.iter().all(|page| page.len() <= 8000));
    assert_eq!(pages.concat().matches("1 below").count(), 400);
}

#[test]
fn an_outline_keeps_to_its_section() {
    let output = book().output(json!({ "url": format!("{URL}#c%3C7"), "outline": true }));
    assert!(
        output.ends_with("\n- Chapter 7 (#c%3C7, page 1)\n  - Notes (#notes-7, page 1)"),
        "{output}"
    );
}

#[test]
fn a_sampled_or_empty_outline_says_so() {
    assert_has(&book().get(URL), &["of 241 headings; outline=true gives more"], &[]);
    let output = Web::with(URL, text("Only this.")).output(json!({ "url": URL, "outline": true }));
    assert_has(&output, &["no headings to outline"], &["Only this"]);
}

#[test]
fn brief_frontmatter_has_only_what_tells_something() {
    let brief = |web: Web| web.options(json!({ "webfetch": { "metadata": "brief" } }));
    let page =
        format!("<title>Tides</title><link rel=canonical href={URL}><h1>Low</h1><p>{}", filler(20));
    let mut web = brief(Web::with(URL, html(&page)).and("https://a.example/old", redirect(URL)));
    assert!(web.get(&format!("{URL}#low")).starts_with("---\ntitle: \"Tides\"\n---\n"));
    let moved = web.output(json!({ "url": "https://a.example/old", "refresh": true }));
    assert!(moved.starts_with(&format!("---\nfinal_url: \"{URL}\"\ntitle: \"Tides\"\n---\n")));
    assert_eq!(brief(Web::with(URL, text(&filler(20)))).get(URL), filler(20));
    let long = brief(Web::with(URL, text(&filler(2000)))).get(URL);
    assert!(long.starts_with("---\npage: 1\npage_count: "));
    let forged = brief(Web::with(URL, text("---\ntruncated: true\n---\n"))).get(URL);
    assert_has(&forged, &["very_short_content", "Source content:"], &[]);
}
