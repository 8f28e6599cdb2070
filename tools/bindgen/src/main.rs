//! Writes the JS glue for a compiled module. Stands in for `wasm-bindgen-cli`, which takes
//! several minutes to install, and adds the heartbeat to the module.

mod heartbeat;

use std::error::Error;
use std::fs;
use std::path::Path;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE.wasm OUTPUT_FOLDER".into());
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    heartbeat::add(output.wasm_mut())?;
    output.emit(folder)?;
    let glue = Path::new(folder).join("core.js");
    fs::write(&glue, as_factory(&fs::read_to_string(&glue)?))?;
    let types = glue.with_extension("d.ts");
    Ok(fs::write(&types, fs::read_to_string(&types)? + FACTORY_TYPE)?)
}

const FACTORY_TYPE: &str = "export function instantiate(module: WebAssembly.Module): {
  ToolsHandle: typeof ToolsHandle;
  runJob: typeof runJob;
  memory: WebAssembly.Memory;
};
";

/// The glue keeps one instance in its module's variables. Inside a function, each call of it makes
/// an instance that shares nothing and can be collected.
fn as_factory(glue: &str) -> String {
    let (imports, rest): (Vec<&str>, Vec<&str>) =
        glue.lines().partition(|line| line.starts_with("import "));
    let body = rest.iter().filter(|line| !line.starts_with("export {"));
    let body: Vec<&str> = body.map(|line| line.trim_start_matches("export ")).collect();
    let result = "return { ToolsHandle, runJob, memory: initSync({ module }).memory };";
    let (imports, body) = (imports.join("\n"), body.join("\n"));
    format!("{imports}\n\nexport function instantiate(module) {{\n{body}\n{result}\n}}\n")
}
