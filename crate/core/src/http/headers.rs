//! The request headers.

use crate::http::head::Head;

/// The `User-Agent` that is sent unless the user chose another.
pub const BROWSER_AGENT: &str = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 \
(KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36";

/// Asks for a site's own Markdown, and else for the page. Narrower values draw 404, 406 and 415 from
/// real servers.
pub const MARKDOWN_FIRST: &str = "text/markdown, text/html;q=0.9, */*;q=0.8";

/// Asks for the page that a browser gets.
pub const HTML_FIRST: &str = "text/html, application/xhtml+xml, */*";

/// The headers with which Cloudflare, Vercel and AWS mark their bot checks.
const CHALLENGE_HEADERS: [&str; 3] = ["cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action"];

/// Whether a header says that the response is a bot check, which may have any status.
pub fn is_challenge(head: &Head) -> bool {
    let mut values = CHALLENGE_HEADERS.iter().flat_map(|name| head.list(name));
    values.any(|value| value == "challenge" || value == "captcha")
}

/// Many sites refuse a browser's name on a connection that is not a browser's, and let the same
/// request through under an honest one. A name that the user chose is changed only for a challenge.
pub fn may_refuse_agent(head: &Head, user_agent: &str) -> bool {
    is_challenge(head)
        || (head.status == 403 && user_agent == BROWSER_AGENT && !head.is_rate_limit())
}

/// Returns the headers of a request. Those in `configured`, whose names are in lower case, replace
/// the usual ones.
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
