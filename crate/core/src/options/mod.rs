//! The user's options, from config files and the host's own settings for the plugin.

mod jsonc;
mod layers;
mod provider;
mod report;
mod shape;
mod trust;
mod validate;

pub use layers::{Author, Layer};
pub use provider::Provider;
pub use shape::schema;
pub use trust::{Project, RealPath};
pub use validate::Environment;

use crate::error::Error;
use crate::http::guard::{AddressGuard, Exemption};
use crate::http::headers;
use crate::http::proxy::Proxies;
use crate::http::route::RedirectPolicy;
use crate::http::secrets::Secrets;
use crate::http::url_pattern::UrlPattern;
use layers::Merged;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;
use url::Url;

/// The smallest size of a result. In less, the frontmatter and the next call would leave no room
/// for content.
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
    /// The URL rules of untrusted projects, which hold beside the user's.
    #[serde(skip)]
    project_rules: Vec<UrlRules>,
    /// Where a rule of the user's could not be read, if one could not.
    #[serde(skip)]
    lost_rule: Option<String>,
}

/// What the shim has to know about the options.
#[derive(Serialize, TS)]
pub struct Settings {
    /// Whether the `webfetch` tool is offered.
    pub webfetch: bool,
    /// Whether the `websearch` tool is offered.
    pub websearch: bool,
    /// What was left out, and why. No value is quoted, since it may be a secret.
    pub problems: Vec<String>,
}

#[derive(Deserialize)]
struct UrlRules {
    allow_urls: Option<Vec<UrlPattern>>,
    deny_urls: Option<Vec<UrlPattern>>,
}

/// The options under `webfetch`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct WebfetchOptions {
    enabled: Option<bool>,
    /// The first models to try for a `prompt`.
    pub model: Vec<Model>,
    /// Which redirects are followed.
    pub redirects: RedirectPolicy,
    /// How much the frontmatter says.
    pub metadata: MetadataDetail,
    /// The size of a page, where that is below the host's limit.
    pub max_output_bytes: Option<f64>,
    /// Where `save_binary` writes.
    pub binary_dir: Option<String>,
    /// Which browser renders pages.
    pub browser: BrowserChoice,
    user_agent: Option<String>,
    /// The values are kept by origin, and then by the header's name in lower case.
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
    /// Every key is written.
    #[default]
    Full,
    /// Keys whose values are routine are left out.
    Brief,
    /// Brief for a part of a document, and full for a whole page.
    Auto,
}

/// Which browser renders pages, if any.
#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum BrowserChoice {
    /// True looks for an installed browser, and false renders nothing.
    Enabled(bool),
    /// The path of a browser.
    Program(String),
}

impl Default for BrowserChoice {
    fn default() -> Self {
        Self::Enabled(true)
    }
}

impl BrowserChoice {
    /// The browser's path, if the user named one.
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
    /// The services to try, in order.
    pub providers: Vec<Provider>,
    /// The URLs that replace the services' own.
    pub endpoints: BTreeMap<Provider, Url>,
    /// The API keys, each from its service's own environment variable.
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
    /// Its name, as `provider/model`.
    pub id: String,
    /// A set of settings that the host has for this model, such as an effort of reasoning.
    pub variant: Option<String>,
}

impl Options {
    /// Checks the layers, and merges each over those before it.
    pub fn load(
        layers: &[Layer],
        environment: Environment,
        real_path: RealPath,
    ) -> (Self, Settings) {
        const IS_VALID: &str = "each value was validated";
        let Merged { options, project_rules, report } =
            layers::merge_all(layers, environment, real_path);
        let mut options = Self {
            environment: Some(environment),
            project_rules: serde_json::from_value(project_rules.into()).expect(IS_VALID),
            lost_rule: report.lost_rule,
            ..serde_json::from_value(options).expect(IS_VALID)
        };
        options.websearch.keys = Provider::keys(environment);
        let settings = Settings {
            webfetch: options.webfetch.enabled != Some(false),
            websearch: options.websearch.enabled != Some(false),
            problems: report.problems,
        };
        (options, settings)
    }

    /// Fails if a rule of the user's could not be read, since any request might then break it.
    pub(crate) fn check_rules(&self) -> Result<(), Error> {
        self.lost_rule.clone().map_or(Ok(()), |problem| Err(Error::Config(problem)))
    }

    /// The models that the `agents` option gives to one of the host's agents.
    pub(crate) fn agent_models(&self, agent: &str) -> Vec<Model> {
        let Some(AgentOptions { model, variant: usual }) = self.agents.get(agent) else {
            return Vec::new();
        };
        let filled = |Model { id, variant }| Model { id, variant: variant.or(usual.clone()) };
        model.iter().cloned().map(filled).collect()
    }

    /// The options that limit where requests go, the user's and the projects' together.
    pub(crate) fn guard(&self) -> AddressGuard {
        let allowed = self.project_rules.iter().flat_map(|rules| &rules.allow_urls);
        let denied = self.project_rules.iter().flat_map(|rules| &rules.deny_urls).flatten();
        AddressGuard {
            exemptions: self.webfetch.allow_addresses.clone(),
            allows_private: self.webfetch.private_addresses != Some(false),
            allow_lists: self.webfetch.allow_urls.iter().chain(allowed).cloned().collect(),
            denied_urls: self.webfetch.deny_urls.iter().chain(denied).cloned().collect(),
        }
    }

    /// What the proxy variables say now.
    pub(crate) fn proxies(&self) -> Proxies {
        Proxies::read(|name| self.environment?(name))
    }

    /// The `User-Agent` that a request is first sent with.
    pub(crate) fn user_agent(&self) -> &str {
        self.webfetch.user_agent.as_deref().unwrap_or(headers::BROWSER_AGENT)
    }

    /// The headers that are configured for the URL's origin. They are looked up for each request,
    /// so that none follows a redirect to another origin.
    pub(crate) fn headers_for(&self, url: &Url) -> Vec<(&str, &str)> {
        let headers = self.webfetch.headers.get(&url.origin().ascii_serialization());
        headers.into_iter().flatten().map(|(name, value)| (&name[..], &value[..])).collect()
    }

    /// Whether any origin has headers, and so a result might need masking.
    pub(crate) fn has_headers(&self) -> bool {
        !self.webfetch.headers.is_empty()
    }

    /// The secrets that the origins of `urls` are sent, and so might send back.
    pub(crate) fn secrets_for<'a>(&self, urls: impl IntoIterator<Item = &'a Url>) -> Secrets {
        let mut secrets = Secrets::default();
        for (name, value) in urls.into_iter().flat_map(|url| self.headers_for(url)) {
            secrets.add_header(name, value);
        }
        secrets
    }
}
