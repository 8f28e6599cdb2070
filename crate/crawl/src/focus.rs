//! Where a search is centred, and how much that makes a page worth before anything is known of it.

use crate::names::aside_words;
use crate::scope::Scope;
use smartfetch_document::llms::page_path;
use smartfetch_document::query::Query;
use url::Url;

/// The prior of release notes and the like, of a URL with a query string, and of a page that has no
/// folder below the root in common with the page that was given.
const ASIDE_PRIOR: f32 = 0.5;
const QUERY_STRING_PRIOR: f32 = 0.6;
const FAR_PRIOR: f32 = 0.85;

/// The part of a site that is searched, and the page that the search started from.
pub struct Focus {
    /// The root of the docs.
    pub scope: Scope,
    /// The page that was given, or that it led to.
    pub home: Url,
    /// The tags of the wanted languages, best first.
    pub languages: Vec<String>,
}

impl Focus {
    /// Returns what a page's path alone says of its worth, from 0 to 1.
    /// Release notes and the like count for less unless the query names them, and so do pages that
    /// are far from the one that was given.
    pub fn prior(&self, query: &Query, path: &str) -> f32 {
        let is_asked_for = |word: &str| {
            let mut is_found = false;
            query.find(word, &mut |term, _| is_found |= query.is_own(term));
            is_found
        };
        let Self { scope, home, .. } = self;
        let (below, home) = (scope.rest(path), scope.rest(page_path(home.path())));
        let is_aside = aside_words(&below)
            .any(|word| !is_asked_for(word) && !home.split('/').any(|own| own == word));
        let home_folders = home.matches('/').count();
        let shared = home.split('/').zip(below.split('/')).take_while(|(own, other)| own == other);
        let farness =
            home_folders.saturating_sub(shared.count()) as f32 / home_folders.max(1) as f32;
        let factor = |applies: bool, prior: f32| if applies { prior } else { 1.0 };
        factor(is_aside, ASIDE_PRIOR)
            * factor(path.contains('?'), QUERY_STRING_PRIOR)
            * FAR_PRIOR.powf(farness)
    }
}
