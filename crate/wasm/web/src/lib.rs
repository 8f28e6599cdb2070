//! The `web` module, which workers run. It holds the jobs that nearly every call needs.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    smartfetch_wasm_common::start();
}

/// Runs the job of a work order, and returns the bytes of its output.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(name: &str, input: &str, body: &Uint8Array) -> Uint8Array {
    smartfetch_wasm_common::run_job(body, |body| smartfetch_core::run_web_job(name, input, body))
}

/// See [`smartfetch_core::warm_up`].
#[wasm_bindgen(js_name = warmUp)]
pub fn warm_up() {
    smartfetch_core::warm_up();
}
