//! The text of a Markdown heading, as a reader sees it.

use memchr::memchr;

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

/// Each of these marks may cost a search of the line, so later ones are left as they are.
const MAX_MARKS: usize = 100;

/// Without emphasis marks, link targets, images and HTML tags.
pub fn plain(markdown: &str) -> String {
    let mut text = String::with_capacity(markdown.len());
    let mut rest = markdown;
    let last_link = markdown.rfind("](").map_or(usize::MAX, |at| markdown.len() - at);
    for _ in 0..MAX_MARKS {
        let Some(at) = rest.find(['`', '\\', '*', '_', '[', ']', '<', '!', '&']) else { break };
        text += &rest[..at];
        let has_link = rest.len() - at >= last_link;
        let (kept, after) =
            read_syntax(&rest[at..], text.ends_with(char::is_alphanumeric), has_link);
        text += &kept;
        rest = after;
    }
    text += rest;
    text.trim().to_owned()
}

/// What the syntax at the start of `text` shows, and what follows it.
fn read_syntax(
    text: &str,
    follows_letter: bool,
    has_link: bool,
) -> (std::borrow::Cow<'_, str>, &str) {
    let sign = char::from(text.as_bytes()[0]);
    let (run, after_run) = text.split_at(text.len() - text.trim_start_matches(sign).len());
    let after = |close| memchr(close, text.as_bytes()).map(|at| ("", &text[at + 1..]));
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
        '!' if text.starts_with("![") && has_link => after(b')'),
        '[' if has_link => Some(("", &text[1..])),
        ']' if text.starts_with("](") => after(b')'),
        // Capitals start a type parameter, as in `Vec<T>`.
        '<' if text[1..].starts_with(|c: char| c.is_ascii_lowercase() || c == '/') => after(b'>'),
        '&' if let Some(end) = text.bytes().take(32).position(|byte| byte == b';') => {
            return (htmlize::unescape(&text[..=end]), &text[end + 1..]);
        }
        _ => None,
    };
    let (shown, rest) = found.unwrap_or_else(|| text.split_at(1));
    (shown.into(), rest)
}
