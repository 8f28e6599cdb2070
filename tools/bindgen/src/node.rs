//! Runs a test's module on Node.

use std::io::Write;
use std::process::{Command, Stdio};
use walrus::Module;

const OPENING: &str = "const module = new WebAssembly.Module(require('node:fs').readFileSync(0));";

/// What `script` prints. It has the compiled module as `module`.
pub fn output_of(module: &mut Module, script: &str) -> String {
    let mut node = Command::new("node")
        .args(["-e", &format!("{{ {OPENING}{script} }}")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    node.stdin.take().unwrap().write_all(&module.emit_wasm()).unwrap();
    String::from_utf8(node.wait_with_output().unwrap().stdout).unwrap().trim().to_owned()
}
