//! Where a call starts.

use crate::cache::Cache;
use crate::cache::group::CacheGroup;
use crate::options::Options;
use crate::runtime::call::Call;
use crate::runtime::caller::Caller;
use crate::{webfetch, websearch};
use serde_json::Value;
use std::cell::RefCell;
use std::rc::Rc;

/// Both tools. Their calls share one cache.
pub struct Tools {
    options: Rc<Options>,
    cache: Rc<RefCell<Cache>>,
}

impl Tools {
    /// Makes both tools, with an empty cache.
    pub fn new(options: Options) -> Self {
        Self { options: Rc::new(options), cache: Rc::default() }
    }

    /// Makes room for running calls, while some of them wait for memory. WebAssembly never gives
    /// memory back, so a full cache beside a burst of downloads would stay with the process.
    pub fn shrink_cache(&self) {
        self.cache.borrow_mut().shrink();
    }

    /// Makes room for this cache among those of `group`, after a call has ended.
    pub fn limit_caches(&self, group: &mut CacheGroup) {
        group.limit(&self.cache);
    }

    /// Starts a `webfetch` call with the arguments as the model typed them.
    pub fn webfetch(&self, arguments: Value, caller: Caller) -> Call {
        let (options, cache) = (self.options.clone(), self.cache.clone());
        Call::new(self.options.clone(), async move |mailbox| {
            options.check_rules()?;
            webfetch::run(mailbox, &options, &cache, &arguments, &caller).await
        })
    }

    /// Starts a `websearch` call with the arguments as the model typed them.
    pub fn websearch(&self, arguments: Value, caller: Caller) -> Call {
        let (options, cache) = (self.options.clone(), self.cache.clone());
        Call::new(self.options.clone(), async move |mailbox| {
            options.check_rules()?;
            mailbox.conceal(websearch::secrets(&options));
            websearch::run(mailbox, &options, &cache, &arguments, &caller).await
        })
    }
}
