//! The user's options, from config files and the host's own settings for the plugin.

mod layers;
mod shape;
mod validate;

pub use layers::{Layer, Settings};
pub use shape::schema;
pub use validate::Environment;

use crate::http::guard::{AddressGuard, Exemption};
use crate::http::headers;
use crate::http::proxy::Proxies;
use crate::http::route::RedirectPolicy;
use crate::http::secrets::Secrets;
use crate::http::url_pattern::UrlPattern;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;
use url::Url;

/// In less, the frontmatter and the next call would leave no room for content.
pub(crate) const MIN_OUTPUT_BYTES: usize = 1000;

/// All layers, checked and merged. `shape.rs` says what each option means and may be.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Options {
    pub(crate) webfetch: WebfetchOptions,
    pub(crate) websearch: WebsearchOptions,
    agents: BTreeMap<String, AgentOptions>,
    #[serde(skip)]
    environment: Option<Environment>,
}

/// The options under `webfetch`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct WebfetchOptions {
    enabled: Option<bool>,
    pub model: Vec<Model>,
    pub redirects: RedirectPolicy,
    pub metadata: MetadataDetail,
    pub max_output_bytes: Option<f64>,
    pub binary_dir: Option<String>,
    pub browser: BrowserChoice,
    user_agent: Option<String>,
    /// By origin, and then by name in lower case.
    headers: BTreeMap<String, BTreeMap<String, String>>,
    allow_addresses: Vec<Exemption>,
    private_addresses: Option<bool>,
    allow_urls: Option<Vec<UrlPattern>>,
    deny_urls: Vec<UrlPattern>,
}

/// How much the frontmatter says.
#[derive(Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MetadataDetail {
    #[default]
    Full,
    Brief,
    /// Brief for a part of a document, and full for a whole page.
    Auto,
}

/// Which browser renders pages, if any.
#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum BrowserChoice {
    Enabled(bool),
    Program(String),
}

impl Default for BrowserChoice {
    fn default() -> Self {
        Self::Enabled(true)
    }
}

impl BrowserChoice {
    pub fn program(&self) -> Option<&str> {
        match self {
            Self::Program(program) => Some(program),
            Self::Enabled(_) => None,
        }
    }
}

/// The options under `websearch`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct WebsearchOptions {
    enabled: Option<bool>,
    pub providers: Vec<Provider>,
    pub endpoints: BTreeMap<Provider, Url>,
    /// From each service's own environment variable.
    #[serde(skip)]
    pub keys: BTreeMap<Provider, String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AgentOptions {
    model: Vec<Model>,
    variant: Option<String>,
}

/// A model that may answer a `prompt`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Model {
    /// `provider/model`.
    pub id: String,
    pub variant: Option<String>,
}

/// A search service.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    Exa,
    Parallel,
}

impl Options {
    /// Later layers win.
    pub fn load(layers: &[Layer], environment: Environment) -> (Self, Settings) {
        let (merged, problems) = layers::merged(layers, environment);
        let mut options: Self = serde_json::from_value(merged).expect("each value was validated");
        options.environment = Some(environment);
        for (provider, name) in
            [(Provider::Exa, "EXA_API_KEY"), (Provider::Parallel, "PARALLEL_API_KEY")]
        {
            if let Some(key) = environment(name).filter(|key| !key.trim().is_empty()) {
                options.websearch.keys.insert(provider, key.trim().to_owned());
            }
        }
        let settings = Settings {
            webfetch: options.webfetch.enabled != Some(false),
            websearch: options.websearch.enabled != Some(false),
            problems,
        };
        (options, settings)
    }

    pub(crate) fn agent_models(&self, agent: &str) -> Vec<Model> {
        let Some(AgentOptions { model, variant: usual }) = self.agents.get(agent) else {
            return Vec::new();
        };
        let filled = |Model { id, variant }| Model { id, variant: variant.or(usual.clone()) };
        model.iter().cloned().map(filled).collect()
    }

    pub(crate) fn guard(&self) -> AddressGuard {
        AddressGuard {
            exemptions: self.webfetch.allow_addresses.clone(),
            allows_private: self.webfetch.private_addresses != Some(false),
            allow_lists: self.webfetch.allow_urls.iter().cloned().collect(),
            denied_urls: self.webfetch.deny_urls.clone().into(),
        }
    }

    pub(crate) fn proxies(&self) -> Proxies {
        Proxies::read(|name| self.environment?(name))
    }

    pub(crate) fn user_agent(&self) -> &str {
        self.webfetch.user_agent.as_deref().unwrap_or(headers::BROWSER_AGENT)
    }

    /// Looked up for each request, so that none follows a redirect to another origin.
    pub(crate) fn headers_for(&self, url: &Url) -> Vec<(&str, &str)> {
        let headers = self.webfetch.headers.get(&url.origin().ascii_serialization());
        headers.into_iter().flatten().map(|(name, value)| (&name[..], &value[..])).collect()
    }

    /// What the origins of `urls` are sent, and so might send back.
    pub(crate) fn secrets_for<'a>(&self, urls: impl IntoIterator<Item = &'a Url>) -> Secrets {
        let mut secrets = Secrets::default();
        for (name, value) in urls.into_iter().flat_map(|url| self.headers_for(url)) {
            secrets.add_header(name, value);
        }
        secrets
    }
}
