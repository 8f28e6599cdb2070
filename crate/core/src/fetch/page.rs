//! Reads the page itself: past a bot check that our own name passes, in the better of its forms,
//! and after any immediate `<meta>` refresh.

use crate::error::Error;
use crate::fetch::download::{Download, Request};
use crate::fetch::reader::{self, ReaderOutcome};
use crate::fetch::{Fetcher, negotiation, read};
use crate::http::route::{self, Hop, Redirect, Route};
use crate::http::target::{Target, without_fragment};
use crate::loaded::{Blocked, LoadedDocument, Located};
use smartfetch_formats::ContentLocation;
use smartfetch_html::quality::Signal;

const CIRCLE: &str = "the site's redirects go in a circle, so it probably needs a browser or a login; \
try another source";

/// Reads the fetcher's target, as the site's Markdown if that is as good as the page.
pub async fn read(fetcher: &Fetcher<'_>) -> Result<Located, Error> {
    read_in_chain(fetcher, false).await
}

/// Reads the fetcher's target as the page that a browser gets, with its menus and scripts.
pub async fn read_html(fetcher: &Fetcher<'_>) -> Result<Located, Error> {
    read_in_chain(fetcher, true).await
}

/// Downloads and converts one page that is not the fetcher's target, with the same retries.
pub async fn load(request: &Request<'_>) -> Result<Located, Error> {
    load_better_form(request, None).await
}

/// Goes on with the chain of redirects that an earlier call sent the model here by, if any did.
async fn read_in_chain(fetcher: &Fetcher<'_>, wants_html: bool) -> Result<Located, Error> {
    let (Fetcher { host, cache, cookies, .. }, url) = (fetcher, &fetcher.wanted.target.url);
    let mut chain = cache.borrow_mut().chains.resume(url, host.now_ms());
    cookies.borrow_mut().include(&chain.cookies);
    let mut located = follow_refreshes(fetcher, wants_html).await?;
    match &mut located {
        Located::Blocked(blocked) if blocked.objection.is_some() => {}
        Located::Blocked(blocked) if chain.closes_circle(blocked.hop()) => {
            blocked.objection = Some(CIRCLE.into());
        }
        Located::Blocked(blocked) => {
            chain.cookies = cookies.borrow().clone();
            let next = without_fragment(&blocked.hop().to);
            cache.borrow_mut().chains.suspend(next, chain, host.now_ms());
        }
        _ => cache.borrow_mut().chains.finish(url),
    }
    Ok(located)
}

async fn follow_refreshes(fetcher: &Fetcher<'_>, wants_html: bool) -> Result<Located, Error> {
    let (mut target, mut earlier) = (fetcher.wanted.target.clone(), None::<Route>);
    let anchor = match &fetcher.wanted.section {
        Some(section) => {
            section.strip_prefix('#').filter(|id| !id.contains(' ')).map(str::to_owned)
        }
        None => fetcher.wanted.anchor(),
    };
    loop {
        let referrer = earlier.as_ref().and_then(|route| route.hops.last()).map(|hop| &hop.from);
        let request = Request { referrer, ..Request::new(fetcher, &target) };
        let request = if wants_html { request.for_html() } else { request };
        let mut located = load_better_form(&request, anchor.as_deref()).await?;
        if let (Some(mut whole), Some(route)) = (earlier, route_mut(&mut located)) {
            whole.hops.append(&mut route.hops);
            *route = Route { end: route.end.clone(), ..whole };
        }
        let Located::Document(loaded) = located else { return Ok(located) };
        let to = match &loaded.converted.location {
            Some(ContentLocation::Refresh(to)) if !fetcher.wanted.wants_source() => to.clone(),
            _ => return Ok(Located::Document(loaded)),
        };
        let mut route = loaded.provenance.route;
        let hop = Hop { status: loaded.provenance.status, from: route.end.clone(), to };
        match route::judge(hop, fetcher.options.webfetch.redirects, fetcher.host.guard()) {
            Redirect::Follow(hop) => route.follow(hop)?,
            Redirect::Block(hop, objection) => {
                route.hops.push(hop);
                return Ok(Located::Blocked(Blocked { route, objection }));
            }
        }
        (target, earlier) = (Target::exact(&route.end), Some(route));
    }
}

fn route_mut(located: &mut Located) -> Option<&mut Route> {
    match located {
        Located::Document(loaded) => Some(&mut loaded.provenance.route),
        Located::File(fetched, _) => Some(&mut fetched.route),
        Located::Blocked(blocked) => Some(&mut blocked.route),
        Located::NoLlms(_) => None,
    }
}

/// Asks again for HTML if the site's Markdown is in doubt. `anchor` is the part that will be shown.
async fn load_better_form(request: &Request<'_>, anchor: Option<&str>) -> Result<Located, Error> {
    let (fetcher, url) = (request.fetcher, &request.target.url);
    let first = load_past_bot_check(request).await;
    if request.takes_markdown()
        && let Some(doubt) = negotiation::doubt(fetcher, url, anchor, &first).await
    {
        let second = load_past_bot_check(&request.clone().for_html()).await;
        return negotiation::better(fetcher, url, doubt, first, second).await;
    }
    first
}

/// A bot check with a status of success shows only in its conversion. The download has already
/// retried any other.
async fn load_past_bot_check(request: &Request<'_>) -> Result<Located, Error> {
    loop {
        let located = match request.fetch().await? {
            Download::Blocked(blocked) => Located::Blocked(blocked),
            Download::Fetched(fetched) => read::located(request.fetcher, fetched).await?,
        };
        match &located {
            Located::Document(loaded)
                if loaded.converted.verdict() == Some(Signal::BotChallenge)
                    && request.switch_to_own_name(&loaded.provenance.route.end) => {}
            _ => return Ok(located),
        }
    }
}

/// Returns the other form that the page points to, if that can be read, and else the page.
pub async fn follow_alternate(
    fetcher: &Fetcher<'_>,
    mut page: LoadedDocument,
) -> Result<Located, Error> {
    if let Some(ContentLocation::Reader(request)) = &page.converted.location {
        match reader::read(fetcher, request.clone(), Some(&page.provenance.route.end)).await? {
            ReaderOutcome::Read(located) => return Ok(*located),
            ReaderOutcome::Unavailable(sentence) => page.notes.push(sentence),
        }
    }
    Ok(Located::Document(page))
}
