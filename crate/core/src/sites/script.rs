//! Finds settings in a page's scripts without running them.

const MAX_VALUE_BYTES: usize = 2048;

/// The string in the first `name: "…"` or `name="…"` that is not commented out.
pub fn setting<'a>(source: &'a str, name: &str) -> Option<&'a str> {
    source.match_indices(name).find_map(|(at, _)| {
        let before = &source[source.ceil_char_boundary(at.saturating_sub(100))..at];
        let line = before.rsplit('\n').next().unwrap_or(before);
        let is_apart = !line.ends_with(|c: char| c.is_alphanumeric() || "_-".contains(c));
        let rest = source[at + name.len()..].trim_start_matches(['"', '\'']).trim_start();
        let is_live = is_apart && !line.trim_start().starts_with("//");
        if is_live { string_at(rest.strip_prefix([':', '='])?) } else { None }
    })
}

/// The string literal that `source` starts with, unless it is empty or a template.
pub fn string_at(source: &str) -> Option<&str> {
    let source = source.trim_start();
    let quote = source.chars().next().filter(|quote| "\"'`".contains(*quote))?;
    let (value, _) = source[1..source.floor_char_boundary(MAX_VALUE_BYTES)].split_once(quote)?;
    (!value.is_empty() && !value.contains("${")).then_some(value)
}
