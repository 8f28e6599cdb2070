//! The request headers.

use crate::http::head::Head;
use smartfetch_document::Format;

pub const BROWSER_AGENT: &str = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 \
(KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36";

pub fn is_challenge(head: &Head) -> bool {
    head.status == 403 && head.list("cf-mitigated").any(|value| value == "challenge")
}

/// Many sites refuse a browser's name on a connection that is not a browser's, and let the same
/// request through under an honest one. A name that the user chose is changed only for a challenge.
pub fn may_refuse_agent(head: &Head, user_agent: &str) -> bool {
    let is_rate_limit =
        head.retry_after().is_some() || head.header("x-ratelimit-remaining") == Some("0");
    is_challenge(head) || (head.status == 403 && user_agent == BROWSER_AGENT && !is_rate_limit)
}

/// Narrower values draw 404, 406 and 415 from real servers.
pub fn accept(format: Format) -> &'static str {
    match format {
        Format::Markdown | Format::Text => "text/markdown, text/html;q=0.9, */*;q=0.8",
        Format::Html => "text/html, application/xhtml+xml, */*",
    }
}

/// `configured` has its names in lower case, and wins.
pub fn for_request(
    accept: &str,
    user_agent: &str,
    configured: &[(&str, &str)],
) -> Vec<(String, String)> {
    let usual = [
        ("user-agent", user_agent),
        ("accept", accept),
        ("accept-language", "en-US,en;q=0.9"),
        ("accept-encoding", "gzip, br"),
    ];
    let usual =
        usual.into_iter().filter(|(name, _)| configured.iter().all(|(other, _)| name != other));
    let all = usual.chain(configured.iter().copied());
    all.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}
