//! Finds the specification behind a Swagger UI, Redoc or Scalar page.
//! <https://swagger.io/docs/open-source-tools/swagger-ui/usage/configuration/>

mod scalar;

use super::reader::{
    DownloadedPage, Interpretation, ReaderError, ReaderReply, SiteReader, query_value,
};
use super::request::{Endpoint, ReaderPart, ReaderRequest};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};
use smartfetch_document::script::{objects_at, quoted_json, setting, string_at, values};
use smartfetch_document::search::{after, has, pieces_after};
use smartfetch_document::text::{listed, shorten};
use smartfetch_http::fragment::anchor_of;
use url::{Position, Url};

const PRIMARY_NAME: &str = "urls.primaryName";
const MARKS: [&str; 4] = ["swagger-ui", "swagger-initializer", "redoc", "scalar"];

/// The scripts in which Swagger UI's own distribution, its Express package and Swashbuckle keep the
/// settings.
const SETTINGS_SCRIPTS: [&str; 3] = ["swagger-initializer.js", "swagger-ui-init.js", "index.js"];
const LIBRARY_NAME_PARTS: [&str; 5] =
    ["bundle", "standalone", ".min.js", "scalar.js", "api-reference"];
const MAX_SCRIPTS: usize = 3;

/// Only a script this short is searched before the viewer's call. In a longer one, a `url` far from
/// the call is probably something else.
const MAX_SETTINGS_BYTES: usize = 64 << 10;

const MAX_LISTED_SPECS: usize = 30;
const MAX_NAME_BYTES: usize = 60;

/// What an API's documentation page leads to.
#[derive(Serialize, Deserialize)]
pub enum ApiDocs {
    Spec,
    /// A script, which may hold the specification itself. The URL is the page's, since addresses
    /// are relative to that.
    Script(Url),
    /// A file of settings, with the page's URL.
    ConfigFile(Url),
}

impl SiteReader for ApiDocs {
    const NAME: &'static str = "api_docs";

    fn for_page(
        &DownloadedPage { url, source, is_stub, .. }: &DownloadedPage,
    ) -> Option<ReaderRequest> {
        if !is_stub {
            return None;
        }
        let in_element =
            || spec_at(&htmlize::unescape_attribute(setting(source, "spec-url")?), url);
        in_script(source, url).or_else(in_element).or_else(|| in_other_scripts(source, url))
    }

    fn endpoint(&self) -> Endpoint {
        match self {
            Self::Spec => Endpoint::Spec,
            Self::Script(_) | Self::ConfigFile(_) => Endpoint::SpecSettings,
        }
    }

    /// Swagger UI links to an operation as `/tag/id`, Redoc as `tag/name/operation/id`, and Scalar
    /// by its method and path.
    fn apply_fragment(self, _first: &mut ReaderRequest, asked: &Url) -> Option<String> {
        let fragment = anchor_of(asked)?;
        if let Some(heading) = scalar::heading_of(&fragment) {
            return Some(heading);
        }
        let in_swagger = || Some(fragment.strip_prefix('/')?.split_once('/')?.1);
        let id = fragment.split_once("operation/").map(|(_, id)| id).or_else(in_swagger);
        Some(id.unwrap_or(&fragment).to_owned()).filter(|id| !id.is_empty())
    }

    fn read(self, reply: &ReaderReply) -> Result<Interpretation, ReaderError> {
        let request = match self {
            Self::Spec => return Ok(Interpretation::AsItIs),
            Self::Script(page) => match embedded_spec(reply.text) {
                Some(spec) => return Ok(Interpretation::Spec(spec)),
                None => in_script(reply.text, &page),
            },
            Self::ConfigFile(page) => named_spec(reply.text, &page, &page),
        };
        Ok(Interpretation::of_part(ReaderPart::of_request(request.ok_or(ReaderError::NoSpec)?)))
    }
}

fn spec_at(reference: &str, page: &Url) -> Option<ReaderRequest> {
    Some(ApiDocs::Spec.at(page.join(reference).ok()?))
}

fn embedded_spec(script: &str) -> Option<String> {
    let in_swagger = || spec_in_json(after(script, "\"swaggerDoc\":")?);
    in_swagger().map(Into::into).or_else(|| scalar::embedded_spec(script))
}

/// The JSON value that `text` starts with, if that is a specification.
fn spec_in_json(text: &str) -> Option<&str> {
    #[derive(Deserialize)]
    struct Version {
        #[serde(alias = "swagger")]
        openapi: Option<Value>,
    }
    let spec = Deserializer::from_str(text).into_iter::<&RawValue>().next()?.ok()?.get();
    serde_json::from_str::<Version>(spec).ok()?.openapi.and(Some(spec))
}

