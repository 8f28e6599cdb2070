//! Pages as a browser drew them, apart from the responses that they began as.

use super::byte_lru::{ByteLru, Cost};
use crate::http::payload::Payload;
use crate::loaded::Provenance;
use std::rc::Rc;
use url::Url;

const CAPACITY_BYTES: usize = 16 << 20;

/// A page as a browser drew it.
pub struct Rendering {
    /// The response that it began as, whose route says how long this may be reused.
    pub provenance: Provenance,
    /// The captured HTML.
    pub payload: Rc<Payload>,
    /// What the capture is known to lack.
    pub notes: Vec<String>,
    /// Each URL that the page requested.
    pub sources: Vec<Url>,
    /// Whether the plain page is a shell that points to no other form, and so is not worth a look.
    pub replaces_page: bool,
}

/// The cache of renderings, by the URL with its fragment, which scripts can read.
pub struct Renderings(ByteLru<Url, Rc<Rendering>>);

impl Default for Renderings {
    fn default() -> Self {
        Self(ByteLru::new(CAPACITY_BYTES))
    }
}

impl Renderings {
    pub(super) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// The rendering of this URL, if it may still be reused.
    pub fn fresh(&mut self, requested: &Url, now_ms: f64) -> Option<Rc<Rendering>> {
        let rendering = self.0.get(requested)?;
        (now_ms < rendering.provenance.route.fresh_until_ms).then(|| rendering.clone())
    }

    /// Stores a rendering, in the place of any earlier one.
    pub fn keep(&mut self, requested: &Url, rendering: Rendering) {
        let urls = rendering.sources.iter().chain([requested]).map(|url| url.as_str().len());
        let own_bytes = rendering.payload.bytes.len()
            + rendering.provenance.route.bytes()
            + rendering.notes.iter().map(String::len).sum::<usize>()
            + urls.sum::<usize>();
        self.0.insert(requested.clone(), Rc::new(rendering), Cost { own_bytes, shared: None });
    }

    /// Drops the rendering of this URL.
    pub fn forget(&mut self, requested: &Url) {
        self.0.remove(requested);
    }
}
