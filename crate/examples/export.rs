//! Writes what the shim takes from Rust at build time: the types that cross the boundary, and the
//! tool's definition, so that loading the plugin does not have to load the core.

use smartfetch_core::arguments::{DESCRIPTION, schema};
use smartfetch_core::effect::{Reader, Reply, Step};
use std::error::Error;
use std::path::PathBuf;
use ts_rs::{Config, TS};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("usage: export OUTPUT_FOLDER")?);
    let config = Config::new().with_out_dir(&folder).with_import_extension(Some("js"));
    Step::export_all(&config)?;
    Reply::export_all(&config)?;
    Reader::export_all(&config)?;
    let definition = format!(
        "import type {{ ArgumentsSchema }} from \"../schema.js\";\n\
         export const WEBFETCH_DESCRIPTION: string = {};\n\
         export const WEBFETCH_SCHEMA: ArgumentsSchema = {:#};\n",
        serde_json::to_string(DESCRIPTION)?,
        schema(),
    );
    Ok(std::fs::write(folder.join("definition.ts"), definition)?)
}
