//! Work on the host's thread gives way in proportion to its size, and hostile text stays cheap.

use smartfetch_document::markdown::{Dialect, links, scan};
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::{Cutter, Size};
use smartfetch_document::section::{self, Likeness};
use smartfetch_document::{Document, Format, json, lines, llms};
use std::cell::Cell;
use std::task::{Context, Waker};

fn pauses(work: impl AsyncFnOnce(&Pace)) -> usize {
    let count = Cell::new(0);
    let pace = Pace::new(|| async { count.set(count.get() + 1) });
    let poll = std::pin::pin!(work(&pace)).poll(&mut Context::from_waker(Waker::noop()));
    assert!(poll.is_ready());
    count.get()
}

#[test]
fn looking_for_a_section_pauses() {
    let text = format!("## {}\n", "приливы ".repeat(15)).repeat(5000);
    let structure = &scan(&text, Dialect::Markdown);
    let document = Document { text: &text, structure, format: Format::Markdown };
    let find = async |pace: &Pace| {
        assert!(section::find(document, "отлив", Likeness::Words, pace).await.is_none());
    };
    assert!(pauses(find) > 50);
    assert!(pauses(async |pace| _ = section::nearest(structure, "отлив", 8, pace).await) > 5);
}

#[test]
fn paging_and_counting_short_lines_pause() {
    let text = "a\n".repeat(5 << 20);
    let document = Document { text: &text, structure: &Default::default(), format: Format::Text };
    let cutter = Cutter { document, room: Size { bytes: 50_000, line_ends: 2000 } };
    assert!(pauses(async |pace| _ = cutter.pages(0..text.len(), Size::default(), pace).await) > 50);
    let count = async |pace: &Pace| {
        assert_eq!(lines::number_at(&text, 9_000_000, pace).await, 4_500_001);
        assert_eq!(lines::span(&text, 32_769, 4_500_000, pace).await, Some(65_536..9_000_000));
    };
    assert!(pauses(count) >= 4);
}

/// Each took minutes or more when a loop was quadratic.
#[test]
fn hostile_markdown_is_read() {
    let fence = format!("{}```{}", " ".repeat(500_000), "\n".repeat(500_000));
    assert_eq!(scan(&fence, Dialect::Markdown).frames[0].range, 0..fence.len());
    let unclosed = "[](<".repeat(500_000);
    assert_eq!(links::resolve(&unclosed, &"https://a.example".parse().unwrap()), unclosed);
    assert_eq!(llms::base_url(&format!("Base URL: https://a.example/{}", "a".repeat(5000))), None);
}

#[test]
fn json_that_is_deep_or_cut_is_read() {
    let deep = format!("{}1{}", "[".repeat(200_000), "]".repeat(200_000));
    assert!(json::scan(&deep, false).is_some());
    assert!(json::find(&deep, false, "key").unwrap().is_err());
    let cut = r#"{"a":[1,2],"b":{"c":"unfini"#;
    assert!(json::scan(cut, false).is_none());
    assert_eq!(&cut[json::find(cut, true, "/a").unwrap().unwrap().range], "[1,2]");
}
