//! Reads the page itself, after any immediate `<meta>` refresh.

use crate::convert::ContentLocation;
use crate::error::Error;
use crate::http::route::{self, Hop, Redirect, Route};
use crate::http::target::Target;
use crate::loaded::{Blocked, Located};
use crate::webfetch::context::CallContext;
use crate::webfetch::download::{Download, Request};
use crate::webfetch::read;

pub async fn read(call: &CallContext<'_>) -> Result<Located, Error> {
    let (mut target, mut earlier) = (call.arguments.target.clone(), None::<Route>);
    loop {
        let referrer = earlier.as_ref().and_then(|route| route.hops.last()).map(|hop| &hop.from);
        let mut download = Request { referrer, ..Request::new(call, &target) }.fetch().await?;
        if let Some(mut whole) = earlier {
            let route = download.route_mut();
            whole.hops.append(&mut route.hops);
            *route = Route { end: route.end.clone(), ..whole };
        }
        let loaded = match download {
            Download::Blocked(blocked) => return Ok(Located::Blocked(blocked)),
            Download::Fetched(fetched) => match read::located(call, fetched).await? {
                Located::Document(loaded) => loaded,
                other => return Ok(other),
            },
        };
        let to = match &loaded.converted.location {
            Some(ContentLocation::Refresh(to)) if !call.arguments.wants_source() => to.clone(),
            _ => return Ok(Located::Document(loaded)),
        };
        let mut route = loaded.provenance.route;
        let hop = Hop { status: loaded.provenance.status, from: route.end.clone(), to };
        match route::judge(hop, call.options.webfetch.redirects, call.host.guard()) {
            Redirect::Follow(hop) => route.follow(hop)?,
            Redirect::Block(hop, objection) => {
                route.hops.push(hop);
                return Ok(Located::Blocked(Blocked { route, objection }));
            }
        }
        (target, earlier) = (Target::exact(&route.end), Some(route));
    }
}
