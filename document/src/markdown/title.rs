//! The text of a Markdown heading, as a reader sees it.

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

/// Without emphasis marks, link targets, images and HTML tags.
pub fn plain(markdown: &str) -> String {
    let mut text = String::with_capacity(markdown.len());
    let mut rest = markdown;
    while let Some(at) = rest.find(['`', '\\', '*', '_', '[', ']', '<', '!', '&']) {
        text += &rest[..at];
        let (kept, after) = read_syntax(&rest[at..], text.ends_with(char::is_alphanumeric));
        text += &kept;
        rest = after;
    }
    text += rest;
    text.trim().to_owned()
}

/// What the syntax at the start of `text` shows, and what follows it.
fn read_syntax(text: &str, follows_letter: bool) -> (std::borrow::Cow<'_, str>, &str) {
    let sign = char::from(text.as_bytes()[0]);
    let (run, after_run) = text.split_at(text.len() - text.trim_start_matches(sign).len());
    let after = |close: &str| text.split_once(close).map(|(_, rest)| ("", rest));
    let found = match sign {
        '`' => after_run.split_once(run).or(Some((run, after_run))),
        '\\' => {
            text[1..].starts_with(|c: char| c.is_ascii_punctuation()).then(|| text[1..].split_at(1))
        }
        '_' if follows_letter && after_run.starts_with(char::is_alphanumeric) => {
            Some((run, after_run))
        }
        '*' if !follows_letter && after_run.starts_with(' ') => None,
        '*' | '_' => Some(("", after_run)),
        '!' if text.starts_with("![") && text.contains("](") => after(")"),
        '[' if text.contains("](") => Some(("", &text[1..])),
        ']' if text.starts_with("](") => after(")"),
        // Capitals start a type parameter, as in `Vec<T>`.
        '<' if text[1..].starts_with(|c: char| c.is_ascii_lowercase() || c == '/') => after(">"),
        '&' if let Some(end) = text.find(';').filter(|&end| end < 32) => {
            return (htmlize::unescape(&text[..=end]), &text[end + 1..]);
        }
        _ => None,
    };
    let (shown, rest) = found.unwrap_or_else(|| text.split_at(1));
    (shown.into(), rest)
}
