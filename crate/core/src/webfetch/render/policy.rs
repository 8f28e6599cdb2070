//! Which of a page's requests may leave, and with which headers. The gate has the last word.

use crate::http::address::is_private;
use crate::http::head::Head;
use crate::http::headers;
use crate::http::target::check;
use crate::options::Options;
use crate::runtime::effect::Method;
use crate::runtime::page_effect::{PageRequest, PageResponse};
use serde_bytes::ByteBuf;
use url::Url;

const MAX_POST_BYTES: usize = 1 << 20;

/// All that can put text on a page. Images, fonts, media, beacons and prefetches are the rest.
const NEEDED_TYPES: [&str; 8] =
    ["Document", "Script", "Stylesheet", "XHR", "Fetch", "EventSource", "Preflight", "Other"];

const MEDIA_TYPES: [&str; 4] = ["image/", "font/", "audio/", "video/"];

/// These are about the connection or the coding of a body, and both are ours.
const TRANSPORT_HEADERS: [&str; 9] = [
    "host",
    "connection",
    "keep-alive",
    "upgrade",
    "expect",
    "content-length",
    "content-encoding",
    "transfer-encoding",
    "alt-svc",
];

/// Leaves a document no pop-ups, downloads, dialogs or plug-ins.
/// <https://html.spec.whatwg.org/multipage/browsers.html#sandboxing>
const SANDBOX: &str = "sandbox allow-scripts allow-same-origin allow-forms";

/// Whether the page may lack text without it. Others fail, and are not worth a word.
pub fn is_needed(request: &PageRequest) -> bool {
    NEEDED_TYPES.contains(&request.resource_type.as_str())
        // The page's icon is of the type "Other".
        && !request.header("accept").is_some_and(is_media)
}

pub fn is_media(content_type: &str) -> bool {
    MEDIA_TYPES.iter().any(|start| content_type.starts_with(start))
}

pub fn is_document(request: &PageRequest) -> bool {
    request.resource_type == "Document"
}

/// The method and body that a request of `page` is sent with, or why it is not sent.
pub fn admit<'a>(
    request: &'a PageRequest,
    url: &Url,
    page: &Url,
) -> Result<(Method, Option<&'a str>), &'static str> {
    if check(url).is_err() {
        return Err("the URL is not allowed");
    }
    if request.resource_type == "EventSource" {
        return Err("event streams are not read");
    }
    if is_document(request) && !request.is_top_frame && url.origin() != page.origin() {
        return Err("frames from other origins are not loaded");
    }
    match request.method.as_str() {
        "GET" => Ok((Method::Get, None)),
        "HEAD" => Ok((Method::Head, None)),
        "POST" if is_own_site(url, page) => {
            let body = request.body.as_ref().filter(|body| body.len() <= MAX_POST_BYTES);
            let text = body.and_then(|body| str::from_utf8(body).ok());
            Ok((Method::Post, Some(text.ok_or("a POST takes only text, up to 1 MiB")?)))
        }
        "POST" => Err("a POST goes only to the page's own site"),
        _ => Err("only GET, HEAD and POST are sent"),
    }
}

/// The page's host or a name under it. Another port is another service, and a name beside the
/// page's may have another owner, as on `github.io`.
fn is_own_site(url: &Url, page: &Url) -> bool {
    let (Some(name), Some(own)) = (url.domain(), page.domain()) else {
        return url.origin() == page.origin();
    };
    let prefix = name.strip_suffix(own.strip_prefix("www.").unwrap_or(own));
    prefix.is_some_and(|it| it.is_empty() || it.ends_with('.'))
        && (url.scheme(), url.port()) == (page.scheme(), page.port())
}

/// No OPTIONS leaves, so a CORS preflight is granted here. The request that follows is judged like
/// any other, and the browser still holds its response to the server's own CORS headers.
pub fn preflight_response(request: &PageRequest) -> Option<PageResponse> {
    let method = request.header("access-control-request-method")?;
    let granted = [
        ("origin", request.header("origin")?),
        ("methods", method),
        ("headers", request.header("access-control-request-headers").unwrap_or("")),
        ("credentials", "true"),
    ];
    let headers =
        granted.map(|(name, value)| (format!("access-control-allow-{name}"), value.into()));
    Some(PageResponse { status: 204, headers: headers.into(), body: ByteBuf::new() })
}

pub fn request_headers(
    request: &PageRequest,
    url: &Url,
    page: &Url,
    options: &Options,
    user_agent: &str,
) -> Vec<(String, String)> {
    // Otherwise any page could read an API with the user's token, and send on what it learns.
    let is_trusted =
        url.origin() == page.origin() || is_private(page) || !options.headers_for(page).is_empty();
    let configured = if is_trusted { options.headers_for(url) } else { Vec::new() };
    let accept = request.header("accept").unwrap_or("*/*");
    let mut all = headers::for_request(accept, user_agent, &configured);
    let ours: Vec<String> = all.iter().map(|(name, _)| name.clone()).collect();
    let is_passed_on = |(name, _): &&(String, String)| {
        !ours.contains(name) && !TRANSPORT_HEADERS.contains(&name.as_str())
    };
    all.extend(request.headers.iter().filter(is_passed_on).cloned());
    all
}

pub fn response(request: &PageRequest, head: &Head, body: Vec<u8>) -> PageResponse {
    let mut headers = head.headers.clone();
    headers.retain(|(name, _)| !TRANSPORT_HEADERS.contains(&name.as_str()));
    if is_document(request) {
        headers.push(("content-security-policy".into(), SANDBOX.into()));
    }
    PageResponse { status: head.status, headers, body: body.into() }
}
