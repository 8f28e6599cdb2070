//! The short cuts for common letters agree with Unicode's tables.

use smartfetch_document::text::{collapse_whitespace, is_alphanumeric, lowered};

#[test]
fn every_character_is_classed_and_lowered_as_the_tables_say() {
    for c in char::MIN..=char::MAX {
        assert_eq!(is_alphanumeric(c), c.is_alphanumeric(), "{c:?}");
        assert_eq!(lowered(c.encode_utf8(&mut [0; 4])).next(), c.to_lowercase().next(), "{c:?}");
    }
}

#[test]
fn every_kind_of_white_space_collapses() {
    for c in ('\0'..='\u{3100}').chain(['\u{feff}']) {
        for text in [format!("a{c}b"), format!("{c}a {c}b{c}"), format!(" a{c}{c}b ")] {
            let words: Vec<&str> = text.split_whitespace().collect();
            assert_eq!(collapse_whitespace(&text), words.join(" "), "{c:?}");
        }
    }
}
