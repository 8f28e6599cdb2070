//! Reads the page itself, after any immediate `<meta>` refresh.

use crate::error::Error;
use crate::fetch::Fetcher;
use crate::fetch::download::{Download, Request};
use crate::fetch::read;
use crate::fetch::reader::{self, SiteOutcome};
use crate::http::route::{self, Hop, Redirect, Route};
use crate::http::target::Target;
use crate::loaded::{Blocked, LoadedDocument, Located};
use smartfetch_formats::ContentLocation;

pub async fn read(fetcher: &Fetcher<'_>) -> Result<Located, Error> {
    let (mut target, mut earlier) = (fetcher.wanted.target.clone(), None::<Route>);
    loop {
        let referrer = earlier.as_ref().and_then(|route| route.hops.last()).map(|hop| &hop.from);
        let mut download = Request { referrer, ..Request::new(fetcher, &target) }.fetch().await?;
        if let Some(mut whole) = earlier {
            let route = download.route_mut();
            whole.hops.append(&mut route.hops);
            *route = Route { end: route.end.clone(), ..whole };
        }
        let loaded = match download {
            Download::Blocked(blocked) => return Ok(Located::Blocked(blocked)),
            Download::Fetched(fetched) => match read::located(fetcher, fetched).await? {
                Located::Document(loaded) => loaded,
                other => return Ok(other),
            },
        };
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

/// What the page points to, if that can be read, and else the page.
pub async fn follow_alternate(
    fetcher: &Fetcher<'_>,
    mut page: LoadedDocument,
) -> Result<Located, Error> {
    if let Some(ContentLocation::Site(request)) = &page.converted.location {
        match reader::read(fetcher, request.clone(), Some(&page.provenance.route.end)).await? {
            SiteOutcome::Read(located) => return Ok(*located),
            SiteOutcome::Unavailable(sentence) => page.notes.push(sentence),
        }
    }
    Ok(Located::Document(page))
}
