//! Shows the page that came with a failing status as a document, inside the call's error.

use super::context::{self, CallContext};
use super::{crawl, focus, present, render};
use crate::arguments::{Arguments, QueryScope};
use crate::error::{Error, ErrorPage};
use crate::fetch::{Fetcher, read};
use crate::http::payload::Payload;
use crate::http::route::Route;
use crate::loaded::{CacheStatus, Fetched, LoadedDocument, Located};
use crate::runtime::caller::Caller;
use serde_json::json;
use smartfetch_formats::kind::SourceKind;
use std::rc::Rc;

/// A public site's error page is rarely worth reading, so by default it comes in pages of this size.
const PUBLIC_PAGE_TOKENS: usize = 600;

/// The share of the host's limit that the document gets. The error's own sentences have the rest.
const SHARE_OF_LIMIT: f64 = 0.9;

const BROKEN_OFF: &str = "The rest of this error page did not arrive.";

/// A host of static files answers every route of an app with 404 and the app's shell.
const DRAWN_DESPITE_404: &str =
    "The server answered with status 404 and an empty shell, whose script drew this page.";

/// Has a browser draw the page of `error`, where that is called for. The result is a document only
/// if the page was the shell of an app that knows the route.
pub async fn rendered(call: &CallContext<'_>, mut error: Error) -> Result<Located, Error> {
    let Error::Status { status, details, page: Some(page), is_bot_check: false, .. } = &mut error
    else {
        return Err(error);
    };
    let is_worth_it = page.is_shell && (*status == 404 || call.host.is_private(&page.url));
    if page.kind != SourceKind::Html || !render::is_wanted(call, is_worth_it) {
        return Err(error);
    }
    let plain = load(call, *status, page).await?;
    let mut drawn = match render::page(call, plain).await? {
        Located::Document(drawn) => drawn,
        other => return Ok(other),
    };
    if drawn.is_rendered && !drawn.is_shell() {
        if page.is_shell && *status == 404 && !says_not_found(&drawn) {
            drawn.notes.insert(0, DRAWN_DESPITE_404.into());
            return Ok(Located::Document(drawn));
        }
        if let Some(payload) = &drawn.payload {
            (page.bytes, page.content_type) = (payload.bytes.clone(), payload.content_type.clone());
            (page.cut_at, page.short_text) = (payload.cut_at, None);
        }
    }
    details.extend(drawn.notes.iter().flat_map(|note| ["\n\n", note]));
    Err(error)
}

fn says_not_found(drawn: &LoadedDocument) -> bool {
    let page = &drawn.converted;
    let mut titles =
        page.title.iter().chain(page.headings.first()).map(|title| title.to_lowercase());
    page.is_stub() || titles.any(|title| title.contains("404") || title.contains("not found"))
}

/// Adds to `error` the pages that a wrong URL may have been meant for, and the part of the error's own
/// page that the call asks for.
pub async fn explained(call: &CallContext<'_>, mut error: Error) -> Error {
    // A site search has been through the site's lists already.
    if call.arguments.scope == QueryScope::Page {
        error = crawl::with_suggestions(call, error).await;
    }
    let Error::Status { status, details, page, .. } = &mut error else { return error };
    let (status, Some(page)) = (*status, page.take()) else { return error };
    if let Some(text) = page.short_text.as_ref().filter(|_| !call.wanted.wants_source()) {
        details.extend((!text.is_empty()).then(|| format!("\n\n{text}")));
        return error;
    }
    let is_private = call.host.is_private(&page.url);
    let read =
        async |call: &CallContext<'_>| focus::focus(call, load(call, status, &page).await?).await;
    with_document(call, error, is_private, read).await
}

/// Whether `loaded`, which an earlier call began to page through, is an error's page.
pub fn is_error_page(loaded: &LoadedDocument) -> bool {
    !(200..300).contains(&loaded.provenance.status) && !loaded.is_rendered
}

/// The error for a later page of an error's page.
pub async fn continued(call: &CallContext<'_>, loaded: LoadedDocument) -> Error {
    let error = Error::of_status(loaded.provenance.status);
    let is_private = call.host.is_private(&loaded.provenance.route.end);
    with_document(call, error, is_private, async |_| Ok(loaded)).await
}

async fn with_document(
    call: &CallContext<'_>,
    error: Error,
    is_private: bool,
    read: impl AsyncFnOnce(&CallContext<'_>) -> Result<LoadedDocument, Error>,
) -> Error {
    let document = async {
        let arguments = &arguments_for_page(call.arguments, is_private)?;
        let share = |limit: Option<f64>| limit.map(|limit| limit * SHARE_OF_LIMIT);
        let (max_bytes, max_lines) = (share(call.caller.max_bytes), share(call.caller.max_lines));
        let caller = &Caller { max_bytes, max_lines, wants_parts: None, ..call.caller.clone() };
        let wanted = &context::fetch_options(arguments);
        let fetcher = Fetcher { host: call.host.clone(), caller, wanted, ..call.fetcher };
        let call = &CallContext { fetcher, arguments };
        Ok(present::document(call, Rc::new(read(call).await?)).await?.output)
    };
    let document = document.await.unwrap_or_else(|failure: Error| failure.to_string());
    Error::WithDocument { error: Box::new(error), document }
}

/// The call's arguments as they apply to an error's page, which has no frontmatter, is not worth
/// a second model, and is not the site that a search was meant for.
fn arguments_for_page(asked: &Arguments, is_private: bool) -> Result<Arguments, Error> {
    let mut given = match asked.scope {
        QueryScope::Page => asked.paging_arguments.clone(),
        QueryScope::Site => json!({ "url": asked.paging_arguments["url"] }),
    };
    let paging_arguments = given.clone();
    let is_narrowed = ["section", "query", "find"].iter().any(|name| !given[name].is_null());
    let is_brief = !is_private && !is_narrowed && asked.max_bytes().is_none();
    if is_brief {
        given["max_tokens"] = PUBLIC_PAGE_TOKENS.into();
    }
    given["include_metadata"] = false.into();
    if asked.query.is_none() {
        given["query_variants"] = json!(null);
    }
    let mut arguments = Arguments::parse(&given)?;
    arguments.page = asked.page.or(is_brief.then_some(1));
    arguments.paging_arguments = paging_arguments;
    Ok(arguments)
}

async fn load(
    call: &CallContext<'_>,
    status: u16,
    page: &ErrorPage,
) -> Result<LoadedDocument, Error> {
    let number = call.cache.borrow_mut().number_download();
    let payload = Payload {
        content_type: page.content_type.clone(),
        cut_at: page.cut_at,
        shortfall: page.is_broken_off.then(|| BROKEN_OFF.into()),
        ..Payload::of_text(number, status, page.kind, page.bytes.clone())
    };
    let route = Route::direct(&page.url);
    let fetched = Fetched { route, payload: Rc::new(payload), cache_status: CacheStatus::Miss };
    let extent = read::extent(call, page.kind, &page.url);
    // The URL's fragment names a part of the page that was wanted, and none of this one.
    Ok(LoadedDocument { anchor: None, ..read::load(call, &fetched, page.kind, extent).await? })
}
