//! Decides which form of the content is read: the site's llms.txt, its API, or the page.

mod llms;

use super::context::CallContext;
use super::{error_page, render};
use crate::arguments::{Arguments, LlmsPreference, RenderPreference};
use crate::error::{Error, ErrorPage};
use crate::fetch::page;
use crate::fetch::reader::{self, ReaderOutcome};
use crate::http::llms::{is_docs_like, is_llms_path, is_site_root};
use crate::loaded::Located;
use llms::Probe;
use smartfetch_formats::kind::SourceKind;
use smartfetch_http::media_type::essence;
use smartfetch_readers::{self as readers, ReaderRequest};

pub use llms::{NearestLinksJob, SourceLinesJob};

/// Asks for the call's URL, in one prompt with those that a site's reader will need.
pub async fn permit(call: &CallContext<'_>) -> Result<(), Error> {
    if let Some(first) = reader_request(call) {
        reader::permit_with_page(call, &first).await?;
    }
    call.host.permit(&call.arguments.target.first_urls()).await
}

/// Returns the first form of the content that can be read and that the call's arguments allow.
pub async fn locate(call: &CallContext<'_>) -> Result<Located, Error> {
    let (arguments, url) = (call.arguments, &call.arguments.target.url);
    let preference = llms_preference(arguments);
    if preference == LlmsPreference::Always {
        return Ok(match llms::of_site(call, true).await? {
            Probe::Found(loaded) => Located::Document(*loaded),
            Probe::Missing(reason) => Located::NoLlms(reason),
        });
    }
    let takes_other_forms = takes_other_forms(call);
    let may_probe = preference == LlmsPreference::Auto && takes_other_forms && is_docs_like(url);
    let is_root = is_site_root(&arguments.target.requested);
    let (mut llms_probe_error, mut note) = (None, None);
    if may_probe && is_root {
        match llms::of_site(call, arguments.is_narrowed()).await? {
            Probe::Found(loaded) => return Ok(Located::Document(*loaded)),
            Probe::Missing(reason) => llms_probe_error = Some(reason),
        }
    }
    if let Some(request) = reader_request(call) {
        match reader::read(call, request, None).await? {
            ReaderOutcome::Read(located) => return Ok(*located),
            ReaderOutcome::Unavailable(sentence) => note = Some(sentence),
        }
    }
    let mut page = read_page(call, takes_other_forms).await;
    if may_probe
        && !is_root
        && let Some(absence) = absence(&page)
    {
        match llms::for_page(call, absence).await? {
            Probe::Found(loaded) => return Ok(Located::Document(*loaded)),
            Probe::Missing(reason) => llms_probe_error = Some(reason),
        }
    }
    match &mut page {
        Ok(Located::Document(loaded)) => {
            loaded.llms_probe_error = llms_probe_error;
            loaded.notes.extend(note);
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

fn llms_preference(arguments: &Arguments) -> LlmsPreference {
    if is_llms_path(&arguments.target.url) {
        LlmsPreference::Never
    } else {
        arguments.prefer_llms_txt
    }
}

fn takes_other_forms(call: &CallContext) -> bool {
    call.wanted.takes_other_forms() && call.arguments.render != RenderPreference::Always
}

fn reader_request(call: &CallContext) -> Option<ReaderRequest> {
    if !takes_other_forms(call) || llms_preference(call.arguments) == LlmsPreference::Always {
        return None;
    }
    readers::for_url(&call.arguments.target.requested)
}

/// Reads the page, or the other form that it points to, or what a browser draws of it.
async fn read_page(call: &CallContext<'_>, takes_other_forms: bool) -> Result<Located, Error> {
    if let Some(rendered) = render::stored(call).await? {
        return Ok(rendered);
    }
    let plain = match page::read(call).await {
        Ok(Located::Document(loaded)) if takes_other_forms => {
            page::follow_alternate(call, loaded).await?
        }
        Ok(other) => other,
        Err(error) => return error_page::rendered(call, error).await,
    };
    match plain {
        Located::Document(loaded) => render::page(call, loaded).await,
        other => Ok(other),
    }
}

/// Says how the page is missing, if the site's llms.txt may stand in for it.
fn absence(page: &Result<Located, Error>) -> Option<&'static str> {
    // A 404 in HTML stays an error that names the site's real pages, and one in JSON is an API's.
    let stays_error = |page: &ErrorPage| {
        let media_type = page.content_type.as_deref().and_then(essence);
        page.kind == SourceKind::Html || media_type.is_some_and(|name| name.ends_with("json"))
    };
    match page {
        Err(Error::Status { status: 404, page, .. })
            if !page.as_deref().is_some_and(stays_error) =>
        {
            Some("The page was not found (404)")
        }
        Ok(Located::Document(loaded)) if loaded.is_shell() => {
            Some("The page is an empty shell without JavaScript")
        }
        _ => None,
    }
}
