//! Decides which form of the content is read: the site's llms.txt, its API, or the page.

use super::context::Context;
use super::fetch::Errand;
use super::{leads, llms, read};
use crate::arguments::LlmsPreference;
use crate::error::Error;
use crate::payload::SourceKind;
use crate::payload::links::{in_header, is_twin};
use crate::policy::llms::{is_docs_like, is_llms_path, is_site_root};
use crate::policy::redirect::{self, Hop, Redirect, Route};
use crate::policy::target::Target;
use crate::reading::{Blocked, Found, Reading};
use crate::sites::{self, Form, Lead, Pointer, docsify};
use smartfetch_document::Format;
use smartfetch_html::quality::Signal;
use url::Url;

pub async fn locate(call: &Context<'_>) -> Result<Found, Error> {
    let (arguments, url) = (call.arguments, &call.arguments.target.url);
    let preference =
        if is_llms_path(url) { LlmsPreference::Never } else { arguments.prefer_llms_txt };
    if preference == LlmsPreference::Always {
        return Ok(llms::of_site(call, true).await?.map_or_else(Found::NoLlms, Found::Document));
    }
    let may_probe =
        preference == LlmsPreference::Auto && arguments.takes_other_forms() && is_docs_like(url);
    let is_root = is_site_root(&arguments.target.requested);
    let (mut llms_probe_error, mut note) = (None, None);
    if may_probe && is_root {
        match llms::of_site(call, arguments.is_narrowed()).await? {
            Ok(reading) => return Ok(Found::Document(reading)),
            Err(reason) => llms_probe_error = Some(reason),
        }
    }
    if let Some(lead) = sites::lead(url).filter(|_| arguments.takes_other_forms()) {
        match leads::gather(call, lead, None).await? {
            Ok(found) => return Ok(found),
            Err(sentence) => note = Some(sentence),
        }
    }
    let mut page = match page(call).await {
        Ok(Found::Document(reading)) if arguments.takes_other_forms() => {
            beyond(call, reading).await
        }
        other => other,
    };
    if let Some(absence) = absence(&page).filter(|_| may_probe && !is_root) {
        match llms::for_page(call, absence).await? {
            Ok(reading) => return Ok(Found::Document(reading)),
            Err(reason) => llms_probe_error = Some(reason),
        }
    }
    match &mut page {
        Ok(Found::Document(reading)) => {
            reading.llms_probe_error = llms_probe_error;
            reading.notes.extend(note);
        }
        Err(Error::Status { details, .. }) => {
            let about_llms =
                llms_probe_error.map(|reason| format!("No llms.txt could stand in ({reason})."));
            details.extend(note.iter().chain(&about_llms).flat_map(|sentence| ["\n\n", sentence]));
        }
        _ => {}
    }
    page
}

fn absence(page: &Result<Found, Error>) -> Option<&'static str> {
    match page {
        Err(Error::Status { status: 404, .. }) => Some("The page was not found (404)"),
        Ok(Found::Document(Reading { kind: SourceKind::Html, converted, .. })) => {
            let is_shell = converted
                .verdict()
                .map_or(converted.word_count == 0, |it| it == Signal::JavascriptRequired);
            is_shell.then_some("The page is an empty shell without JavaScript")
        }
        _ => None,
    }
}

/// The page itself, after any immediate `<meta>` refresh.
async fn page(call: &Context<'_>) -> Result<Found, Error> {
    let wants_source = call.arguments.format == Format::Html && !call.arguments.extract_main;
    let (mut target, mut earlier) = (call.arguments.target.clone(), None::<Route>);
    loop {
        let referrer = earlier.as_ref().and_then(|route| route.hops.last()).map(|hop| &hop.from);
        let mut outcome = Errand { referrer, ..Errand::new(call, &target) }.fetch().await?;
        if let Some(mut whole) = earlier {
            let route = outcome
                .as_mut()
                .map_or_else(|blocked| &mut blocked.route, |fetched| &mut fetched.route);
            whole.hops.append(&mut route.hops);
            *route = Route { end: route.end.clone(), ..whole };
        }
        let reading = match outcome {
            Err(blocked) => return Ok(Found::Blocked(blocked)),
            Ok(fetched) => match read::found(call, fetched).await? {
                Found::Document(reading) => reading,
                other => return Ok(other),
            },
        };
        let to = match &reading.converted.pointer {
            Some(Pointer::Refresh(to)) if !wants_source => {
                Url::parse(to).expect("the page's link was parsed")
            }
            _ => return Ok(Found::Document(reading)),
        };
        let mut route = reading.provenance.route;
        let hop = Hop { status: reading.provenance.status, from: route.end.clone(), to };
        match redirect::judge(hop, call.options.reach(), &call.host.guard) {
            Redirect::Follow(hop) => route.follow(hop)?,
            Redirect::Block(hop, objection) => {
                route.hops.push(hop);
                return Ok(Found::Blocked(Blocked { route, objection }));
            }
        }
        (target, earlier) = (Target::exact(&route.end), Some(route));
    }
}

/// What the page points to, if that can be read, and else the page.
async fn beyond(call: &Context<'_>, mut page: Reading) -> Result<Found, Error> {
    let url = &page.provenance.route.end;
    let fragment = call.arguments.target.requested.fragment().unwrap_or("");
    let (lead, anchor) = match &page.converted.pointer {
        Some(Pointer::Lead(lead)) => (Some(lead.clone()), None),
        Some(Pointer::Docsify(settings)) => docsify::lead(settings, url, fragment).unzip(),
        _ => (twin_in_header(&page), None),
    };
    let Some(lead) = lead else { return Ok(Found::Document(page)) };
    match leads::gather(call, lead, Some(url)).await? {
        Ok(mut found) => {
            if let (Found::Document(reading), Some(anchor)) = (&mut found, anchor) {
                reading.anchor = anchor;
            }
            Ok(found)
        }
        Err(sentence) => {
            page.notes.push(sentence);
            Ok(Found::Document(page))
        }
    }
}

fn twin_in_header(page: &Reading) -> Option<Lead> {
    let payload = page
        .payload
        .as_ref()
        .filter(|_| page.kind == SourceKind::Html && page.converted.is_stub())?;
    let url = page.provenance.route.end.join(in_header(&payload.link_header, is_twin)?).ok()?;
    Some(Form::MarkdownSource.at(url))
}
