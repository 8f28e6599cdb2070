//! What the WebAssembly modules have in common: their imports, their start, and reading options.

use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use smartfetch_core::options::{Layer, Options, Settings};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../runtime/imports.js")]
extern "C" {
    fn heartbeat();
    #[wasm_bindgen(js_name = recordPanic)]
    fn record_panic(message: &str);
    fn environment(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = realPath)]
    fn real_path(path: &str) -> Option<String>;
}

/// Keeps the heartbeat's import in the module, and sends the message of a panic to the shim.
pub fn start() {
    // The build adds the other calls, and needs the import to be there.
    heartbeat();
    // Console output would corrupt the host's terminal.
    std::panic::set_hook(Box::new(|panic| record_panic(&panic.to_string())));
}

/// Checks and merges the layers of options that the shim has read.
pub fn load_options(layers: JsValue) -> Result<(Options, Settings), JsValue> {
    Ok(Options::load(&from_value::<Vec<Layer>>(layers)?, environment, real_path))
}

/// Converts a value for the shim, whose generated types have `null` for a missing one.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&Serializer::new().serialize_missing_as_null(true))?)
}
