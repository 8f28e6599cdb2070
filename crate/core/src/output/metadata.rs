//! Which facts go into the frontmatter.

use super::frontmatter::Frontmatter;
use crate::arguments::Arguments;
use crate::http::route::Route;
use crate::loaded::{Focus, LoadedDocument, Provenance};
use serde_json::json;
use smartfetch_formats::kind::SourceKind;

/// The keys of a call that got no response.
pub fn of_request(arguments: &Arguments) -> Frontmatter {
    let mut metadata = Frontmatter::default();
    metadata.put("requested_url", arguments.target.requested.as_str());
    metadata
}

/// Those of the request, and where its redirects led.
pub fn of_route(arguments: &Arguments, route: &Route, status: u16) -> Frontmatter {
    let hops = route.hops.iter().map(|hop| format!("{} {} -> {}", hop.status, hop.from, hop.to));
    let mut metadata = of_request(arguments);
    metadata.put("final_url", route.end.as_str());
    metadata.put("status_code", (route.end.scheme() != "file").then_some(status));
    metadata.put_list("redirect_chain", &hops.collect::<Vec<_>>());
    metadata.put("upgraded_to_https", route.upgraded);
    metadata
}

/// Those of the route, and the type of what came back.
pub fn of_response(arguments: &Arguments, provenance: &Provenance) -> Frontmatter {
    let mut metadata = of_route(arguments, &provenance.route, provenance.status);
    metadata.put("source_content_type", provenance.content_type.as_deref());
    metadata
}

/// Those of the response, and all that is known of the document.
pub fn of_document(arguments: &Arguments, loaded: &LoadedDocument) -> Frontmatter {
    let (mut metadata, page) = (of_response(arguments, &loaded.provenance), &loaded.converted);
    metadata.put("source_kind", page.source_kind.as_deref().unwrap_or(loaded.kind.traits().name));
    metadata.put("member", loaded.member.as_ref().map(|member| member.path.as_str()));
    metadata.put("canonical_url", page.canonical_url.as_deref());
    metadata.put("title", page.title.as_deref());
    match &loaded.focus {
        Focus::Part { name, .. } | Focus::Value { pointer: name, .. } => {
            metadata.put("section", name.as_str())
        }
        _ => metadata.put_list("headings", &page.headings),
    }
    metadata.put("used_llms_txt", loaded.kind == SourceKind::LlmsTxt);
    metadata.put("llms_probe_error", loaded.llms_probe_error.as_deref());
    metadata.put("rendered", loaded.is_rendered.then_some(true));
    metadata.put("extracted_main", page.extracted_main);
    metadata.put("word_count", page.word_count);
    metadata.put("quality_signals", json!(page.quality_signals));
    metadata.put("truncated", loaded.is_cut() || loaded.converted.has_gaps);
    metadata.put("decode_warning", page.decode_warning.as_deref());
    metadata.put("saved_path", loaded.saved_path.as_deref());
    metadata
}
