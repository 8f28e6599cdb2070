//! An LRU with a budget in bytes.

use lru::LruCache;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Charged for each entry, so that empty ones cannot fill memory for free.
const OVERHEAD_BYTES: usize = 1024;

/// What an entry is charged.
#[derive(Clone, Copy)]
pub struct Cost {
    pub own_bytes: usize,
    /// The address and size of a body, which is charged once however many entries hold it.
    pub shared: Option<(usize, usize)>,
}

/// A map that forgets its least recently used entries when it is over its budget.
pub struct ByteLru<Key, Entry> {
    entries: LruCache<Key, (Entry, Cost)>,
    holders: FxHashMap<usize, usize>,
    capacity_bytes: usize,
    charged_bytes: usize,
}

impl<Key: Hash + Eq, Entry> ByteLru<Key, Entry> {
    pub fn new(capacity_bytes: usize) -> Self {
        Self {
            entries: LruCache::unbounded(),
            holders: FxHashMap::default(),
            capacity_bytes,
            charged_bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.charged_bytes
    }

    pub fn get(&mut self, key: &Key) -> Option<&mut Entry> {
        self.entries.get_mut(key).map(|(entry, _)| entry)
    }

    /// The new entry stays, even if it is over the budget by itself.
    pub fn insert(&mut self, key: Key, entry: Entry, cost: Cost) {
        self.remove(&key);
        self.charged_bytes += OVERHEAD_BYTES + cost.own_bytes;
        if let Some((address, bytes)) = cost.shared {
            let holders = self.holders.entry(address).or_default();
            self.charged_bytes += if *holders == 0 { bytes } else { 0 };
            *holders += 1;
        }
        self.entries.put(key, (entry, cost));
        self.evict_down_to(self.capacity_bytes);
    }

    /// Gives up all but a quarter of the budget, for now.
    pub fn shrink(&mut self) {
        self.evict_down_to(self.capacity_bytes / 4);
    }

    fn evict_down_to(&mut self, bytes: usize) {
        while self.charged_bytes > bytes
            && self.entries.len() > 1
            && let Some((_, (_, cost))) = self.entries.pop_lru()
        {
            self.refund(cost);
        }
    }

    pub fn remove(&mut self, key: &Key) {
        if let Some((_, cost)) = self.entries.pop(key) {
            self.refund(cost);
        }
    }

    fn refund(&mut self, cost: Cost) {
        self.charged_bytes -= OVERHEAD_BYTES + cost.own_bytes;
        let Some((address, bytes)) = cost.shared else { return };
        match self.holders.remove(&address) {
            Some(holders @ 2..) => _ = self.holders.insert(address, holders - 1),
            _ => self.charged_bytes -= bytes,
        }
    }
}
