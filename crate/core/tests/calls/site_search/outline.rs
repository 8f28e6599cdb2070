//! `outline` and `find` on a site.

use super::*;

#[test]
fn an_outline_lists_the_pages_by_folder_with_their_titles() {
    let front = page("Manual", "<ul><li><a href=use/x9.html>Signals in fog</a></ul>");
    let map = sitemap(["/v2/use/x9.html", "/v2/faq/", "/v2/use/tides.html"]);
    let files = ["use/x9.html", "faq/", "use/tides.html"].map(|name| (name, answer()));
    let mut web = site([("", front), ("sitemap.xml", map)].into_iter().chain(files));
    let output = web.output(json!({ "url": FOLDER, "scope": "site", "outline": true }));
    let list =
        format!("{FOLDER}\n- ./\n- faq/\n\n{FOLDER}use/\n- x9.html Signals in fog\n- tides.html");
    assert_has(&output, &["4 pages under", &list], &[ANSWER]);
}

#[test]
fn a_long_outline_keeps_to_the_budget_and_says_where_each_folder_is() {
    let paths: Vec<_> = (0..400).map(|n| format!("/v2/part{}/page{n}.html", n / 200)).collect();
    let mut web = site([("", page("Manual", "")), ("sitemap.xml", sitemap(&paths))]);
    let mut all = String::new();
    for number in 1.. {
        let output = web.output(json!({ "url": FOLDER, "scope": "site", "outline": true, "max_tokens": 1000, "page": number }));
        assert!(output.len() <= 4000 && output.contains(&format!("{FOLDER}part")));
        all += &output;
        if output.contains("This is the last") {
            break;
        }
    }
    assert_has(&all, &["part0/ (200 pages, from page=1), part1/ (200 pages, from page=2)"], &[]);
    assert_eq!(all.matches("- page").count(), 400);
}

#[test]
fn find_gives_exact_text_and_says_how_many_pages_were_searched() {
    let mut web =
        large_site(|n| if n == 1 { answer() } else { page("Pier", "<p>A foghorn, twice.</p>") });
    let output = web.output(json!({ "url": FOLDER, "scope": "site", "find": "foghorn twice" }));
    assert_has(
        &output,
        &["Read 18 pages", "43 not read", "p1.html", ANSWER],
        &["A foghorn, twice"],
    );
}
