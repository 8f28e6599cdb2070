//! What the WebAssembly modules have in common: their imports, their start, options and jobs.

use js_sys::Uint8Array;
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
    #[wasm_bindgen(js_name = allocateBytes)]
    fn allocate_bytes(length: usize) -> Uint8Array;
    #[wasm_bindgen(js_name = releaseBytes)]
    fn release_bytes(bytes: &Uint8Array);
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

/// Runs a job on a body from the shim, whose own copy is freed first.
pub fn run_job(body: &Uint8Array, run: impl FnOnce(&[u8]) -> Vec<u8>) -> Uint8Array {
    let bytes = body.to_vec();
    release_bytes(body);
    let output = run(&bytes);
    let copy = allocate_bytes(output.len());
    copy.copy_from(&output);
    copy
}
