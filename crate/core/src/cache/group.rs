//! Bounds what the caches of a process hold together. A host may load the plugin once for each open
//! project, and each then has a cache of its own.

use super::Cache;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

const MAX_TOTAL_BYTES: usize = 64 << 20;

/// The caches that have been used, the latest first.
#[derive(Default)]
pub struct CacheGroup(Vec<Weak<RefCell<Cache>>>);

impl CacheGroup {
    /// Notes that a call has ended in `used`. If all are too large together, empties the caches that
    /// were used longest ago.
    pub(crate) fn limit(&mut self, used: &Rc<RefCell<Cache>>) {
        let latest = Rc::downgrade(used);
        self.0.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&latest));
        let mut bytes = used.borrow().bytes();
        for other in &self.0 {
            // Each running call holds its cache too, and counts on finding there what it has stored.
            let is_idle = other.strong_count() == 1;
            let other = other.upgrade().expect("the others were just removed");
            let own_bytes = other.borrow().bytes();
            if is_idle && own_bytes > 0 && bytes + own_bytes > MAX_TOTAL_BYTES {
                other.take();
            } else {
                bytes += own_bytes;
            }
        }
        self.0.insert(0, latest);
    }
}

#[cfg(test)]
mod tests {
    use super::{Cache, CacheGroup, Rc, RefCell};

    /// Each holds 24 MiB, so that two fit together and three do not.
    fn three_caches() -> [Rc<RefCell<Cache>>; 3] {
        std::array::from_fn(|_| {
            let (mut cache, url) = (Cache::default(), "https://bay.example/".parse().unwrap());
            cache.store_miss(&url, &"a".repeat(24 << 20), 1.0);
            Rc::new(RefCell::new(cache))
        })
    }

    fn mebibytes_after(caches: &[Rc<RefCell<Cache>>; 3], uses: &[usize]) -> [usize; 3] {
        let mut group = CacheGroup::default();
        uses.iter().for_each(|&place| group.limit(&caches[place]));
        caches.each_ref().map(|cache| cache.borrow().bytes() >> 20)
    }

    #[test]
    fn the_cache_that_was_used_longest_ago_is_emptied() {
        assert_eq!(mebibytes_after(&three_caches(), &[0, 1, 0, 1]), [24, 24, 24]);
        assert_eq!(mebibytes_after(&three_caches(), &[0, 1, 0, 2]), [24, 0, 24]);
    }

    #[test]
    fn a_cache_with_a_running_call_is_kept() {
        let caches = three_caches();
        let _running_call = caches[0].clone();
        assert_eq!(mebibytes_after(&caches, &[0, 1, 2]), [24, 24, 24]);
    }
}
