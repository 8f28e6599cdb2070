//! Writes the JS glue for a compiled module. Stands in for `wasm-bindgen-cli`, which takes
//! several minutes to install, and adds the heartbeat and a reserve of memory to the module.

mod growth;
mod heartbeat;
#[cfg(test)]
mod node;

use std::error::Error;
use std::fs;
use std::path::Path;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, name, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE.wasm NAME OUTPUT_FOLDER".into());
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    growth::add_reserve(output.wasm_mut())?;
    heartbeat::add(output.wasm_mut())?;
    output.emit(folder)?;
    let glue_path = Path::new(folder).join(format!("{name}.js"));
    let glue = fs::read_to_string(&glue_path)?;
    fs::write(&glue_path, as_factory(&glue))?;
    let types_path = glue_path.with_extension("d.ts");
    Ok(fs::write(&types_path, fs::read_to_string(&types_path)? + &factory_type(&glue))?)
}

/// The names of the classes and functions that the Rust code exports.
fn exported_names(glue: &str) -> impl Iterator<Item = &str> {
    glue.lines().filter_map(|line| {
        let rest = line.strip_prefix("export class ").or(line.strip_prefix("export function "))?;
        rest.split([' ', '(']).next()
    })
}

fn factory_type(glue: &str) -> String {
    let fields: Vec<_> =
        exported_names(glue).map(|name| format!("{name}: typeof {name}")).collect();
    let result = format!("{{ {}; memory: WebAssembly.Memory }}", fields.join("; "));
    format!("export function instantiate(module: WebAssembly.Module): {result};\n")
}

/// The glue keeps one instance in its module's variables. Inside a function, each call of it makes
/// an instance that shares nothing and can be collected.
fn as_factory(glue: &str) -> String {
    let (imports, rest): (Vec<&str>, Vec<&str>) =
        glue.lines().partition(|line| line.starts_with("import "));
    let body = rest.iter().filter(|line| !line.starts_with("export {"));
    let body: Vec<&str> = body.map(|line| line.trim_start_matches("export ")).collect();
    let names = exported_names(glue).collect::<Vec<_>>().join(", ");
    let result = format!("return {{ {names}, memory: initSync({{ module }}).memory }};");
    let (imports, body) = (imports.join("\n"), body.join("\n"));
    format!("{imports}\n\nexport function instantiate(module) {{\n{body}\n{result}\n}}\n")
}