/// Asks for the scripts that a page of any viewer loads, with the likeliest first.
fn in_other_scripts(source: &str, page: &Url) -> Option<ReaderRequest> {
    if !MARKS.iter().any(|mark| has(source, mark)) {
        return None;
    }
    let address = |tag: &str| {
        let value = values(tag.split('>').next()?, "src").next()?;
        let bare = || Some(value.split_ascii_whitespace().next()?.to_owned());
        let url = page.join(&htmlize::unescape_attribute(string_at(value).or_else(bare)?)).ok()?;
        let name = url.path_segments()?.next_back()?;
        let rank = SETTINGS_SCRIPTS.iter().position(|known| *known == name);
        let is_library = LIBRARY_NAME_PARTS.iter().any(|part| name.contains(part));
        (rank.is_some() || (!is_library && url.origin() == page.origin()))
            .then_some((rank.unwrap_or(usize::MAX), url))
    };
    let mut scripts: Vec<_> =
        pieces_after(source, "<script").take(50).filter_map(address).collect();
    scripts.sort_by_key(|(rank, _)| *rank);
    let request = |(_, url)| ApiDocs::Script(page.clone()).at(url);
    ReaderRequest::first_of(scripts.into_iter().take(MAX_SCRIPTS).map(request).collect())
}

fn in_script(source: &str, page: &Url) -> Option<ReaderRequest> {
    let after = |mark: &str| after(source, mark);
    let Some(call) = after("SwaggerUIBundle(").or_else(|| after("SwaggerUI(")) else {
        let in_redoc =
            || spec_at(&htmlize::unescape_attribute(string_at(after("Redoc.init(")?)?), page);
        return in_redoc().or_else(|| scalar::spec_request(source, page));
    };
    let config_file =
        |reference: String| Some(ApiDocs::ConfigFile(page.clone()).at(page.join(&reference).ok()?));
    // A file of settings overrides the `url` beside it, which is then often the Petstore example.
    let in_settings = |settings: &str| {
        setting(settings, "configUrl")
            .and_then(config_file)
            .or_else(|| named_spec(settings, page, page))
    };
    let before_call =
        || if source.len() <= MAX_SETTINGS_BYTES { in_settings(source) } else { None };
    (query_value(page, "configUrl").and_then(config_file))
        .or_else(|| spec_at(&query_value(page, "url")?, page))
        .or_else(|| quoted_json(source).find_map(|json| in_settings(&json)))
        .or_else(|| in_settings(call))
        .or_else(before_call)
}

/// The specification that `settings` name, by an address that is relative to `base`.
fn named_spec(settings: &str, base: &Url, page: &Url) -> Option<ReaderRequest> {
    let lists =
        ["urls", "swaggerUrls", "sources"].into_iter().flat_map(|name| values(settings, name));
    let single = ["swaggerUrl", "url"].into_iter().flat_map(|name| values(settings, name));
    let mut requests = (lists.map(|list| primary_spec(list, settings, base, page)))
        .chain(single.map(|value| Some(ApiDocs::Spec.at(address_at(value, base)?))));
    requests.find_map(|request| request)
}

/// Reads an address that is written as a string, or in one of the usual expressions that build one.
fn address_at(value: &str, page: &Url) -> Option<Url> {
    if let Some(argument) = value.strip_prefix("resolveUrl(") {
        // Fastify's function treats the page as a folder. Its older versions have the page in `static`.
        let page = page[..Position::AfterPath].trim_end_matches("/static/index.html");
        let folder = Url::parse(&format!("{}/", page.trim_end_matches('/'))).ok()?;
        return folder.join(&string_at(argument)?).ok();
    }
    let after_origin = value.trim_start_matches("window.").strip_prefix("location.origin");
    let path = after_origin.and_then(|rest| rest.trim_start().strip_prefix('+'));
    page.join(&string_at(path.unwrap_or(value))?).ok()
}

/// Chooses, from a list of names and addresses, the specification that the page would show.
fn primary_spec(list: &str, settings: &str, base: &Url, page: &Url) -> Option<ReaderRequest> {
    let spec = |members: Vec<(String, String)>| {
        let member =
            |name: &str| members.iter().find(|(key, _)| key == name).map(|(_, value)| value);
        let name = member("name").or_else(|| member("title")).or_else(|| member("url"))?;
        Some((name.clone(), base.join(member("url")?).ok()?))
    };
    let mut specs: Vec<(String, Url)> = objects_at(list).into_iter().filter_map(spec).collect();
    if specs.is_empty() {
        return None;
    }
    let place_of = |wanted: String| specs.iter().position(|(name, _)| *name == wanted);
    let mut wanted =
        query_value(page, PRIMARY_NAME).into_iter().chain(setting(settings, PRIMARY_NAME));
    let place = wanted.find_map(place_of).unwrap_or(0);
    let (name, url) = specs.remove(place);
    let request = ApiDocs::Spec.at(url);
    if specs.is_empty() {
        return Some(request);
    }
    let quoted = |name: &str| Value::from(shorten(name, MAX_NAME_BYTES)).to_string();
    let others = listed(specs.iter().map(|(name, _)| quoted(name)), MAX_LISTED_SPECS);
    Some(request.noting(format!(
        "This is the specification {}. For another, fetch {}?{PRIMARY_NAME}=NAME with one of: {others}.",
        quoted(&name),
        &page[..Position::AfterPath],
    )))
}
