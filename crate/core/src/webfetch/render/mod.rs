//! Has the user's browser run a page's scripts. `visit` drives the page, `network` answers its
//! requests by the rules in `policy`, and `settling` says when it is done. `report` and `console`
//! say what the result lacks and why.

mod console;
mod network;
mod policy;
mod report;
mod settling;
mod source_map;
mod visit;

pub use source_map::SourceMapJob;

use super::context::CallContext;
use crate::arguments::RenderPreference;
use crate::cache::renderings::Rendering;
use crate::error::Error;
use crate::fetch::download::masked;
use crate::fetch::read;
use crate::http::payload::Payload;
use crate::loaded::{CacheStatus, Fetched, LoadedDocument, Located, Provenance};
use crate::options::BrowserChoice;
use report::Report;
use smartfetch_formats::kind::{MAX_TEXT_BYTES, SourceKind};
use smartfetch_html::quality::Signal;
use std::rc::Rc;
use visit::Visit;

/// A page with fewer words than this may be only the frame around content that did not come.
const MIN_WORDS_OF_FULL_PAGE: u32 = 100;

const TURNED_OFF: &str =
    "The option webfetch.browser is false. Without it, a browser would run the page's scripts.";
const NOT_INSTALLED: &str = "No browser was found to run the page's scripts. Install Chrome, \
Chromium, Edge or Brave, or set the option webfetch.browser to its path.";
const NOT_AT_PATH: &str =
    "The page was not rendered: the option webfetch.browser names no program that can be run.";
const UNFINISHED: &str = "The page was still loading or changing when it was read.";
const ONLY_DIALOG: &str = "The page showed only a dialog, which webfetch does not answer.";
const WITHHELD_HEADERS: &str = "The page's POST requests were sent without the configured headers.";
const STAYED_EMPTY: &str =
    "Rendering failed, so this is the plain page: it showed no content in the browser.";

/// A rendering from the cache, if it spares the call a look at the plain page.
pub async fn stored(call: &CallContext<'_>) -> Result<Option<Located>, Error> {
    reuse(call, |rendering| is_wanted(call, rendering.replaces_page)).await
}

/// Whether the call has a page rendered, given whether the page `needs_scripts` to show its content.
pub fn is_wanted(call: &CallContext, needs_scripts: bool) -> bool {
    match call.arguments.render {
        RenderPreference::Auto => needs_scripts && !call.wanted.wants_source(),
        RenderPreference::Always => true,
        RenderPreference::Never => false,
    }
}

/// The page as a browser draws it, where that is called for. If that fails, `plain` says why.
pub async fn page(call: &CallContext<'_>, mut plain: LoadedDocument) -> Result<Located, Error> {
    if !is_wanted(call, needs_scripts(&plain)) {
        return Ok(Located::Document(plain));
    }
    if let Some(located) = reuse(call, |_| true).await? {
        return Ok(located);
    }
    let is_page = plain.kind == SourceKind::Html || is_negotiated(&plain);
    let note = match &call.options.webfetch.browser {
        _ if !is_page => "It was not rendered, because it is not an HTML page.".into(),
        _ if plain.converted.verdict() == Some(Signal::BotChallenge) => {
            "It was not rendered, because webfetch does not try to pass bot checks.".into()
        }
        BrowserChoice::Enabled(false) => TURNED_OFF.into(),
        choice => match render(call, choice.program(), &plain).await {
            Ok(Some(located)) => return Ok(located),
            Ok(None) if choice.program().is_some() => NOT_AT_PATH.into(),
            Ok(None) => NOT_INSTALLED.into(),
            Err(error) => {
                format!("Rendering failed, so this is the plain page: {}.", error.into_reason()?)
            }
        },
    };
    plain.notes.push(note);
    Ok(Located::Document(plain))
}

/// Whether it is an empty shell, or the URL names a route that only its script can follow.
fn needs_scripts(plain: &LoadedDocument) -> bool {
    let has_route = plain.anchor.as_deref().is_some_and(|anchor| {
        is_route(anchor) && !anchor.trim_start_matches(['/', '!']).is_empty()
    });
    let has_script = plain.converted.has_script;
    (plain.is_shell() && has_script) || (has_route && (has_script || is_negotiated(plain)))
}

/// Whether a URL's fragment is a route of an app, as in `#/users` and `#!users`.
fn is_route(fragment: &str) -> bool {
    fragment.starts_with(['/', '!'])
}

/// A server that sent Markdown because we asked for it has HTML for a browser.
fn is_negotiated(plain: &LoadedDocument) -> bool {
    plain.payload.as_ref().is_some_and(|payload| payload.is_negotiated)
}

async fn reuse(
    call: &CallContext<'_>,
    suits: impl Fn(&Rendering) -> bool,
) -> Result<Option<Located>, Error> {
    let (host, cache, arguments) = (&call.host, call.cache, call.arguments);
    let found = cache.borrow_mut().renderings.fresh(&arguments.target.requested, host.now_ms());
    let Some(rendering) = found else { return Ok(None) };
    if arguments.refresh || !suits(&rendering) {
        return Ok(None);
    }
    host.permit_route(&rendering.provenance.route).await?;
    for source in &rendering.sources {
        if host.permit_for_page(source).await.is_err() {
            return Ok(None);
        }
    }
    let provenance = Provenance { cache_status: CacheStatus::Hit, ..rendering.provenance.clone() };
    let loaded = load(call, provenance, &rendering.payload).await?;
    Ok(Some(Located::Document(LoadedDocument { notes: rendering.notes.clone(), ..loaded })))
}

