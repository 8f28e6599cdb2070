use crate::{main_content, whole_page};
use smartfetch_html::quality::Signal;

fn prose(words: usize) -> String {
    format!(
        "<p>{}</p>",
        "The river rises every spring and floods the lower meadow. ".repeat(words / 10)
    )
}

#[test]
fn the_outline_has_the_first_twelve_headings_down_to_level_three() {
    let sections: String = (1..20)
        .map(|n| format!("<h2>Part\n{n}</h2>{}<h4>Detail</h4>{}", prose(20), prose(20)))
        .collect();
    let page = main_content(&format!(
        "<svg><title>Icon</title></svg><nav><h2>Menu</h2></nav><main><h1>Rivers</h1>{sections}"
    ));
    assert_eq!(page.title.as_deref(), Some("Rivers"));
    assert_eq!(
        (page.headings.len(), &page.headings[0][..], &page.headings[11][..]),
        (12, "Rivers", "Part 11")
    );
}

#[test]
fn a_canonical_url_is_absolute_and_safe() {
    let canonical = |href| whole_page(&format!("<link rel=Canonical href='{href}'>")).canonical_url;
    assert_eq!(canonical("../a").as_deref(), Some("https://example.com/a"));
    assert_eq!(canonical("javascript:x()"), None);
    assert_eq!(canonical("https://me:secret@example.com/"), None);
}

#[test]
fn words_are_counted_in_any_script() {
    for (html, words) in [
        ("<p>It's <b>un</b>usual — yes</p><p>no", 4),
        ("河流每年春天上涨。", 8),
        ("これはRustです", 6),
        ("강이 매년 봄에", 3),
    ] {
        assert_eq!(whole_page(html).word_count, words, "{html}");
    }
}

#[test]
fn short_content_is_one_to_fifty_nine_words() {
    let is_short = |words| {
        whole_page(&"word ".repeat(words)).quality_signals.contains(&Signal::VeryShortContent)
    };
    assert_eq!([0, 1, 59, 60].map(is_short), [false, true, true, false]);
}

#[test]
fn a_wall_is_told_from_an_article_about_walls() {
    let is_walled = |tail: &str| {
        let page = main_content(&format!("<article><h1>Floods</h1>{}{tail}</article>", prose(100)));
        page.quality_signals.contains(&Signal::PossiblePaywall)
    };
    assert!(is_walled("<div class=gate>Subscribe to continue reading.</div>"));
    assert!(is_walled("<p>Already a member? Please sign in to read the full story.</p>"));
    assert!(is_walled("<p>This article is for subscribers only.</p>"));
    assert!(!is_walled(
        "<p>Many papers put up a paywall that says “subscribe to continue reading”.</p>"
    ));
    assert!(!is_walled("<p>Subscribe to our newsletter. Sign in to comment.</p>"));
    assert!(!is_walled("<p hidden>Subscribe to continue reading.</p>"));
}

#[test]
fn a_shell_that_waits_for_its_script_is_flagged() {
    let script = format!("<script>{}</script>", "run();".repeat(2000));
    let shell =
        main_content(&format!("{script}<nav><a href=/>Home</a></nav><div id=root>Loading…</div>"));
    assert_eq!(
        (shell.extracted_main, &shell.content[..]),
        (false, "[Home](https://example.com/)\n\nLoading…")
    );
    assert!(shell.quality_signals.contains(&Signal::HighBoilerplateRatio));
    let article = main_content(&format!("{script}<article>{}</article>", prose(100)));
    assert!(article.extracted_main && article.quality_signals.is_empty());
}
