//! The two ways in which rules name URLs: with `*` for any text, and by a domain.

/// Whether all of `text` matches `pattern`, in which each `*` stands for any text or none.
/// Each piece between two `*` is searched for once, so there is no backtracking.
pub fn matches_wildcards(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    text.strip_prefix(first)
        .and_then(|text| text.strip_suffix(last))
        .and_then(|inner| {
            middle.split('*').try_fold(inner, |text, piece| Some(text.split_once(piece)?.1))
        })
        .is_some()
}

/// Whether `host` is `domain` or one of its subdomains. Both are in lower case, and a final dot
/// on the host is ignored.
pub fn is_under_domain(host: &str, domain: &str) -> bool {
    let subdomain = host.trim_end_matches('.').strip_suffix(domain);
    subdomain.is_some_and(|subdomain| subdomain.is_empty() || subdomain.ends_with('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_stands_for_any_text_and_pieces_do_not_overlap() {
        for (pattern, text, is_match) in [
            ("*", "", true),
            ("a*c*e", "abcde", true),
            ("a**e", "ae", true),
            ("a*a", "a", false),
            ("*b*b", "ab", false),
            ("a", "ab", false),
        ] {
            assert_eq!(matches_wildcards(pattern, text), is_match, "{pattern} {text}");
        }
    }

    #[test]
    fn a_domain_covers_whole_labels_only() {
        let covered = ["a.example", "x.y.a.example.", "nota.example", "a.example.b.example"]
            .map(|host| is_under_domain(host, "a.example"));
        assert_eq!(covered, [true, true, false, false]);
    }
}
