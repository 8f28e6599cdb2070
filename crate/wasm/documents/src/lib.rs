//! The `documents` module, which workers run. It holds the formats that few calls need.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    smartfetch_wasm_common::start();
}

/// Runs the job of a work order, and returns the bytes of its output.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(name: &str, input: &str, body: &Uint8Array) -> Uint8Array {
    smartfetch_wasm_common::run_job(body, |body| {
        smartfetch_core::run_documents_job(name, input, body)
    })
}
