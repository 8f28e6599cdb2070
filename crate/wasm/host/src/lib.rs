//! The `host` module, which runs on the host's thread: calls, the cache and paging.

use js_sys::Uint8Array;
use serde_bytes::ByteBuf;
use serde_wasm_bindgen::from_value;
use smartfetch_core::runtime::effect::{Effect, EffectId, Step};
use smartfetch_core::{CacheGroup, Call, Tools};
use smartfetch_wasm_common::{load_options, to_js};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

thread_local! {
    static CACHES: RefCell<CacheGroup> = RefCell::default();
}

#[wasm_bindgen(start)]
fn start() {
    smartfetch_wasm_common::start();
}

/// [`Tools`], for JavaScript.
#[wasm_bindgen]
pub struct ToolsHandle(Tools);

#[wasm_bindgen]
impl ToolsHandle {
    /// Makes both tools from the layers of options.
    pub fn create(layers: JsValue) -> Result<Self, JsValue> {
        Ok(Self(Tools::new(load_options(layers)?.0)))
    }

    /// See [`Tools::shrink_cache`].
    #[wasm_bindgen(js_name = shrinkCache)]
    pub fn shrink_cache(&self) {
        self.0.shrink_cache();
    }

    /// See [`Tools::limit_caches`].
    #[wasm_bindgen(js_name = limitCaches)]
    pub fn limit_caches(&self) {
        CACHES.with_borrow_mut(|group| self.0.limit_caches(group));
    }

    /// Starts a call of the tool with this name.
    pub fn call(
        &self,
        tool: &str,
        arguments_json: &str,
        caller: JsValue,
    ) -> Result<CallHandle, JsValue> {
        // What cannot be read counts as absent, and is then reported as a missing argument.
        let arguments = serde_json::from_str(arguments_json).unwrap_or_default();
        let start = if tool == "websearch" { Tools::websearch } else { Tools::webfetch };
        Ok(CallHandle { call: start(&self.0, arguments, from_value(caller)?), bodies: Vec::new() })
    }
}

/// A [`Call`], for JavaScript.
#[wasm_bindgen]
pub struct CallHandle {
    call: Call,
    /// The bodies of the jobs that the shim has yet to copy, each after the id of its effect.
    bodies: Vec<(EffectId, Rc<ByteBuf>)>,
}

#[wasm_bindgen]
impl CallHandle {
    /// Gives the call a reply, if there is one, and the time. Returns its next `Step`.
    pub fn step(&mut self, reply: JsValue, now_ms: f64) -> Result<JsValue, JsValue> {
        let step = self.call.step(from_value(reply)?, now_ms);
        if let Step::Running { start, stop, .. } = &step {
            self.bodies.retain(|(id, _)| !stop.contains(id));
            self.bodies.extend(start.iter().filter_map(|(id, effect)| match effect {
                Effect::Work { job } => Some((*id, job.body.clone())),
                _ => None,
            }));
        }
        to_js(&step)
    }

    /// Fills `slice` with a job's body from `start` on. After its last slice, the body is forgotten.
    #[wasm_bindgen(js_name = copyBody)]
    pub fn copy_body(&mut self, effect: EffectId, start: usize, slice: &Uint8Array) {
        let index = self.bodies.iter().position(|(id, _)| *id == effect).expect("the job waits");
        let (body, end) = (&self.bodies[index].1, start + slice.length() as usize);
        slice.copy_from(&body[start..end]);
        if end == body.len() {
            self.bodies.swap_remove(index);
        }
    }
}
