//! The text of a Markdown heading, as a reader sees it.

use super::inline::{Edit, Labels, Removal, edits};

/// Takes off an id written as `{#id}`, or in MDX as `{/* id */}`. It is empty if there is none.
pub fn split_id(title: &str) -> (&str, &str) {
    let attributes = title.trim_end().strip_suffix('}').and_then(|open| open.rsplit_once('{'));
    let id = attributes.and_then(|(title, inside)| {
        let inside = inside.trim_matches([' ', ':', '\\']);
        let id = inside.strip_prefix('#').or_else(|| inside.strip_prefix("/*"))?;
        Some((
            title.trim_end_matches('\\'),
            id.trim_start_matches([' ', '#']).split([' ', '*']).next()?,
        ))
    });
    id.unwrap_or((title, ""))
}

/// A heading's text without emphasis marks, link targets, images and tags.
pub fn plain(markdown: &str) -> String {
    let (mut text, mut copied) = (String::with_capacity(markdown.len()), 0);
    for Edit { range, replacement } in edits(markdown, Removal::AllButTitle, &Labels::default()) {
        text.extend([&markdown[copied..range.start], &replacement]);
        copied = range.end;
    }
    text += &markdown[copied..];
    text.trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn a_title_loses_its_markup_and_keeps_its_signs() {
        for (markdown, title) in [
            ("**Bold** and _light_ `a_b`", "Bold and light a_b"),
            ("\\*args and \\*kwargs*, char*", "*args and *kwargs*, char*"),
            (
                "[![CI](b.svg)](c) [Tide](https://a.example/a_(b)) &amp; <small>ebb</small>",
                "Tide & ebb",
            ),
            ("`retention`<Badge type=\"danger\" /> of Vec<T>", "retention of Vec<T>"),
            ("Tide [![npm][image]][url]", "Tide"),
            ("git add <file>", "git add <file>"),
        ] {
            assert_eq!(plain(markdown), title);
        }
    }
}
