use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/CHANGES.md";
const SOURCE: &str = "## 1.1 {#new}\n\n```sh\ngo\n```\n\n**Fix** it ([a1](https://b.example/a1))\n\n## 1.0\n\nOld.\n";

#[test]
fn links_false_drops_targets_from_markdown_and_html_and_leaves_other_text_alone() {
    let page = format!(
        "<main><h1>Tides</h1><p>{} <a href=/low><b>Low</b></a> <img src=/p.png alt=Plot>",
        filler(9)
    );
    for (response, format, wanted, unwanted) in [
        (markdown(SOURCE), "markdown", "**Fix** it (a1)", "b.example"),
        (html(&page), "markdown", " **Low** Plot", "/low"),
        (html(&page), "html", "<a>", "/p.png"),
        (
            typed("text/x-python", "x = a[0](b/c) + [d](e/f)"),
            "markdown",
            "a[0](b/c) + [d](e/f)",
            "«",
        ),
    ] {
        let url = "https://a.example/doc";
        let output = Web::with(url, response)
            .output(json!({ "url": url, "links": false, "format": format }));
        assert_has(&output, &[wanted], &[unwanted]);
    }
}

#[test]
fn the_text_format_strips_markdown_and_still_finds_its_parts() {
    let mut web = Web::with(URL, markdown(SOURCE));
    let mut read =
        |part: &str| web.output(json!({ "url": format!("{URL}#{part}"), "format": "text" }));
    assert!(read("new").trim_end().ends_with("\n\n1.1\n\ngo\n\nFix it (a1)"), "{}", read("new"));
    assert_has(&read("L7"), &["**Fix**"], &["Old"]);
}

#[test]
fn every_page_and_passage_of_a_csv_file_has_the_header_row() {
    let url = "https://a.example/rules.csv";
    for header in
        ["code,\"long\nname\"\n".to_owned(), format!("code{}\n", ",a wide column".repeat(50))]
    {
        let rows: String = (0..9000).map(|n| format!("G{n},rule\n")).collect();
        let mut web = Web::with(url, text(&(header.clone() + &rows)));
        for (name, value) in [("query", "G300"), ("find", "G300,"), ("page", "2")] {
            assert_has(
                &web.output(json!({ "url": url, name: value })),
                &[&format!("\n{header}G")],
                &[],
            );
        }
    }
}
