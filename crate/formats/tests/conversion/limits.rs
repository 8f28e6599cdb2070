//! Pages that are broken or built to hurt keep their text, or say that they were cut.

use crate::{converted, main_content, whole_page};
use smartfetch_document::Format;

#[test]
fn deep_nesting_keeps_its_text_in_every_format() {
    for opening in [
        "<div>",
        "<b>",
        "<ul><li>",
        "<blockquote>",
        "<table><tr><td>",
        "<a href=x><h2>",
        "<math><mrow>",
        "<pre><span>",
        "<template shadowrootmode=open>",
    ] {
        let html = format!("<p>first</p>{}deepest", opening.repeat(2000));
        for format in [Format::Markdown, Format::Text, Format::Html] {
            let page = converted(&html, format, true);
            assert!(
                page.content.contains("deepest") && page.cut_at.is_none(),
                "{opening} {format:?}"
            );
        }
    }
}

#[test]
fn code_survives_under_any_depth_of_wrappers() {
    let html =
        format!("{}<pre>a\n  b</pre>{}<p>after", "<div>".repeat(5000), "</div>".repeat(5000));
    assert_eq!(whole_page(&html).content, "```\na\n  b\n```\n\nafter");
}

#[test]
fn unclosed_formatting_does_not_multiply() {
    let html: String = (0..5000).map(|n| format!("<p><b id={n}>x")).collect();
    assert_eq!(whole_page(&html).content, ["**x**"; 5000].join("\n\n"));
}

#[test]
fn any_number_of_names_and_attributes_is_read() {
    let names: String =
        (0..2000).map(|n| format!("<custom-name-{n}>w </custom-name-{n}>")).collect();
    let attributes: String = (0..20_000).map(|n| format!(" a{n}=1 class=c{n}")).collect();
    assert_eq!(whole_page(&format!("{names}<p{attributes}>end")).word_count, 2001);
}

#[test]
fn a_page_with_too_many_nodes_is_flagged() {
    let page = whole_page(&format!("start{}end", "<br>".repeat(1_000_000)));
    assert_eq!((page.cut_at.is_some(), &page.content[..]), (true, "start"));
}

#[test]
fn huge_spans_stay_small() {
    let rows = "<tr><td colspan=99999 rowspan=99999>x<td>y".repeat(500);
    let page = main_content(&format!("<main><table><tr><th>a<th>b{rows}</table>"));
    assert!(page.content.len() < 300_000 && page.content.matches('y').count() == 500);
}

#[test]
fn a_script_with_markup_in_it_hides_nothing() {
    assert_eq!(
        whole_page("<script>if(a<b)x('</div><!--')</script><p>one<p>two").content,
        "one\n\ntwo"
    );
}

#[test]
fn streamed_parts_that_hold_each_other_make_no_cycle() {
    let html =
        "<template id=B:0></template><div hidden id=S:1>one<template id=B:1></template></div>";
    assert_eq!(whole_page(html).content, "one");
}

#[test]
fn tag_soup_never_panics_or_loses_a_word() {
    let pieces = "<p> </p> <div> </div> <b> </b> <i> <a~href=#n> </a> <table> <tr> <td> <th~colspan=2> <td~rowspan=0> </table> <ul> <ol~start=-3> <li> <li~id=n> </ul> <pre> </pre> <code> </code> <h2> </h2> <br> <hr> <dl> <dt> <sup> </sup> <blockquote> <details> <summary> <caption> <main> <article~class=post> <img~alt=é> <div~role=tabpanel> <div~class=note> é &amp; <!--$-->";
    let pieces: Vec<String> = pieces.split(' ').map(|piece| piece.replace('~', " ")).collect();
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let part = |n| {
            format!(
                "{} w{n}x more words ",
                (0..3).map(|_| &pieces[random.usize(..pieces.len())][..]).collect::<String>()
            )
        };
        let html: String = (0..20).map(part).collect();
        converted(&html, Format::Html, true);
        for format in [Format::Markdown, Format::Text] {
            let content = converted(&html, format, false).content;
            assert!(
                (0..20).all(|n| content.contains(&format!("w{n}x"))),
                "seed {seed}\n{html}\n{content}"
            );
        }
    }
}

#[test]
fn nothing_that_is_repeated_multiplies_a_page() {
    let long = "a".repeat(190);
    for html in [
        format!("<base href=/{}/>{}", long.repeat(9), "<a href=b>end</a> ".repeat(20_000)),
        format!(
            "<table><tr><th>{long}<th>b<tr><td><pre>a\nb</pre>{}",
            "<tr><td>end".repeat(20_000)
        ),
        format!(
            "<table><tr><th>a<th>b{}",
            format!("<tr><td colspan=30>{long}<td>end").repeat(20_000)
        ),
    ] {
        let content = whole_page(&html).content;
        assert!(content.len() < 6 * html.len(), "{} for {}", content.len(), &html[..30]);
        assert_eq!(content.matches("end").count(), 20_000);
    }
}

#[test]
fn a_page_with_too_many_blocks_to_score_is_kept_whole() {
    let page = main_content(&format!("<nav>Menu</nav><main>{}<p>last", "<p>tide".repeat(200_000)));
    assert!(!page.extracted_main && page.cut_at.is_none());
    assert!(page.content.starts_with("Menu\n\ntide") && page.content.ends_with("tide\n\nlast"));
}
