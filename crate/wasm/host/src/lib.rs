//! The `host` module, which runs on the host's thread: calls, the cache and paging.

use serde_wasm_bindgen::from_value;
use smartfetch_core::{Call, Tools};
use smartfetch_wasm_common::{load_options, to_js};
use wasm_bindgen::prelude::*;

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
        Ok(CallHandle(start(&self.0, arguments, from_value(caller)?)))
    }
}

/// A [`Call`], for JavaScript.
#[wasm_bindgen]
pub struct CallHandle(Call);

#[wasm_bindgen]
impl CallHandle {
    /// Gives the call a reply, if there is one, and the time. Returns its next `Step`.
    pub fn step(&mut self, reply: JsValue, now_ms: f64) -> Result<JsValue, JsValue> {
        to_js(&self.0.step(from_value(reply)?, now_ms))
    }
}
