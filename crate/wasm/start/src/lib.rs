//! What each of the three WebAssembly modules does when it is instantiated.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../runtime/imports.js")]
extern "C" {
    fn heartbeat();
    #[wasm_bindgen(js_name = recordPanic)]
    fn record_panic(message: &str);
}

/// Keeps the heartbeat's import in the module, and sends the message of a panic to the shim.
pub fn start() {
    // The build adds the other calls, and needs the import to be there.
    heartbeat();
    // Console output would corrupt the host's terminal.
    std::panic::set_hook(Box::new(|panic| record_panic(&panic.to_string())));
}
