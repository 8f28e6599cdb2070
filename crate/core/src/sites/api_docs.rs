//! Finds the specification behind a Swagger UI or Redoc page.

use super::script::{setting, string_at};
use super::{Digest, Form, Lead};
use crate::convert::openapi;
use serde_json::{Deserializer, Value};
use url::Url;

/// Where Swagger UI's own distribution, and its Express package, keep the settings.
const SETTINGS_SCRIPTS: [&str; 2] = ["swagger-initializer.js", "swagger-ui-init.js"];

pub fn lead(source: &str, url: &Url) -> Option<Lead> {
    let after = |mark: &str| source.split_once(mark).map(|(_, rest)| rest);
    let in_redoc = || setting(source, "spec-url").or_else(|| string_at(after("Redoc.init(")?));
    let in_script = || {
        let (before, name) =
            SETTINGS_SCRIPTS.iter().find_map(|name| Some((source.split_once(name)?.0, name)))?;
        lead_to(
            Form::SwaggerSettings,
            &format!("{}{name}", before.rsplit(['"', '\'', '=']).next()?),
            url,
        )
    };
    let inline = after("SwaggerUIBundle(")
        .or_else(|| after("SwaggerUI("))
        .and_then(|call| in_settings(call, url));
    inline
        .or_else(|| lead_to(Form::Spec, &htmlize::unescape_attribute(in_redoc()?), url))
        .or_else(in_script)
}

/// Reads a script or a JSON file of settings, which may hold the specification itself.
pub fn settings(source: &str, url: &Url) -> Option<Digest> {
    let embedded = source.split_once("\"swaggerDoc\":").and_then(|(_, rest)| {
        openapi::write(&Deserializer::from_str(rest).into_iter::<Value>().next()?.ok()?, rest.len())
    });
    match embedded {
        Some(text) => Some(Digest { text, ..Digest::default() }),
        None => Some(Digest { leads: vec![in_settings(source, url)?], ..Digest::default() }),
    }
}

/// A file of settings overrides the `url` beside it, which is then often the Petstore example.
fn in_settings(source: &str, url: &Url) -> Option<Lead> {
    let file =
        setting(source, "configUrl").and_then(|file| lead_to(Form::SwaggerSettings, file, url));
    file.filter(|file| file.url != url.as_str())
        .or_else(|| lead_to(Form::Spec, setting(source, "url")?, url))
}

fn lead_to(form: Form, reference: &str, base: &Url) -> Option<Lead> {
    Some(form.at(base.join(&reference.replace("\\/", "/")).ok()?))
}

/// Swagger UI links to an operation as `/tag/id`, and Redoc as `tag/name/operation/id`.
pub fn anchor(fragment: &str) -> Option<String> {
    let in_swagger = || Some(fragment.strip_prefix('/')?.split_once('/')?.1);
    let id = fragment.split_once("operation/").map(|(_, id)| id).or_else(in_swagger);
    Some(id.unwrap_or(fragment).to_owned()).filter(|id| !id.is_empty())
}
