//! The JavaScript boundary. The only file that knows about wasm-bindgen.

use crate::{Call, Webfetch};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../imports.js")]
extern "C" {
    fn heartbeat();
    #[wasm_bindgen(js_name = recordPanic)]
    fn record_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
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

#[wasm_bindgen]
pub struct WebfetchHandle(Webfetch);

#[wasm_bindgen]
impl WebfetchHandle {
    pub fn create() -> Self {
        Self(Webfetch::default())
    }

    pub fn call(&self, arguments_json: &str, reader: JsValue) -> Result<CallHandle, JsValue> {
        // What cannot be read counts as absent, and is then reported as a missing `url`.
        let arguments = serde_json::from_str(arguments_json).unwrap_or_default();
        Ok(CallHandle(self.0.call(arguments, from_value(reader)?)))
    }
}

#[wasm_bindgen]
pub struct CallHandle(Call);

#[wasm_bindgen]
impl CallHandle {
    pub fn step(&mut self, reply: JsValue, now_ms: f64) -> Result<JsValue, JsValue> {
        to_js(&self.0.step(from_value(reply)?, now_ms))
    }
}

#[wasm_bindgen]
pub fn convert(job: JsValue) -> Result<Vec<u8>, JsValue> {
    Ok(crate::convert(&from_value(job)?, heartbeat).pack())
}
