//! Finds a string in a text of any size, such as a page's source.
//!
//! In WebAssembly, `str`'s own methods read a byte at a time, and these read sixteen.

use memchr::memmem;

/// Whether `text` has `mark` in it.
pub fn has(text: &str, mark: &str) -> bool {
    after(text, mark).is_some()
}

/// Whether `text` has one of the marks in it.
pub fn has_any(text: &str, marks: &[&str]) -> bool {
    marks.iter().any(|mark| has(text, mark))
}

/// All that follows the first `mark`.
pub fn after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    memmem::find(text.as_bytes(), mark.as_bytes()).map(|at| &text[at + mark.len()..])
}

/// The offset of each `mark`.
pub fn offsets<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = usize> + 'a {
    memmem::find_iter(text.as_bytes(), mark)
}

/// The text from the end of each `mark` up to the next one.
pub fn pieces_after<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    let mut starts = offsets(text, mark).peekable();
    std::iter::from_fn(move || {
        let start = starts.next()? + mark.len();
        Some(&text[start..starts.peek().copied().unwrap_or(text.len())])
    })
}

#[cfg(test)]
mod tests {
    use super::{after, has_any, pieces_after};

    #[test]
    fn it_finds_what_the_standard_methods_do() {
        for text in ["", "<s", "é<s<sé<s", "a<s b", "none"] {
            assert_eq!(after(text, "<s"), text.split_once("<s").map(|(_, rest)| rest));
            assert_eq!(has_any(text, &["b", "sé"]), text.contains('b') || text.contains("sé"));
            assert!(pieces_after(text, "<s").eq(text.split("<s").skip(1)));
        }
    }
}
