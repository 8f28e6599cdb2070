//! Which of a page's requests may leave, and with which headers. The gate has the last word.

use crate::http::head::Head;
use crate::http::headers;
use crate::http::target::check;
use crate::options::Options;
use crate::runtime::effect::Method;
use crate::runtime::page_effect::{PageRequest, PageResponse};
use serde_bytes::ByteBuf;
use smartfetch_http::patterns::is_under_domain;
use url::Url;

const MAX_POST_BYTES: usize = 1 << 20;

/// The types of request that can put text on a page. The others are images, fonts, media, beacons
/// and prefetches.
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

/// The URLs of the scripts and sockets by which development servers reload a page have one of these.
const LIVE_RELOAD_MARKS: [&str; 8] = [
    "@vite/client",
    "webpack-hmr",
    "webpack_hmr",
    "_next/hmr",
    "webpack-dev-server",
    "sockjs-node",
    "livereload",
    "browser-sync",
];

/// This policy leaves a document no pop-ups, downloads, dialogs or plug-ins.
/// <https://html.spec.whatwg.org/multipage/browsers.html#sandboxing>
const SANDBOX: &str = "sandbox allow-scripts allow-same-origin allow-forms";

/// Whether the page may lack text without this request. The others fail, and are not reported.
pub fn is_needed(request: &PageRequest) -> bool {
    NEEDED_TYPES.contains(&request.resource_type.as_str())
        // The page's icon is of the type "Other".
        && !request.header("accept").is_some_and(is_media)
}

/// Whether a media type is that of an image, a font, a sound or a video.
pub fn is_media(content_type: &str) -> bool {
    MEDIA_TYPES.iter().any(|start| content_type.starts_with(start))
}

/// Whether `url` serves only to reload the page when a developer saves a file.
pub fn is_live_reload(url: &str) -> bool {
    LIVE_RELOAD_MARKS.iter().any(|mark| url.contains(mark))
}

/// Whether the request is for the document of the page or of a frame.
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
    if request.is_too_large {
        return Err("it is too large to send");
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

/// Whether `url` is of the page's own service. Another port is another service.
fn is_own_site(url: &Url, page: &Url) -> bool {
    is_own_name(url, page) && (url.scheme(), url.port()) == (page.scheme(), page.port())
}

/// Whether `url` has the page's host or a name under it. A name beside the page's may have another
/// owner, as on `github.io`.
pub fn is_own_name(url: &Url, page: &Url) -> bool {
    let (Some(name), Some(own)) = (url.domain(), page.domain()) else {
        return url.host() == page.host();
    };
    is_under_domain(name, own.strip_prefix("www.").unwrap_or(own))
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

/// Whether the request goes without the headers that the user has configured for the page's origin.
/// A page could otherwise act in the user's name merely by being read.
pub fn withholds_headers(request: &PageRequest, url: &Url, page: &Url, options: &Options) -> bool {
    request.method == "POST"
        && url.origin() == page.origin()
        && !options.headers_for(url).is_empty()
}

/// The headers to send: ours, those that the user has configured, and then the browser's.
pub fn request_headers(
    request: &PageRequest,
    url: &Url,
    page: &Url,
    options: &Options,
    user_agent: &str,
) -> Vec<(String, String)> {
    // Any script of any page could otherwise read an API with the user's token, and send it on.
    let is_trusted =
        url.origin() == page.origin() && !withholds_headers(request, url, page, options);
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

/// The server's response as the browser gets it.
pub fn response(request: &PageRequest, head: &Head, body: Vec<u8>) -> PageResponse {
    let mut headers = head.headers.clone();
    headers.retain(|(name, _)| !TRANSPORT_HEADERS.contains(&name.as_str()));
    if is_document(request) {
        headers.push(("content-security-policy".into(), SANDBOX.into()));
    }
    PageResponse { status: head.status, headers, body: body.into() }
}
