//! Remembers which URLs had a secret masked in their body. A page may have a row of `*` of its own,
//! so a result cannot tell that from its text.

use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;
use url::Url;

/// A set of URLs. It has to outlast every stored form of a body, so it keeps only their hashes.
#[derive(Default)]
pub struct MaskedUrls(FxHashSet<u64>);

impl MaskedUrls {
    /// Notes that masking changed a body of `url`.
    pub fn insert(&mut self, url: &Url) {
        self.0.insert(FxBuildHasher.hash_one(url));
    }

    /// Whether masking has changed a body of `url`.
    pub fn contains(&self, url: &Url) -> bool {
        self.0.contains(&FxBuildHasher.hash_one(url))
    }
}
