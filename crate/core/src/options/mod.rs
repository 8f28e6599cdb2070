//! The user's options, from config files and the plugin's entry in `opencode.json`.

mod shape;
mod validate;

pub use shape::schema;

use crate::effect::Model;
use crate::json::Lenient;
use crate::policy::address::Exemption;
use crate::policy::redirect::Reach;
use crate::policy::secrets::Secrets;
use crate::policy::{headers, models};
use crate::search::Provider;
use jsonc_parser::{ParseOptions, parse_to_serde_value};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::Value;
use ts_rs::TS;
use url::Url;
use validate::Validator;

/// Looks up a variable. One that is empty counts as not set.
pub type Environment = fn(&str) -> Option<String>;

/// The JSONC of one source of options.
#[derive(Deserialize, TS)]
pub struct Layer {
    pub source: String,
    #[ts(type = "Uint8Array")]
    pub bytes: ByteBuf,
}

/// What the shim has to know about the options.
#[derive(Serialize, TS)]
pub struct Settings {
    pub webfetch: bool,
    pub websearch: bool,
    /// What was skipped, and why. No value is quoted, since it may be a secret.
    pub problems: Vec<String>,
}

pub struct Options {
    /// Every value in it is valid.
    merged: Value,
    pub(crate) environment: Environment,
}

impl Options {
    /// Later layers win.
    pub fn load(layers: &[Layer], environment: Environment) -> (Self, Settings) {
        let (mut merged, mut problems) = (Value::Null, Vec::new());
        for Layer { source, bytes } in layers {
            let text = encoding_rs::UTF_8.decode(bytes).0;
            match parse_to_serde_value::<Value>(&text, &ParseOptions::default()) {
                Ok(given) => {
                    let mut validator = Validator { source, environment, problems: &mut problems };
                    merge(&mut merged, validator.clean(&shape::ROOT, &given, ""));
                }
                Err(error) => {
                    problems.push(format!("{source} was skipped: it is not valid JSON. {error}"))
                }
            }
        }
        let is_on = |tool| merged[tool]["enabled"] != false;
        let settings =
            Settings { webfetch: is_on("webfetch"), websearch: is_on("websearch"), problems };
        (Self { merged, environment }, settings)
    }

    fn webfetch(&self, name: &str) -> &Value {
        &self.merged["webfetch"][name]
    }

    pub(crate) fn models(&self) -> Vec<Model> {
        models::listed(self.webfetch("model"), &Value::Null)
    }

    pub(crate) fn agent_models(&self, agent: &str) -> Vec<Model> {
        let agent = &self.merged["agents"][agent];
        models::listed(&agent["model"], &agent["variant"])
    }

    pub(crate) fn reach(&self) -> Reach {
        match self.webfetch("redirects").text() {
            "same-origin" => Reach::SameOrigin,
            "ask" => Reach::Ask,
            _ => Reach::SameSite,
        }
    }

    pub(crate) fn max_output_bytes(&self) -> Option<f64> {
        self.webfetch("max_output_bytes").as_f64()
    }

    pub(crate) fn binary_dir(&self) -> Option<String> {
        self.webfetch("binary_dir").as_str().map(str::to_owned)
    }

    pub(crate) fn user_agent(&self) -> &str {
        self.webfetch("user_agent").as_str().unwrap_or(headers::BROWSER_AGENT)
    }

    /// Looked up for each request, so that none follows a redirect to another origin.
    pub(crate) fn headers_for(&self, url: &Url) -> Vec<(&str, &Value)> {
        let origins = self.webfetch("headers");
        if origins.is_null() {
            Vec::new()
        } else {
            origins[url.origin().ascii_serialization()].entries()
        }
    }

    pub(crate) fn header_secrets(&self) -> Secrets {
        let mut secrets = Secrets::default();
        for (_, headers) in self.webfetch("headers").entries() {
            headers
                .entries()
                .iter()
                .for_each(|(name, value)| secrets.add_header(name, value.text()));
        }
        secrets
    }

    pub(crate) fn exemptions(&self) -> Vec<Exemption> {
        self.webfetch("allow_addresses")
            .items()
            .iter()
            .filter_map(|it| Exemption::parse(it.text()))
            .collect()
    }

    pub(crate) fn providers(&self) -> Vec<Provider> {
        self.merged["websearch"]["providers"]
            .items()
            .iter()
            .filter_map(|it| Provider::named(it.text()))
            .collect()
    }

    pub(crate) fn endpoint(&self, provider: Provider) -> Option<&str> {
        self.merged["websearch"]["endpoints"][provider.id()].as_str()
    }
}

/// Objects are merged key by key. Any other value replaces the earlier one, unless it is `null`.
fn merge(earlier: &mut Value, later: Value) {
    match later {
        Value::Null => {}
        Value::Object(entries) => {
            for (key, value) in entries.into_iter().filter(|(_, value)| !value.is_null()) {
                merge(&mut earlier[key], value);
            }
        }
        other => *earlier = other,
    }
}
