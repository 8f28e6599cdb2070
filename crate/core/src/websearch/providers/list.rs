//! The one list of providers.

use super::provider::{Client, Parser};
use crate::options::Provider;

/// Makes two functions of one list. The host's module calls only `client`, so it links no parser.
macro_rules! providers {
    ($($variant:ident => $provider:ty,)*) => {
        /// Returns the half of a provider that writes requests.
        pub fn client(provider: Provider) -> Client {
            match provider {
                $(Provider::$variant => Client::of::<$provider>(),)*
            }
        }

        /// Returns the half of a provider that reads replies.
        pub fn parser(provider: Provider) -> Parser {
            match provider {
                $(Provider::$variant => Parser::of::<$provider>(),)*
            }
        }
    };
}

providers! {
    Exa => super::exa::Exa,
    Parallel => super::parallel::Parallel,
    Searxng => super::searxng::Searxng,
    Tavily => super::tavily::Tavily,
    Brave => super::brave::Brave,
    Kagi => super::kagi::Kagi,
}
