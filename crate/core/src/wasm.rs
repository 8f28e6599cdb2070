//! The JavaScript boundary. The only file that knows about wasm-bindgen.

use crate::effect::{Effect, Step};
use crate::options::{Layer, Options, Settings};
use crate::{Call, Tools};
use serde::Serialize;
use serde_bytes::ByteBuf;
use serde_wasm_bindgen::{Serializer, from_value};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../imports.js")]
extern "C" {
    fn heartbeat();
    #[wasm_bindgen(js_name = lendToJob)]
    fn lend_to_job(step: &JsValue, bytes: &[u8]);
    fn environment(name: &str) -> Option<String>;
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
        reader: JsValue,
    ) -> Result<CallHandle, JsValue> {
        // What cannot be read counts as absent, and is then reported as a missing argument.
        let arguments = serde_json::from_str(arguments_json).unwrap_or_default();
        let start = if tool == "websearch" { Tools::websearch } else { Tools::webfetch };
        Ok(CallHandle { call: start(&self.0, arguments, from_value(reader)?), lent: Rc::default() })
    }
}

#[wasm_bindgen]
pub struct CallHandle {
    call: Call,
    /// The bytes of the latest job, kept alive for the shim's view of them.
    lent: Rc<ByteBuf>,
}

#[wasm_bindgen]
impl CallHandle {
    pub fn step(&mut self, reply: JsValue, now_ms: f64) -> Result<JsValue, JsValue> {
        let mut step = self.call.step(from_value(reply)?, now_ms);
        let Step::Perform { effect: Effect::Convert { job, .. }, .. } = &mut step else {
            return to_js(&step);
        };
        self.lent = std::mem::take(&mut job.bytes);
        to_js(&step).inspect(|step| lend_to_job(step, &self.lent))
    }
}

#[wasm_bindgen]
pub fn convert(job: JsValue) -> Result<Vec<u8>, JsValue> {
    Ok(crate::convert(&from_value(job)?, heartbeat).pack())
}