/// Visits the page, and caches what that gives. `None` if there is no browser.
async fn render(
    call: &CallContext<'_>,
    browser: Option<&str>,
    plain: &LoadedDocument,
) -> Result<Option<Located>, Error> {
    let requested = &call.arguments.target.requested;
    call.cache.borrow_mut().renderings.forget(requested);
    let Some(mut visit) = visit::visit(call, browser, &plain.provenance).await? else {
        return Ok(None);
    };
    let payload = Rc::new(payload(call, &mut visit).await?);
    let mut loaded = load(call, visit.traffic.document.clone(), &payload).await?;
    if let Some(blocked) = visit.traffic.blocked.take_if(|_| loaded.converted.is_stub()) {
        return Ok(Some(Located::Blocked(blocked)));
    }
    let (failures, gaps) = notes(call, &visit, &loaded);
    let Visit { traffic, .. } = visit;
    let is_fresh = call.host.now_ms() < traffic.document.route.fresh_until_ms;
    let has_content = !loaded.is_shell() && loaded.converted.verdict().is_none();
    // After a failure nothing is kept, so that the next call tries again.
    if is_fresh && has_content && failures.is_empty() && traffic.document.status < 300 {
        let rendering = Rendering {
            provenance: traffic.document,
            payload,
            notes: gaps.clone(),
            sources: traffic.sources,
            replaces_page: needs_scripts(plain) && plain.converted.location.is_none(),
        };
        call.cache.borrow_mut().renderings.keep(requested, rendering);
    }
    let mut notes = plain.notes.clone();
    if loaded.is_shell() {
        // The plain page has the verdict of a shell, or else content that the scripts have removed.
        loaded = LoadedDocument { is_rendered: plain.is_shell(), ..plain.clone() };
        notes.extend((!plain.is_shell()).then(|| STAYED_EMPTY.into()));
    }
    notes.extend(failures.into_iter().chain(gaps));
    Ok(Some(Located::Document(LoadedDocument { notes, ..loaded })))
}

/// The notes on what went wrong, and those on what another visit would lack as well.
fn notes(call: &CallContext, visit: &Visit, loaded: &LoadedDocument) -> (Vec<String>, Vec<String>) {
    let Visit { captured, traffic, errors, .. } = visit;
    let page = &traffic.document.route.end;
    let report = Report { page, secrets: call.options.secrets_for(&traffic.sources) };
    let is_empty = loaded.converted.is_stub() || visit.shows_only_dialog;
    // Most public pages that work have errors too, which would only cost tokens.
    let is_detailed = is_empty || call.host.is_private(page);
    let mut failures = if is_detailed { report.errors(errors) } else { Vec::new() };
    failures.extend(report.failures(traffic, is_detailed));
    let is_told = traffic.failures.iter().any(|failure| failure.lacked_headers);
    let flags = [
        (is_empty && traffic.has_withheld_headers && !is_told, WITHHELD_HEADERS),
        (visit.shows_only_dialog, ONLY_DIALOG),
        (!visit.is_finished, UNFINISHED),
    ];
    failures.extend(flags.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.into()));
    failures.extend(traffic.blocked.as_ref().map(|blocked| {
        let origin = blocked.hop().to.origin().ascii_serialization();
        format!("The page tried to leave for {origin}, which was not followed.")
    }));
    let mut gaps = report.gaps(&captured.gaps);
    let is_sparse = loaded.converted.word_count < MIN_WORDS_OF_FULL_PAGE;
    gaps.extend(report.sockets(&captured.messages, is_sparse));
    (failures, gaps)
}

/// Takes the captured HTML out of `visit`, as if it were a download.
async fn payload(call: &CallContext<'_>, visit: &mut Visit) -> Result<Payload, Error> {
    let Visit { captured, traffic, .. } = visit;
    let html = std::mem::take(&mut captured.html).into_vec();
    let html = masked(call, &traffic.sources, html, captured.is_cut).await?;
    let number = call.cache.borrow_mut().number_download();
    Ok(Payload {
        content_type: Some("text/html; charset=utf-8".into()),
        cut_at: captured.is_cut.then_some(MAX_TEXT_BYTES),
        ..Payload::of_text(number, traffic.document.status, SourceKind::Html, Rc::new(html.into()))
    })
}

async fn load(
    call: &CallContext<'_>,
    provenance: Provenance,
    payload: &Rc<Payload>,
) -> Result<LoadedDocument, Error> {
    let Provenance { route, cache_status, .. } = provenance.clone();
    let extent = read::extent(call, SourceKind::Html, &route.end);
    let fetched = Fetched { route, payload: payload.clone(), cache_status };
    let mut loaded = read::load(call, &fetched, SourceKind::Html, extent).await?;
    // The page's script has followed a route, so it names no part of the result.
    loaded.anchor.take_if(|anchor| is_route(anchor));
    Ok(LoadedDocument { provenance, is_rendered: true, ..loaded })
}
