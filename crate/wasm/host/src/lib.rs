//! The `host` module, which runs on the host's thread: options, calls, the cache and paging.

use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use smartfetch_core::options::{Layer, Options, Settings};
use smartfetch_core::{Call, Tools};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../runtime/imports.js")]
extern "C" {
    fn environment(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = realPath)]
    fn real_path(path: &str) -> Option<String>;
}

#[wasm_bindgen(start)]
fn start() {
    smartfetch_wasm_start::start();
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&Serializer::new().serialize_missing_as_null(true))?)
}

/// [`Tools`], for JavaScript.
#[wasm_bindgen]
pub struct ToolsHandle(Tools, Settings);

#[wasm_bindgen]
impl ToolsHandle {
    pub fn create(layers: JsValue) -> Result<Self, JsValue> {
        let (options, settings) =
            Options::load(&from_value::<Vec<Layer>>(layers)?, environment, real_path);
        Ok(Self(Tools::new(options), settings))
    }

    pub fn settings(&self) -> Result<JsValue, JsValue> {
        to_js(&self.1)
    }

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
    pub fn step(&mut self, reply: JsValue, now_ms: f64) -> Result<JsValue, JsValue> {
        to_js(&self.0.step(from_value(reply)?, now_ms))
    }
}
