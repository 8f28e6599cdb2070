use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/doc";

const GUIDE: &str = "# Guide\n\n## Tides\n\nThe Buoy marks a **high**\ntide.\n\nNothing here.\n\n\
A [buoy](https://b.example/buoy/tether) and a buoy.\n\n## Code\n\n```sh\nfirst\nbuoy --a\nskipped\n\
buoy --b\nlast\n```\n\n| Name | Use |\n|---|---|\n| rope | x |\n| buoy\\_id | y |\n| mast | a*b |\n";

fn find(text: &str) -> String {
    Web::with(URL, markdown(GUIDE)).output(json!({ "url": URL, "find": text }))
}

#[test]
fn each_place_has_its_heading_and_keeps_its_fence_or_header() {
    assert_eq!(
        content(&find("buoy")),
        "[webfetch: \"buoy\" occurs 6 times in this page (32 words).]\n\n\
        [webfetch: Guide > Tides (#tides)]\nThe Buoy marks a **high**\n\n\
        A [buoy](https://b.example/buoy/tether) and a buoy.\n\n\
        [webfetch: Code (#code)]\n```sh\nbuoy --a\nbuoy --b\n```\n\n\
        | Name | Use |\n|---|---|\n| buoy\\_id | y |"
    );
}

#[test]
fn text_is_matched_as_it_is_read_and_case_matters_only_with_a_capital() {
    for text in ["Buoy", "a high tide", "buoy_id", "buoy and", "tether", "a*b"] {
        assert_has(&find(text), &["occurs 1 time in"], &[]);
    }
    assert_has(&find("BUOY"), &["does not occur", "6 times"], &[]);
    assert_has(&find("ab"), &["does not occur"], &[]);
    assert_has(&find("buoy_ids"), &["does not occur", "`buoy_id`"], &[]);
}

#[test]
fn a_section_narrows_it() {
    let call = json!({ "url": URL, "find": "buoy", "section": "Code" });
    let output = Web::with(URL, markdown(GUIDE)).output(call);
    assert_has(&output, &["occurs 3 times in this section"], &["marks"]);
}

#[test]
fn many_places_and_long_lines_are_paged_within_the_limit() {
    let source: String =
        (0..60).map(|n| format!("{} «{n}» ebb {}\n", filler(9), filler(9))).collect();
    for format in ["markdown", "html"] {
        let mut web = Web::with(URL, text(&source));
        let call = |page: usize| json!({ "url": URL, "find": "» ebb", "page": page, "max_tokens": 400, "format": format });
        let pages: Vec<String> =
            (1..).map_while(|page| web.call(call(page)).ok()).map(|answer| answer.output).collect();
        assert!(pages.iter().all(|page| page.len() <= 1600 && page.contains("occurs 60 times")));
        assert!((0..60).all(|n| pages.concat().matches(&format!("«{n}» ebb")).count() == 1));
        assert_has(&pages.concat(), &["From line 60]"], &[]);
    }
}
