//! Finds the settings of a Scalar page, and the specification if the page holds it.
//! <https://scalar.com/products/api-references/configuration>

use super::{ApiDocs, MAX_SETTINGS_BYTES, named_spec, primary_spec, spec_at, spec_in_json};
use crate::reader::SiteReader;
use crate::request::ReaderRequest;
use htmlize::unescape_attribute;
use serde_json::Deserializer;
use smartfetch_document::script::{string_at, values};
use smartfetch_document::search::{after, has, offsets};
use url::{Position, Url};

const CALL: &str = "createApiReference(";

/// Older pages put their settings on a `<script>` with this id.
const ELEMENT_ID: &str = "api-reference";

/// The ASP.NET package starts Scalar from this script, with a call of its own.
const ASPNET_SCRIPT: &str = "scalar.aspnetcore.js";
const ASPNET_CALL: &str = "initialize(";

const METHODS: [&str; 8] = ["GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE"];

/// The request for the specification that `source` names. `source` is the page, or a script of it.
pub fn spec_request(source: &str, page: &Url) -> Option<ReaderRequest> {
    // A specification has addresses of its own, for its servers and its licence.
    if embedded_spec(source).is_some() {
        return Some(ApiDocs::Script(page.clone()).at(page.clone()));
    }
    if has(source, ASPNET_SCRIPT) {
        let call = after(source, ASPNET_CALL)?;
        return named_spec(call, &aspnet_root(call, page)?, page);
    }
    let in_settings = |settings: &str| named_spec(settings, page, page);
    // The settings may also be in a variable, anywhere in the source.
    let anywhere = || (source.len() <= MAX_SETTINGS_BYTES).then(|| in_settings(source))?;
    if let Some(call) = after(source, CALL) {
        let second_argument = call.split_once(',').map_or("", |(_, rest)| rest.trim_start());
        let in_list =
            second_argument.starts_with('[').then(|| primary_spec(second_argument, "", page, page));
        return in_list.flatten().or_else(|| in_settings(call)).or_else(anywhere);
    }
    let element = element(source)?;
    (attribute(element, "data-url").and_then(|reference| spec_at(&reference, page)))
        .or_else(|| in_settings(&attribute(element, "data-configuration")?))
        .or_else(anywhere)
}

/// The specification, in JSON or YAML, if it stands in the element or in the settings.
pub fn embedded_spec(source: &str) -> Option<String> {
    if let Some(call) = after(source, CALL) {
        return content_setting(call).or_else(|| content_setting(source));
    }
    let element = element(source)?;
    let in_body = || spec_in_text(element.split("</script").next()?.split_once('>')?.1);
    in_body().or_else(|| content_setting(&attribute(element, "data-configuration")?))
}

/// The heading that a fragment such as `tag/pets/GET/pets/{id}` or `model/Pet` leads to.
pub fn heading_of(fragment: &str) -> Option<String> {
    let parts: Vec<&str> = fragment.split('/').collect();
    let start = parts.iter().take(2).position(|part| matches!(*part, "tag" | "model"))?;
    let (name, rest) = parts[start + 1..].split_first()?;
    let Some((method, path)) = rest.split_first() else { return Some((*name).into()) };
    let method = method.to_ascii_uppercase();
    METHODS.contains(&method.as_str()).then(|| format!("{method} /{}", path.join("/")))
}

/// The source from just inside the element's start tag.
fn element(source: &str) -> Option<&str> {
    offsets(source, "<script").take(50).map(|start| &source[start..]).find(|rest| {
        let tag = rest.split('>').next().unwrap_or(rest);
        let is_id = |value: &str| value.trim_start_matches(['"', '\'']).starts_with(ELEMENT_ID);
        values(tag, "id").any(is_id)
    })
}

fn attribute(element: &str, name: &str) -> Option<String> {
    let value = values(element.split("</script").next()?, name).next()?;
    let quote = value.chars().next().filter(|mark| matches!(mark, '"' | '\''))?;
    let text = unescape_attribute(value[1..].split(quote).next()?);
    (!text.is_empty()).then(|| text.into_owned())
}

/// The `content` setting is the specification as an object, or its text in a string.
fn content_setting(settings: &str) -> Option<String> {
    values(settings, "content").find_map(|value| {
        let as_string = || Deserializer::from_str(value).into_iter::<String>().next()?.ok();
        spec_in_json(value).map(Into::into).or_else(|| spec_in_text(&as_string()?))
    })
}

fn spec_in_text(text: &str) -> Option<String> {
    let names_version = |line: &str| line.starts_with("openapi:") || line.starts_with("swagger:");
    let is_spec =
        spec_in_json(text).is_some() || text.lines().map(str::trim_start).any(names_version);
    is_spec.then(|| text.into())
}

/// The package's addresses are relative to the root of the app, which a proxy may have put under a
/// prefix. The call's first argument is the page's path without that prefix.
fn aspnet_root(call: &str, page: &Url) -> Option<Url> {
    let inner_path = string_at(call).unwrap_or_default().replace("%2F", "/");
    let prefix = page.path().strip_suffix(&inner_path).filter(|_| !inner_path.is_empty());
    Url::parse(&format!("{}{}/", &page[..Position::BeforePath], prefix.unwrap_or(""))).ok()
}
