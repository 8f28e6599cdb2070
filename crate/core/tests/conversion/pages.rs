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
