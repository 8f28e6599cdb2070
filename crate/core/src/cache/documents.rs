//! Converted documents, so that another page or section of one costs no conversion.

use super::ledger::{Cost, Ledger};
use crate::convert::{Converted, Rendition};
use crate::reading::Reading;
use std::rc::Rc;

const CAPACITY_BYTES: usize = 32 << 20;

/// A walk that has rested this long goes on with a new download.
const WALK_PATIENCE_MS: f64 = 15.0 * 60_000.0;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Converted {
        download: u64,
        rendition: Rendition,
    },
    /// The arguments of a paged call, but for the page.
    Walk(String),
}

enum Entry {
    Converted(Rc<Converted>),
    Walk(Walk),
}

/// What a model is paging through. It is kept whatever the response's headers say, because pages
/// from two downloads might not join up.
#[derive(Clone)]
pub struct Walk {
    pub reading: Rc<Reading>,
    last_step_ms: f64,
}

impl Walk {
    pub fn is_under_way(&self, now_ms: f64) -> bool {
        now_ms < self.last_step_ms + WALK_PATIENCE_MS
    }
}

pub struct Documents(Ledger<Key, Entry>);

impl Default for Documents {
    fn default() -> Self {
        Self(Ledger::new(CAPACITY_BYTES))
    }
}

impl Documents {
    pub fn converted(&mut self, download: u64, rendition: Rendition) -> Option<Rc<Converted>> {
        match self.0.get(&Key::Converted { download, rendition })? {
            Entry::Converted(converted) => Some(converted.clone()),
            Entry::Walk(_) => None,
        }
    }

    pub fn keep_converted(
        &mut self,
        download: u64,
        rendition: Rendition,
        converted: &Rc<Converted>,
    ) {
        let entry = Entry::Converted(converted.clone());
        self.0.insert(Key::Converted { download, rendition }, entry, cost(converted, 0));
    }

    pub fn walk(&mut self, identity: &str) -> Option<Walk> {
        match self.0.get(&Key::Walk(identity.to_owned()))? {
            Entry::Walk(walk) => Some(walk.clone()),
            Entry::Converted(_) => None,
        }
    }

    pub fn keep_walk(&mut self, identity: &str, reading: Rc<Reading>, now_ms: f64) {
        let cost = cost(&reading.converted, 2 * identity.len() + reading.provenance.route.bytes());
        let entry = Entry::Walk(Walk { reading, last_step_ms: now_ms });
        self.0.insert(Key::Walk(identity.to_owned()), entry, cost);
    }
}

fn cost(converted: &Rc<Converted>, own_bytes: usize) -> Cost {
    let bytes = converted.content.len() + converted.structure.heap_bytes();
    Cost { own_bytes, shared: Some((Rc::as_ptr(converted).addr(), bytes)) }
}
