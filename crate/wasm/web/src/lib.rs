//! The `web` module, which workers run. It holds the jobs that nearly every call needs.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    smartfetch_wasm_common::start();
}

/// Runs the job of a work order, and returns the bytes of its output.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(name: &str, input: &str, body: &[u8]) -> Vec<u8> {
    smartfetch_core::run_web_job(name, input, body)
}
