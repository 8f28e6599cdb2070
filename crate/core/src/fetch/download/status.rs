//! Turns a failing status into an error that holds the server's page.

use super::body::{content_type, masked, read_on};
use crate::error::{Error, ErrorPage};
use crate::fetch::{Fetcher, convert};
use crate::http::head::Head;
use crate::http::headers::is_challenge;
use crate::http::target::Target;
use crate::output::notice;
use crate::runtime::host::Response;
use smartfetch_document::Format;
use smartfetch_document::text::{listed, shorten};
use smartfetch_formats::kind::{BodyKind, MAX_TEXT_BYTES};
use smartfetch_formats::sniff::{SNIFF_BYTES, classify};
use smartfetch_formats::{ConvertJob, Extent, Rendition};
use smartfetch_html::quality::Signal;
use std::rc::Rc;

/// A page with no more text than this is shown whole, whatever part the call asks for.
const MAX_SHORT_TEXT_BYTES: usize = 400;

/// The most that is read of a public site's error page. A site search may meet many of them.
const MAX_PUBLIC_PAGE_BYTES: usize = 1 << 20;

/// The status is already known, so a slow error page is not worth the whole deadline.
const READ_TIMEOUT_MS: f64 = 2000.0;

const MAX_LISTED_SCHEMES: usize = 4;
const MAX_SCHEME_BYTES: usize = 40;

/// The error for a response to `target` whose status is neither a success nor a redirect.
pub async fn error(fetcher: &Fetcher<'_>, target: &Target, response: Response) -> Error {
    let head = response.head.clone();
    let (page, verdict) = read_page(fetcher, response).await.unzip();
    let wall = verdict.flatten().filter(|&signal| signal != Signal::JavascriptRequired);
    let wall = is_challenge(&head).then_some(Signal::BotChallenge).or(wall);
    let is_typed_url = matches!(head.status, 404 | 410) && target.url == fetcher.wanted.target.url;
    let punctuation = fetcher.wanted.target.trailing_punctuation().filter(|_| is_typed_url);
    let sentences = [
        punctuation.map(|mark| format!(
            "The URL has trailing punctuation, {}, which may belong to the sentence that it stood in. Try it without.",
            notice::quoted(&mark)
        )),
        wall.map(|signal| notice::verdict(signal).into()),
        authentication(&head),
        head.retry_after().map(|wait| format!("Retry-After: {wait}")),
    ];
    Error::Status {
        status: head.status,
        is_rate_limited: head.is_rate_limit(),
        is_bot_check: wall == Some(Signal::BotChallenge),
        details: sentences.iter().flatten().flat_map(|sentence| ["\n\n", sentence]).collect(),
        page: page.map(Box::new),
    }
}

/// Names the schemes by which a 401 asks for credentials, without their parameters.
/// <https://www.rfc-editor.org/rfc/rfc9110#section-11.6.1>
fn authentication(head: &Head) -> Option<String> {
    let values = head.headers.iter().filter(|(name, _)| name == "www-authenticate");
    // Commas part the challenges and also their parameters, whose quoted values may hold more.
    let unquoted = values
        .map(|(_, value)| value.replace("\\\"", "").split('"').step_by(2).collect::<String>());
    let unquoted = unquoted.collect::<Vec<_>>().join(",");
    let schemes = unquoted.split(',').filter_map(|item| {
        let mut words = item.split_whitespace();
        let first = words.next()?;
        let is_name = first.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let is_parameter = words.next().is_some_and(|second| second.starts_with('='));
        (is_name && !is_parameter).then(|| shorten(first, MAX_SCHEME_BYTES))
    });
    let list = listed(schemes, MAX_LISTED_SCHEMES);
    (head.status == 401 && !list.is_empty()).then(|| format!("WWW-Authenticate: {list}"))
}

/// The body, if it is a text, and why it is not the content of a page, if it is not.
async fn read_page(
    fetcher: &Fetcher<'_>,
    response: Response,
) -> Option<(ErrorPage, Option<Signal>)> {
    let (url, content_type) = (response.url.clone(), content_type(&response.head));
    let hurried = fetcher.host.within(READ_TIMEOUT_MS);
    let mut bytes = hurried.read(&response, SNIFF_BYTES..=SNIFF_BYTES).await.ok()?;
    let BodyKind::Source(kind) = classify(content_type.as_deref(), url.path(), &bytes) else {
        return None;
    };
    let limit = if hurried.is_private(&url) { MAX_TEXT_BYTES } else { MAX_PUBLIC_PAGE_BYTES };
    // The start of a body that breaks off still says something.
    let is_broken_off = bytes.len() == SNIFF_BYTES
        && read_on(&hurried, &response, &mut bytes, limit + 1).await.is_err();
    drop(response);
    let cut_at = (bytes.len() > limit).then_some(limit);
    bytes.truncate(limit);
    let was_cut = is_broken_off || cut_at.is_some();
    let bytes = Rc::new(masked(fetcher, [&url], bytes, was_cut).await.ok()?.into());
    let rendition = Rendition::new(kind, Format::Text, Extent::Main);
    let job = ConvertJob {
        was_cut,
        content_type: content_type.clone(),
        ..ConvertJob::new(&url, rendition)
    };
    let converted = convert::document(fetcher, job, Rc::clone(&bytes)).await.ok()?;
    let (text, verdict) = (converted.content.trim(), converted.verdict());
    let is_empty = verdict.map_or(text.is_empty(), |signal| signal == Signal::JavascriptRequired);
    // What a wall or a shell says is not worth paging through.
    let is_short = text.len() <= MAX_SHORT_TEXT_BYTES || verdict.is_some();
    let page = ErrorPage {
        url,
        kind,
        content_type,
        bytes,
        cut_at,
        is_broken_off,
        is_shell: is_empty && converted.has_script,
        short_text: is_short.then(|| shorten(text, MAX_SHORT_TEXT_BYTES)),
    };
    Some((page, verdict))
}
