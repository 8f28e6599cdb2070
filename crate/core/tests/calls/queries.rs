use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/doc";

fn manual() -> Web {
    let mut source = String::from("# Manual\n\n");
    for (title, text) in [
        ("retain", "Keeps what a closure accepts. A mut borrow is not given."),
        ("Changing in place", "Call `retain_mut` to edit while filtering."),
        ("Effects", "You can use an effect for anything."),
        ("Hooks", "Clean up by returning a function from `useEffect`."),
        ("Folder", "Pass `--no-cache-dir` to keep no cache folder."),
        ("Flags", "Pass `--no-cache` to build afresh."),
        ("Networks", "Each proxy is tried in turn."),
        ("日本語", "設定ファイルは起動時に一度だけ読み込まれます。"),
        ("Mention", "See also timeouts."),
        ("Timeouts", "Thirty seconds."),
    ] {
        source += &format!("## {title}\n\n{text}\n\n## Filler\n\n{}\n\n", filler(12));
    }
    source +=
        &format!("## Retry\n\n{}Set a backoff:\n\n```sh\n{}```\n", filler(12), "go\n".repeat(200));
    Web::with(URL, markdown(&source))
}

fn best(web: &mut Web, query: &str) -> String {
    let output = web.output(json!({ "url": URL, "query": query }));
    output.split("[webfetch: Manual").nth(1).unwrap_or_else(|| panic!("{output}")).to_owned()
}

#[test]
fn the_best_passage_comes_first_under_its_path_and_anchor() {
    let mut web = manual();
    for (query, anchor) in [
        ("retain_mut", "changing-in-place"),
        ("useEffect", "hooks"),
        ("--no-cache", "flags"),
        ("Which proxies?", "networks"),
        ("設定ファイル", "日本語"),
        ("timeout", "timeouts"),
    ] {
        assert!(best(&mut web, query).starts_with(&format!(" (#{anchor})]\n## ")), "{query}");
    }
    assert_has(&best(&mut web, "proxy"), &["## Networks\n\nEach proxy is tried in turn."], &[]);
}

#[test]
fn the_introduction_wins_a_question_and_not_a_name() {
    let source = format!(
        "# Manual\n\nIt packs binary data.\n\n## Filler\n\n{}\n\n## Buffers\n\nBinary data in, binary data out.\n",
        filler(24)
    );
    let mut web = Web::with(URL, markdown(&source));
    let mut starts_with_introduction = |query: &str| {
        let output = web.output(json!({ "url": URL, "query": query }));
        output.find("It packs").unwrap() < output.find("data out").unwrap()
    };
    assert!(starts_with_introduction("how do I read binary data"));
    assert!(!starts_with_introduction("binary data"));
}

#[test]
fn code_stays_with_the_text_that_explains_it() {
    let code = format!("Set a backoff:\n\n```sh\n{}```", "go\n".repeat(200));
    assert_has(&best(&mut manual(), "backoff"), &[&code], &[]);
}

#[test]
fn no_match_says_so_and_gives_the_outline() {
    let output = manual().output(json!({ "url": URL, "query": "zeppelin" }));
    assert_has(
        &output,
        &["No passage matches \"zeppelin\"", "scope=\"site\"", "- Hooks (#hooks)"],
        &["Lorem"],
    );
}

#[test]
fn many_equal_matches_fill_a_short_first_page_and_the_rest_follow() {
    let source: String = (0..40).map(|n| format!("## Part «{n}»\n\n{}\n\n", filler(10))).collect();
    let mut web = Web::with(URL, markdown(&source));
    let mut page = |page: usize| web.output(json!({ "url": URL, "query": "ipsum", "page": page }));
    let count: usize = field(&page(1), "page_count").parse().unwrap();
    let pages: Vec<String> = (1..=count).map(page).collect();
    assert!(pages[0].ends_with("repeat this call with page=2]"));
    assert!((4500..6700).contains(&pages[0].len()), "{}", pages[0].len());
    assert!(pages.iter().all(|page| page.len() < 9000));
    assert!((0..40).all(|n| pages.concat().matches(&format!("## Part «{n}»")).count() == 1));
    let priced = web.output(json!({ "url": URL, "query": "ipsum", "max_tokens": 4000 }));
    assert!((12_000..=16_000).contains(&priced.len()), "{}", priced.len());
}

#[test]
fn the_first_page_stops_where_the_scores_fall() {
    let mut source = format!("## Mooring\n\nTie the boat to a buoy at anchor. {}\n\n", filler(9));
    source.extend((0..30).map(|n| format!("## Trip {n}\n\n{} A boat.\n\n", filler(9))));
    let call =
        json!({ "url": URL, "query": "how to tie a boat", "query_variants": ["buoy anchor"] });
    let output = Web::with(URL, markdown(&source)).output(call);
    assert_has(&output, &["Tie the boat", "page=2"], &["Trip 2"]);
}

