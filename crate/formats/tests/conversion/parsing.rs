//! Our parser against `html5ever`, which follows the standard to the letter: a broken page must
//! read the same as the well-formed one that `html5ever` makes of it.

use crate::{converted, whole_page};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use html5ever::{ParseOpts, parse_document, serialize};
use markup5ever_rcdom::{RcDom, SerializableHandle};
use smartfetch_document::Format;

const BLOCKS: &str = "<p> </p> <div> </div> <DIV/> <ul> <ol> <li> </li> </ul> <dl> <dt> <dd> </dl> <h2> </h3> <blockquote> </blockquote> <pre> </pre> <br> </br> <hr> <span> </span> <x-y> </X-Y> <button> </button> <form> </form> </body> <template> </template>";
const TABLES: &str = "<table> </table> <tr> </tr> <td> </td> <th> <tbody> <thead> </thead> <caption> <col> <div> </div> <p> <span>";
/// No headings: whether one nests in another depends on reopened formatting, which we leave out.
const FORMATTING: &str = "<b> </b> <i> </i> <a> </a> <font> </font> <div> </div> <section> </section> <blockquote> </blockquote> <p> </p>";
const SYNTAX: &str = r#"<script> </script> </script~> <!-- --> --!> <!--> <style> </style> <title> </title> <svg> </svg> <path/> <![CDATA[ ]]> <?x > < </ <p <p~a=" " <p~a=' ' <p~a= = / &amp &notin; &not &#x41 &#128; &; <p>"#;

fn well_formed(html: &str) -> String {
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..Default::default() };
    let dom = parse_document(RcDom::default(), ParseOpts { tree_builder, ..Default::default() })
        .one(format!("<!doctype html><body>{html}"));
    let mut bytes = Vec::new();
    serialize(&mut bytes, &SerializableHandle::from(dom.document), Default::default()).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn broken_markup_reads_as_the_standard_repairs_it() {
    for pieces in [BLOCKS, TABLES, FORMATTING, SYNTAX] {
        let pieces: Vec<String> = pieces.split(' ').map(|piece| piece.replace('~', " ")).collect();
        for seed in 0..1500 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut piece = || &pieces[random.usize(..pieces.len())];
            let html: String = (0..6).map(|n| format!("{}{} w{n} ", piece(), piece())).collect();
            let [ours, standard] = [&html, &well_formed(&html)]
                .map(|html| converted(html, Format::Text, false).content);
            assert_eq!(ours, standard, "{html}");
        }
    }
}

#[test]
fn a_link_ends_at_its_end_tag_even_inside_a_block() {
    assert_eq!(
        whole_page("<a href=/x><div>one</a> two</div>").content,
        "[one](https://example.com/x) two"
    );
}

#[test]
fn attributes_are_read_in_every_spelling() {
    for link in [
        "<A HREF=/x?a=1&amp;copy=2>",
        "<a\nhref = '/x?a=1&copy=2' href=/y>",
        "<a title=\">\"href=\"/x?a=1&#38;copy=2\"/>",
    ] {
        assert_eq!(
            whole_page(&format!("{link}x")).content,
            "[x](https://example.com/x?a=1&copy=2)"
        );
    }
}

#[test]
fn xhtml_may_close_any_element_in_its_start_tag() {
    assert_eq!(
        whole_page("<?xml version='1.0'?><title/><script src='a'/><p>text</p>").content,
        "text"
    );
}

#[test]
fn no_spelling_of_a_control_character_gets_through() {
    assert_eq!(whole_page("a\x1b[0m&#27;&#x7f;\u{9b}\0b\x0cc").content, "ab c");
}
