//! The JavaScript boundary. The only file that knows about wasm-bindgen.

use crate::options::{Layer, Options, Settings};
use crate::{Call, Tools};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../runtime/imports.js")]
extern "C" {
    fn heartbeat();
    fn environment(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = recordPanic)]
    fn record_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    // The build adds the other calls, and needs the import to be there.
    heartbeat();
    std::panic::set_hook(Box::new(|panic| {
        // Console output corrupts the host's terminal, so a release build only tells the shim.
        if cfg!(debug_assertions) {
            console_error_panic_hook::hook(panic);
        }
        record_panic(&panic.to_string());
    }));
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
        let (options, settings) = Options::load(&from_value::<Vec<Layer>>(layers)?, environment);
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

#[wasm_bindgen(js_name = runJob)]
pub fn run_job(name: &str, input: &str, body: &[u8]) -> Vec<u8> {
    crate::run_job(name, input, body)
}
