//! What a response's links say: where its Markdown form is, and its later pages.

use super::media_type::essence;

/// Whether a link with this `rel` and `type` leads to a Markdown twin. <https://llmstxt.org/>
pub fn is_twin(rel: &str, media_type: &str) -> bool {
    has_relation(rel, "alternate")
        && essence(media_type).is_some_and(|name| name == "text/markdown")
}

/// Whether a link leads to the next page of a list.
pub fn is_next(rel: &str, _media_type: &str) -> bool {
    has_relation(rel, "next")
}

/// Whether a link leads to the last page of a list.
pub fn is_last(rel: &str, _media_type: &str) -> bool {
    has_relation(rel, "last")
}

fn has_relation(rel: &str, wanted: &str) -> bool {
    rel.split_ascii_whitespace().any(|name| name.eq_ignore_ascii_case(wanted))
}

/// Returns the first target in a `Link` header whose `rel` and `type` pass the test.
/// <https://www.rfc-editor.org/rfc/rfc8288#section-3>
pub fn in_header(header: &str, is_wanted: fn(&str, &str) -> bool) -> Option<&str> {
    header.split('<').find_map(|link| {
        let (target, parameters) = link.split_once('>')?;
        let parameter = |wanted: &str| {
            let mut pairs = parameters.split(';').filter_map(|pair| pair.split_once('='));
            let found = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(wanted));
            found.map_or("", |(_, value)| value.trim_matches([' ', '"', ',']))
        };
        is_wanted(parameter("rel"), parameter("type")).then_some(target)
    })
}
