//! Finds the specification behind a Swagger UI or Redoc page.

use super::reader::{
    Endpoint, SiteError, SitePage, SitePart, SiteReader, SiteReading, SiteReply, SiteRequest,
};
use super::script::{setting, string_at};
use crate::http::target::anchor_of;
use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Value};
use url::Url;

/// Where Swagger UI's own distribution, and its Express package, keep the settings.
const SETTINGS_SCRIPTS: [&str; 2] = ["swagger-initializer.js", "swagger-ui-init.js"];

/// What an API's documentation page leads to.
#[derive(Serialize, Deserialize)]
pub enum ApiDocs {
    Spec,
    /// A script or a JSON file, which may hold the specification itself.
    Settings,
}

impl SiteReader for ApiDocs {
    const NAME: &'static str = "api_docs";

    fn for_page(&SitePage { url, source, is_stub, .. }: &SitePage) -> Option<SiteRequest> {
        if !is_stub {
            return None;
        }
        let after = |mark: &str| source.split_once(mark).map(|(_, rest)| rest);
        let in_redoc = || setting(source, "spec-url").or_else(|| string_at(after("Redoc.init(")?));
        let in_script = || {
            let (before, name) = SETTINGS_SCRIPTS
                .iter()
                .find_map(|name| Some((source.split_once(name)?.0, name)))?;
            let folder = before.rsplit(['"', '\'', '=']).next()?;
            Self::Settings.at_reference(&format!("{folder}{name}"), url)
        };
        let call = after("SwaggerUIBundle(").or_else(|| after("SwaggerUI("));
        call.and_then(|call| in_settings(call, url))
            .or_else(|| Self::Spec.at_reference(&htmlize::unescape_attribute(in_redoc()?), url))
            .or_else(in_script)
    }

    fn endpoint(&self) -> Endpoint {
        match self {
            Self::Spec => Endpoint::Spec,
            Self::Settings => Endpoint::SpecSettings,
        }
    }

    /// Swagger UI links to an operation as `/tag/id`, and Redoc as `tag/name/operation/id`.
    fn apply_fragment(self, _first: &mut SiteRequest, asked: &Url) -> Option<String> {
        let fragment = anchor_of(asked)?;
        let in_swagger = || Some(fragment.strip_prefix('/')?.split_once('/')?.1);
        let id = fragment.split_once("operation/").map(|(_, id)| id).or_else(in_swagger);
        Some(id.unwrap_or(&fragment).to_owned()).filter(|id| !id.is_empty())
    }

    fn read(self, reply: &SiteReply) -> Result<SiteReading, SiteError> {
        if let Some(spec) = embedded_spec(reply.text) {
            return Ok(SiteReading::Spec(spec.to_string()));
        }
        let request = in_settings(reply.text, reply.url).ok_or(SiteError::NoSpec)?;
        Ok(SiteReading::Part(SitePart::of_request(request)))
    }
}

impl ApiDocs {
    fn at_reference(self, reference: &str, base: &Url) -> Option<SiteRequest> {
        Some(self.at(base.join(&reference.replace("\\/", "/")).ok()?))
    }
}

fn embedded_spec(script: &str) -> Option<Value> {
    let (_, rest) = script.split_once("\"swaggerDoc\":")?;
    let spec = Deserializer::from_str(rest).into_iter::<Value>().next()?.ok()?;
    (spec.get("openapi").is_some() || spec.get("swagger").is_some()).then_some(spec)
}

/// A file of settings overrides the `url` beside it, which is then often the Petstore example.
fn in_settings(source: &str, url: &Url) -> Option<SiteRequest> {
    let file =
        setting(source, "configUrl").and_then(|file| ApiDocs::Settings.at_reference(file, url));
    file.filter(|file| file.url != url.as_str())
        .or_else(|| ApiDocs::Spec.at_reference(setting(source, "url")?, url))
}