#[test]
fn a_weaker_passage_loses_its_idle_end_to_page_2_but_never_a_deprecation() {
    let entry = |name: &str, last: &str| {
        format!("## {name}\n\nIt rings a bell.\n\n{} {last}\n\n", filler(3))
    };
    let source =
        entry("Bell", "BEST-END") + &entry("Gong", "IDLE-END") + &entry("Horn", "Deprecated.");
    let mut web = Web::with(URL, markdown(&source));
    let mut page = |page: usize| {
        web.output(json!({ "url": URL, "query": "what rings the bell", "page": page }))
    };
    assert_has(&page(1), &["BEST-END", "(#gong), shortened]", "Deprecated."], &["IDLE-END"]);
    assert_has(&page(2), &["[webfetch: Gong (#gong)]", "IDLE-END"], &["rings"]);
}

#[test]
fn the_best_passage_brings_the_deprecation_at_the_end_of_its_entry() {
    let middle = format!("{}\n\n", filler(6)).repeat(6);
    let source = format!(
        "## ring\n\nSounds the bell.\n\n{middle}Deprecated since 3.7.\n\n## hush\n\nQuiet.\n"
    );
    let output =
        Web::with(URL, markdown(&source)).output(json!({ "url": URL, "query": "sound a bell" }));
    assert_has(
        &output,
        &["Sounds the bell.", "[webfetch: ring (#ring)]\nDeprecated since 3.7."],
        &["Quiet"],
    );
}

#[test]
fn the_title_is_in_the_first_label_only() {
    let output = manual().output(json!({ "url": URL, "query": "keep the cache" }));
    assert_eq!(output.matches("[webfetch: Manual").count(), 1);
    assert_has(&output, &["[webfetch: (#flags)]"], &[]);
}

#[test]
fn a_section_narrows_a_query_and_text_without_headings_is_placed_by_line() {
    let output = manual().output(json!({ "url": URL, "query": "cache", "section": "Flags" }));
    assert_has(&output, &["build afresh"], &["no-cache-dir"]);
    let log = format!("{}the needle\n", "just hay\n".repeat(5000));
    let output = Web::with(URL, text(&log)).output(json!({ "url": URL, "query": "needle" }));
    assert_has(&output, &["[webfetch: From line 49", "the needle"], &[]);
}

#[test]
fn variants_find_other_words_and_a_wrong_guess_keeps_the_answer() {
    let mut web = manual();
    let mut ask = |query: &str, variants| {
        web.output(json!({ "url": URL, "query": query, "query_variants": variants }))
    };
    for variants in
        [json!(["zeppelin", "--no-cache"]), json!("--no-cache"), json!(r#"["--no-cache"]"#)]
    {
        assert_has(&ask("from scratch", variants), &["build afresh"], &[]);
    }
    let output = ask("Which proxies are tried?", json!(["lorem ipsum", "useEffect"]));
    assert_has(&output, &["Each proxy is tried in turn."], &[]);
    let error =
        web.error(json!({ "url": URL, "query": "a", "query_variants": ["a", "b", "c", "d"] }));
    assert_has(&error, &["`query_variants`", "at most 3"], &[]);
}

#[test]
fn an_exact_hit_leaves_weaker_ones_to_the_next_page() {
    let method = |name: &str, text: &str| format!("## {name}\n\n{text} {}\n\n", filler(4));
    let mut source = method("shrink_to_fit", "Gives back spare room.");
    source.extend((0..30).map(|n| method(&format!("grow{n}"), "May shrink first, to fit.")));
    let mut web = Web::with(URL, markdown(&source));
    let output = web.output(json!({ "url": URL, "query": "shrink_to_fit" }));
    assert_has(&output, &["spare room", "page=2"], &["grow"]);
    assert_has(
        &web.output(json!({ "url": URL, "query": "shrink_to_fit", "page": 2 })),
        &["grow0"],
        &[],
    );
    assert_has(&web.output(json!({ "url": URL, "query": "how to shrink it" })), &["grow0"], &[]);
}

#[test]
fn source_is_placed_by_line_and_a_cut_json_value_says_so() {
    let url = "https://a.example/tide.py";
    let source = "import sea\n\ndef rise():\n    pass\n\ndef fall():\n    ebb()\n";
    let output = Web::with(url, text(source)).output(json!({ "url": url, "query": "ebb" }));
    assert_has(&output, &["(#fall), from line 6]"], &[]);
    let value = json!({ "name": "bay", "log": format!("{} ebb", filler(200)) }).to_string();
    let mut web = Web::with(URL, typed("application/json", value));
    assert_has(&web.output(json!({ "url": URL, "query": "ebb" })), &["[webfetch: Part of "], &[]);
}
