//! The short cuts for common letters agree with Unicode's tables.

use smartfetch_document::text::{is_alphanumeric, lowered};

#[test]
fn every_character_is_classed_and_lowered_as_the_tables_say() {
    for c in char::MIN..=char::MAX {
        assert_eq!(is_alphanumeric(c), c.is_alphanumeric(), "{c:?}");
        assert_eq!(lowered(c.encode_utf8(&mut [0; 4])).next(), c.to_lowercase().next(), "{c:?}");
    }
}
