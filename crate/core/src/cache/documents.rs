//! Converted documents, so that another page or section of one costs no conversion.

use super::byte_lru::{ByteLru, Cost};
use crate::loaded::LoadedDocument;
use lru::LruCache;
use rustc_hash::FxBuildHasher;
use smartfetch_formats::{ConvertedDocument, Rendition};
use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use std::rc::Rc;

const CAPACITY_BYTES: usize = 32 << 20;
const MAX_VERSIONS: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

/// A session that has rested this long goes on with a new download.
const SESSION_TIMEOUT_MS: f64 = 15.0 * 60_000.0;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Converted {
        download: u64,
        rendition: Rendition,
    },
    /// The arguments of a paged call, but for the page.
    Session(String),
}

enum Entry {
    Converted(Rc<ConvertedDocument>),
    Session(PagingSession),
}

/// What a model is paging through. It is kept whatever the response's headers say, because pages
/// from two downloads might not join up.
#[derive(Clone)]
pub struct PagingSession {
    pub loaded: Rc<LoadedDocument>,
    last_step_ms: f64,
}

impl PagingSession {
    pub fn is_under_way(&self, now_ms: f64) -> bool {
        now_ms < self.last_step_ms + SESSION_TIMEOUT_MS
    }
}

/// The cache of conversions and paging sessions.
pub struct Documents {
    entries: ByteLru<Key, Entry>,
    /// By a hash of a session's identity, the fingerprint that its pages came from, or `None` if
    /// they came from several. It outlasts the document, so a change shows after an eviction too.
    versions: LruCache<u64, Option<u64>>,
}

impl Default for Documents {
    fn default() -> Self {
        Self { entries: ByteLru::new(CAPACITY_BYTES), versions: LruCache::sparse(MAX_VERSIONS) }
    }
}

impl Documents {
    pub(super) fn bytes(&self) -> usize {
        self.entries.bytes()
    }

    /// Forgets all but the most recent.
    pub fn shrink(&mut self) {
        self.entries.shrink();
    }

    pub fn converted(
        &mut self,
        download: u64,
        rendition: Rendition,
    ) -> Option<Rc<ConvertedDocument>> {
        match self.entries.get(&Key::Converted { download, rendition })? {
            Entry::Converted(converted) => Some(converted.clone()),
            Entry::Session(_) => None,
        }
    }

    pub fn keep_converted(
        &mut self,
        download: u64,
        rendition: Rendition,
        converted: &Rc<ConvertedDocument>,
    ) {
        let entry = Entry::Converted(converted.clone());
        self.entries.insert(Key::Converted { download, rendition }, entry, cost(converted, 0));
    }

    pub fn session(&mut self, identity: &str) -> Option<PagingSession> {
        match self.entries.get(&Key::Session(identity.to_owned()))? {
            Entry::Session(session) => Some(session.clone()),
            Entry::Converted(_) => None,
        }
    }

    /// For a reader who starts from the first page again.
    pub fn forget_version(&mut self, identity: &str) {
        self.versions.pop(&FxBuildHasher.hash_one(identity));
    }

    /// Records that a later page comes from this version, and tells whether an earlier one did not.
    pub fn mixes_versions(&mut self, identity: &str, fingerprint: u64) -> bool {
        let Some(version) = self.versions.get_mut(&FxBuildHasher.hash_one(identity)) else {
            return false;
        };
        version.take_if(|earlier| *earlier != fingerprint);
        version.is_none()
    }

    pub fn keep_session(&mut self, identity: &str, loaded: Rc<LoadedDocument>, now_ms: f64) {
        let cost = cost(&loaded.converted, 2 * identity.len() + loaded.provenance.route.bytes());
        let fingerprint = loaded.converted.fingerprint;
        self.versions.get_or_insert(FxBuildHasher.hash_one(identity), || Some(fingerprint));
        let entry = Entry::Session(PagingSession { loaded, last_step_ms: now_ms });
        self.entries.insert(Key::Session(identity.to_owned()), entry, cost);
    }
}

fn cost(converted: &Rc<ConvertedDocument>, own_bytes: usize) -> Cost {
    let bytes = converted.content.len() + converted.structure.heap_bytes();
    Cost { own_bytes, shared: Some((Rc::as_ptr(converted).addr(), bytes)) }
}
