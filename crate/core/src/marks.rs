//! The marks that tell our own words from a page's.

pub const NOTICE_OPENING: &str = "[webfetch:";
pub const TRUNCATION_MARK: &str = "[..content truncated..]";

/// Changes the bracket of anything in a page that would pass for a notice. Offsets stay as they are.
pub fn defuse(text: &mut String) {
    for mark in [NOTICE_OPENING, &TRUNCATION_MARK[..TRUNCATION_MARK.len() - 1]] {
        let starts: Vec<usize> = memchr::memmem::find_iter(text.as_bytes(), mark).collect();
        for start in starts {
            text.replace_range(start..start + 1, "(");
        }
    }
}
