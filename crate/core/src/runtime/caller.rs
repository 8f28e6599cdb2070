//! What an adapter tells the core about its host, at each call.

use crate::options::{Model, Provider};
use serde::Deserialize;
use ts_rs::TS;
use url::Url;

/// Who made the call, and what they can take.
#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct Caller {
    /// The host's honest User-Agent, for a site that turns a browser's down.
    pub user_agent: String,
    /// Whether the model can be given an image.
    pub reads_images: bool,
    /// The media types of the documents that the model can be given as files.
    pub document_types: Vec<String>,
    /// The size of a page. `None` is no limit.
    pub max_bytes: Option<f64>,
    /// The most lines of a page. `None` is no limit.
    pub max_lines: Option<f64>,
    /// A terminal takes any length, and is given pages only when it asks for one.
    pub is_command: bool,
    /// Whether a `webfetch` result is to be the JSON of its `ResultParts`, and not its text.
    #[ts(optional)]
    pub wants_parts: Option<bool>,
    /// The `file:` URL of the file that the command has read, which stands in for the call's URL.
    #[ts(optional, as = "Option<String>")]
    pub file_url: Option<Url>,
    /// Tried in order, after the options' own. `None` where no model can be prompted.
    pub models: Option<Vec<HostModel>>,
    /// The search services that the host's own settings choose, if they do.
    pub search_providers: Vec<Provider>,
    /// Whether the host can search by itself. It then does, unless our options name providers.
    pub has_own_search: bool,
    /// Otherwise a search that ran out of time is a result that says so.
    pub is_search_timeout_error: bool,
}

/// A place in the host's chain of models.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct HostModel {
    /// The key under the `agents` option whose models replace this one.
    pub agent: Option<String>,
    /// The model that the host has set there, if any.
    pub model: Option<Model>,
}
