//! Reads a page's machine-readable form, request by request.

use super::context::Context;
use super::fetch::Errand;
use super::read;
use crate::convert::{ConvertJob, Extent, Rendition};
use crate::error::Error;
use crate::payload::links::{in_header, is_next};
use crate::payload::media_type::{declared_kind, is_markdown_path};
use crate::payload::{Kind, MAX_TEXT_BYTES, SourceKind};
use crate::policy::redirect::{self, Hop, Redirect};
use crate::reading::{Fetched, Found, Origin, Provenance, Reading};
use crate::sites::{Digest, Form, Lead};
use serde_bytes::ByteBuf;
use std::rc::Rc;
use url::Url;

const MAX_REQUESTS: usize = 100;
const REQUEST_LIMIT: &str = "100 requests for one thread";

/// The rest of the time is kept for the page itself.
const SHARE_OF_TIME: f64 = 2.0 / 3.0;

/// The inner error is a sentence that says why the page itself has to do.
pub async fn gather(
    call: &Context<'_>,
    lead: Lead,
    page: Option<&Url>,
) -> Result<Result<Found, String>, Error> {
    let _hurry = call.host.hurry(call.host.remaining_ms() * SHARE_OF_TIME);
    let form = lead.form;
    match follow(call, lead, page).await {
        Ok(mut found) => {
            if let Found::Document(reading) = &mut found {
                reading.anchor =
                    call.arguments.target.anchor().and_then(|fragment| form.anchor(fragment));
            }
            Ok(Ok(found))
        }
        Err(error) => {
            let (name, reason) = (form.name(), error.into_reason()?);
            Ok(Err(format!(
                "The site's {name} could not be read ({reason}), so webfetch fell back to the page itself."
            )))
        }
    }
}

async fn follow(call: &Context<'_>, first: Lead, page: Option<&Url>) -> Result<Found, Error> {
    let (mut whole, mut provenance) =
        (Digest { leads: vec![first], ..Digest::default() }, None::<Provenance>);
    let mut referrer = page.cloned();
    for _ in 0..MAX_REQUESTS {
        let has_room = whole.opening.len() + whole.text.len() <= MAX_TEXT_BYTES;
        let Some(lead) = whole.leads.pop_if(|_| has_room) else { break };
        let fetched = fetch(call, &lead, referrer.as_ref()).await?;
        if lead.form.is_document() {
            return document(call, fetched, lead.form).await;
        }
        let Digest { opening, text, leads } = digest(call, &fetched, lead.form).await?;
        (whole.opening, whole.text) = (whole.opening + &opening, whole.text + &text);
        whole.leads.extend(leads.into_iter().rev());
        let first = provenance.get_or_insert_with(|| fetched.provenance());
        if fetched.origin == Origin::Network {
            first.origin = Origin::Network;
        }
        referrer = Some(fetched.route.end);
    }
    joined(call, whole, provenance.expect("the first lead was read")).await
}

/// A URL that a page or a reply supplied is held to the redirect policy.
async fn fetch(call: &Context<'_>, lead: &Lead, referrer: Option<&Url>) -> Result<Fetched, Error> {
    let url =
        Url::parse(&lead.url).map_err(|_| Error::Unusable("its address is not valid".into()))?;
    let not_followed =
        |hop: &Hop| Error::Unusable(format!("the redirect policy does not lead to {}", hop.to));
    if let Some(from) = referrer {
        let hop = Hop { status: 0, from: from.clone(), to: url.clone() };
        if let Redirect::Block(hop, _) =
            redirect::judge(hop, call.options.reach(), &call.host.guard)
        {
            return Err(not_followed(&hop));
        }
    }
    let target = call.arguments.target.sibling(&url);
    let outcome = Errand { referrer, accept: lead.form.accept(), ..Errand::new(call, &target) }
        .fetch()
        .await?;
    outcome.map_err(|blocked| {
        not_followed(blocked.route.hops.last().expect("a blocked route ends in a hop"))
    })
}

/// A reply that cannot be used is not kept, so that the next call tries again.
fn unusable(call: &Context, fetched: &Fetched, reason: &str) -> Error {
    call.cache.borrow_mut().forget(&fetched.route.end);
    Error::Unusable(reason.into())
}

async fn document(call: &Context<'_>, fetched: Fetched, form: Form) -> Result<Found, Error> {
    let (payload, url) = (&fetched.payload, &fetched.route.end);
    let html = Kind::Source(SourceKind::Html);
    let (kind, extent) = match form {
        // A raw file may hold HTML, but is never served as a page.
        Form::RawFile if payload.content_type.as_deref().and_then(declared_kind) != Some(html) => {
            if payload.kind != html {
                return read::found(call, fetched).await;
            }
            let kind =
                if is_markdown_path(url.path()) { SourceKind::Markdown } else { SourceKind::Text };
            (kind, Extent::Source)
        }
        _ if payload.kind == html => {
            return Err(unusable(call, &fetched, "the server sent an HTML page"));
        }
        _ if payload.bytes.trim_ascii().is_empty() || !matches!(payload.kind, Kind::Source(_)) => {
            return Err(unusable(call, &fetched, "it is empty, or not text"));
        }
        Form::Spec => (SourceKind::Text, Extent::Main),
        _ => (SourceKind::Markdown, Extent::Main),
    };
    Ok(Found::Document(read::reading(call, &fetched, kind, extent).await?))
}

async fn digest(call: &Context<'_>, fetched: &Fetched, form: Form) -> Result<Digest, Error> {
    let (payload, url) = (&fetched.payload, &fetched.route.end);
    let rendition =
        Rendition { kind: SourceKind::Text, format: call.arguments.format, extent: Extent::Main };
    let mut converted = call
        .host
        .convert(ConvertJob { form: Some(form), ..read::job(payload, url, rendition) })
        .await?;
    if let Some(reason) = &converted.failure {
        return Err(unusable(call, fetched, reason));
    }
    let next = in_header(&payload.link_header, is_next).and_then(|next| url.join(next).ok());
    converted
        .digest
        .leads
        .extend(next.filter(|_| form == Form::GithubComments).map(|next| form.at(next)));
    Ok(converted.digest)
}

async fn joined(call: &Context<'_>, whole: Digest, provenance: Provenance) -> Result<Found, Error> {
    let mut markdown = whole.opening + &whole.text;
    let was_cut = markdown.len() > MAX_TEXT_BYTES;
    markdown.truncate(markdown.floor_char_boundary(markdown.trim_end().len().min(MAX_TEXT_BYTES)));
    let kind = SourceKind::Markdown;
    let job = ConvertJob {
        bytes: Rc::new(ByteBuf::from(markdown)),
        was_cut,
        content_type: None,
        url: provenance.route.end.to_string(),
        rendition: Rendition { kind, format: call.arguments.format, extent: Extent::Source },
        form: None,
    };
    let mut converted = call.host.convert(job).await?;
    if !whole.leads.is_empty() {
        converted.cut_at.get_or_insert_with(|| REQUEST_LIMIT.into());
    }
    Ok(Found::Document(Reading::new(provenance, kind, Rc::new(converted))))
}
