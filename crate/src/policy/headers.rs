//! The request headers.

use crate::arguments::Format;
use crate::effect::Head;

pub const BROWSER_AGENT: &str = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 \
(KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36";

/// Cloudflare challenges a browser's name on a connection that is not a browser's, but often lets
/// the same request through under an honest one.
pub const HONEST_AGENT: &str = "opencode";

pub fn is_challenge(head: &Head) -> bool {
    head.status == 403 && head.list("cf-mitigated").any(|value| value == "challenge")
}

pub fn for_request(format: Format, user_agent: &str) -> Vec<(String, String)> {
    let accept = match format {
        Format::Markdown => "text/markdown, text/html, application/xhtml+xml, */*",
        Format::Text => "text/plain, text/markdown, text/html, application/xhtml+xml, */*",
        Format::Html => "text/html, application/xhtml+xml, */*",
    };
    [
        ("user-agent", user_agent),
        ("accept", accept),
        ("accept-language", "en-US,en;q=0.9"),
        ("accept-encoding", "gzip, br"),
    ]
    .map(|(name, value)| (name.to_owned(), value.to_owned()))
    .into()
}
