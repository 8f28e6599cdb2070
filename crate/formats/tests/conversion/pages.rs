//! Each `tests/pages/NAME.html` must give `NAME.md`, and `NAME.whole.md`, `NAME.txt` and
//! `NAME.main.htm` where those exist.

use crate::converted;
use smartfetch_document::Format;
use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let folder =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/pages")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "html")).collect();
    assert!(!pages.is_empty());
    pages
}

#[test]
fn pages_give_their_expected_output() {
    let outputs = [
        ("md", Format::Markdown, true),
        ("whole.md", Format::Markdown, false),
        ("txt", Format::Text, true),
        ("main.htm", Format::Html, true),
    ];
    for page in pages() {
        let html = fs::read_to_string(&page).unwrap();
        for (extension, format, extract_main) in outputs {
            let path = page.with_extension(extension);
            if extension == "md" || path.exists() {
                let actual = converted(&html, format, extract_main).content + "\n";
                assert!(
                    actual == fs::read_to_string(&path).unwrap_or_default(),
                    "{} differs from:\n{actual}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for page in pages() {
        let html = fs::read_to_string(&page).unwrap();
        let from_windows = format!("\u{feff}{}", html.replace('\n', "\r\n"));
        assert_eq!(crate::main_content(&from_windows).content, crate::main_content(&html).content);
    }
}

#[test]
fn every_comment_of_a_long_thread_keeps_its_author_whatever_its_row_is_called() {
    let remarks = ["Source?", "The datum was never surveyed again after the pier was rebuilt."];
    let row = |n: usize| {
        format!(
            r#"<tr><td><table><tr><td></td><td><div><a href="user?id=name{n}">name{n}</a>
<a href="item?id={n}">{n} hours ago</a></div><div class="comment"><div>{}</div>
<div class="reply"><a href="reply?id={n}">reply</a></div></div></td></tr></table></td></tr>"#,
            remarks[n % 2]
        )
    };
    let rows: String = (0..40).map(row).collect();
    let html = format!(r#"<title>Tides</title><table class="comment-tree">{rows}</table>"#);
    let content = crate::main_content(&html).content;
    assert_eq!((content.matches("[name").count(), content.matches("Source?").count()), (40, 20));
}

#[test]
fn no_word_of_the_address_or_the_title_brings_back_an_articles_comments() {
    let html = include_str!("../../../../tests/pages/select--comments.html");
    let usual = crate::main_content(html).content;
    let about_forums = html.replace("</title>", " | Harbour Forum</title>");
    for path in ["blog/discussing-tides", "forum/t/tides", "news/comments/7", "threading"] {
        let url = format!("https://example.com/{path}");
        assert_eq!(crate::converted_at(&url, &about_forums, Format::Markdown, true).content, usual);
    }
}

#[test]
fn a_title_has_the_spaces_that_its_heading_is_written_with() {
    let page = crate::whole_page(
        "<h3><code class=tsd-tag>Optional</code><span>depth</span></h3>\
        <h3><span class=a>Required</span>width</h3>\
        <h3><span class=name>height</span><span class=type>number</span></h3>\
        <h3>Tides<span style=display:block>a guide</span></h3>",
    );
    assert_eq!(
        page.headings,
        ["Optional depth", "Required width", "height number", "Tides a guide"]
    );
}
