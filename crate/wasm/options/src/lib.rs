//! The `options` module, which checks the user's options while the host starts. The host must know
//! then which tools are enabled, and compiling the `host` module for that takes several times as long.

use smartfetch_wasm_common::{load_options, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    smartfetch_wasm_common::start();
}

/// Returns which tools the layers of options enable, and what is wrong with them.
#[wasm_bindgen(js_name = readSettings)]
pub fn read_settings(layers: JsValue) -> Result<JsValue, JsValue> {
    to_js(&load_options(layers)?.1)
}
