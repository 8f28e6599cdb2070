//! The search providers that the options can name, and where their keys come from.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// A search service.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    /// Exa, which works without a key.
    Exa,
    /// Parallel, which works without a key.
    Parallel,
    /// A SearXNG instance that the user runs.
    Searxng,
    /// Tavily, which works without a key.
    Tavily,
    /// Brave Search.
    Brave,
    /// Kagi.
    Kagi,
}

impl Provider {
    /// Returns the environment variables that may hold its key. The first that is set counts.
    pub(crate) fn key_variables(self) -> &'static [&'static str] {
        match self {
            Self::Exa => &["EXA_API_KEY"],
            Self::Parallel => &["PARALLEL_API_KEY"],
            Self::Searxng => &[],
            Self::Tavily => &["TAVILY_API_KEY"],
            Self::Brave => &["BRAVE_SEARCH_API_KEY", "BRAVE_API_KEY"],
            Self::Kagi => &["KAGI_API_KEY"],
        }
    }

    /// Returns the key of each provider that has one in the environment.
    pub(super) fn keys(environment: impl Fn(&str) -> Option<String>) -> BTreeMap<Self, String> {
        let with_key = |provider: Self| {
            let values = provider.key_variables().iter().filter_map(|name| environment(name));
            let key = values.map(|key| key.trim().to_owned()).find(|key| !key.is_empty())?;
            Some((provider, key))
        };
        [Self::Exa, Self::Parallel, Self::Tavily, Self::Brave, Self::Kagi]
            .into_iter()
            .filter_map(with_key)
            .collect()
    }
}
