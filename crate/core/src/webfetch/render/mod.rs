//! Has the user's browser run a page's scripts. `visit` drives the page, `network` answers its
//! requests by the rules in `policy`, and `settling` says when it is done.

mod network;
mod policy;
mod settling;
mod visit;

use super::context::CallContext;
use crate::arguments::RenderPreference;
use crate::cache::renderings::Rendering;
use crate::error::Error;
use crate::fetch::download::masked;
use crate::fetch::read;
use crate::http::payload::{Packing, Payload};
use crate::loaded::{CacheStatus, Fetched, LoadedDocument, Located, Provenance};
use crate::options::BrowserChoice;
use crate::runtime::page_effect::CapturedPage;
use network::Traffic;
use smartfetch_formats::kind::{BodyKind, MAX_TEXT_BYTES, SourceKind};
use smartfetch_html::quality::Signal;
use std::rc::Rc;
use visit::Visit;

const MAX_LISTED_FAILURES: usize = 3;

const TURNED_OFF: &str =
    "The option webfetch.browser is false. Without it, a browser would run the page's scripts.";
const NOT_INSTALLED: &str = "No browser was found to run the page's scripts. Install Chrome, \
Chromium, Edge or Brave, or set the option webfetch.browser to its path.";
const NOT_AT_PATH: &str =
    "The page was not rendered: the option webfetch.browser names no program that can be run.";
const UNFINISHED: &str = "The page was still loading or changing when it was read.";

/// A rendering from the cache, if it spares the call a look at the plain page.
pub async fn stored(call: &CallContext<'_>) -> Result<Option<Located>, Error> {
    let is_wanted = |rendering: &Rendering| match call.arguments.render {
        RenderPreference::Auto => rendering.replaces_page && !call.wanted.wants_source(),
        RenderPreference::Always => true,
        RenderPreference::Never => false,
    };
    reuse(call, is_wanted).await
}

/// The page as a browser draws it, where that is called for. If that fails, `plain` says why.
pub async fn page(call: &CallContext<'_>, mut plain: LoadedDocument) -> Result<Located, Error> {
    let is_wanted = match call.arguments.render {
        RenderPreference::Auto => needs_scripts(&plain) && !call.wanted.wants_source(),
        RenderPreference::Always => true,
        RenderPreference::Never => false,
    };
    if !is_wanted {
        return Ok(Located::Document(plain));
    }
    if let Some(located) = reuse(call, |_| true).await? {
        return Ok(located);
    }
    // A server that sent Markdown because we asked for it has HTML for a browser.
    let is_page = plain.kind == SourceKind::Html
        || plain.payload.as_ref().is_some_and(|payload| payload.is_negotiated);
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

fn needs_scripts(plain: &LoadedDocument) -> bool {
    plain.is_shell() && plain.converted.has_script
}

async fn reuse(
    call: &CallContext<'_>,
    is_wanted: impl Fn(&Rendering) -> bool,
) -> Result<Option<Located>, Error> {
    let (host, cache, arguments) = (&call.host, call.cache, call.arguments);
    let found = cache.borrow_mut().renderings.fresh(&arguments.target.requested, host.now_ms());
    let Some(rendering) = found else { return Ok(None) };
    if arguments.refresh || !is_wanted(&rendering) {
        return Ok(None);
    }
    host.permit_route(&rendering.provenance.route).await?;
    for source in &rendering.sources {
        if host.permit_origin(source).await.is_err() {
            return Ok(None);
        }
    }
    let provenance = Provenance { cache_status: CacheStatus::Hit, ..rendering.provenance.clone() };
    Ok(Some(Located::Document(load(call, provenance, &rendering.payload).await?)))
}

/// `None` if there is no browser.
async fn render(
    call: &CallContext<'_>,
    browser: Option<&str>,
    plain: &LoadedDocument,
) -> Result<Option<Located>, Error> {
    let requested = &call.arguments.target.requested;
    call.cache.borrow_mut().renderings.forget(requested);
    let Some(Visit { captured, traffic, is_finished }) =
        visit::visit(call, browser, &plain.provenance).await?
    else {
        return Ok(None);
    };
    let payload = Rc::new(payload(call, captured, &traffic).await?);
    let mut loaded = load(call, traffic.document.clone(), &payload).await?;
    let mut notes = Vec::from_iter((!is_finished).then(|| UNFINISHED.to_owned()));
    notes.extend(failure_note(&traffic.failures));
    match traffic.blocked {
        Some(blocked) if loaded.converted.is_stub() => return Ok(Some(Located::Blocked(blocked))),
        Some(blocked) => notes.push(format!(
            "The page tried to leave for {}, which was not followed.",
            blocked.hop().to.origin().ascii_serialization()
        )),
        None => {}
    }
    if loaded.is_shell() {
        let sentences =
            ["it showed no content in the browser.".to_owned()].into_iter().chain(notes);
        let reason = sentences.collect::<Vec<_>>().join(" ");
        return Err(Error::Unusable(reason.trim_end_matches('.').into()));
    }
    let is_fresh = call.host.now_ms() < traffic.document.route.fresh_until_ms;
    // What may lack a part is not kept, so that the next call tries again.
    if is_fresh && notes.is_empty() && loaded.converted.verdict().is_none() {
        let rendering = Rendering {
            provenance: traffic.document,
            payload,
            sources: traffic.sources,
            replaces_page: needs_scripts(plain) && plain.converted.location.is_none(),
        };
        call.cache.borrow_mut().renderings.keep(requested, rendering);
    }
    loaded.notes = plain.notes.iter().cloned().chain(notes).collect();
    Ok(Some(Located::Document(loaded)))
}

fn failure_note(failures: &[String]) -> Option<String> {
    let (listed, others) = failures.split_at(failures.len().min(MAX_LISTED_FAILURES));
    let more =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    (!listed.is_empty()).then(|| {
        format!(
            "Some of the page's requests failed, so parts may be missing: {}{more}.",
            listed.join(", ")
        )
    })
}

async fn payload(
    call: &CallContext<'_>,
    captured: CapturedPage,
    traffic: &Traffic,
) -> Result<Payload, Error> {
    let html = masked(call, &traffic.sources, captured.html.into_vec(), captured.is_cut).await?;
    Ok(Payload {
        number: call.cache.borrow_mut().number_download(),
        status: traffic.document.status,
        kind: BodyKind::Source(SourceKind::Html),
        content_type: Some("text/html; charset=utf-8".into()),
        content_disposition: None,
        length: None,
        bytes: Rc::new(html.into()),
        shortfall: None,
        packing: Packing::None,
        cut_at: captured.is_cut.then_some(MAX_TEXT_BYTES),
        is_negotiated: false,
        link_header: String::new(),
        origin: None,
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
    // Such a fragment is a route, which the page's script has followed.
    loaded.anchor.take_if(|anchor| anchor.starts_with(['/', '!']));
    Ok(LoadedDocument { provenance, is_rendered: true, ..loaded })
}
