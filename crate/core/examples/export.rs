//! Writes what the shim takes from Rust at build time: the types that cross the boundary, the
//! options' JSON Schema, and the tools' definitions, so that loading the plugin need not load the core.

use smartfetch_core::ResultParts;
use smartfetch_core::arguments::{schema, webfetch, websearch};
use smartfetch_core::options::{self, Layer, Settings};
use smartfetch_core::runtime::caller::Caller;
use smartfetch_core::runtime::effect::{Reply, Step};
use smartfetch_formats::kind::MAX_FILE_BYTES;
use smartfetch_pdf::{Extraction, MAX_CHARACTERS};
use std::error::Error;
use std::path::PathBuf;
use ts_rs::{Config, TS};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("usage: export OUTPUT_FOLDER")?);
    let config = Config::new().with_out_dir(&folder).with_import_extension(Some("js"));
    for export in [
        Step::export_all,
        Reply::export_all,
        Caller::export_all,
        ResultParts::export_all,
        Layer::export_all,
        Settings::export_all,
        Extraction::export_all,
    ] {
        export(&config)?;
    }
    let mut definition = String::from("import type { ArgumentsSchema } from \"../schema.js\";\n");
    for (name, description, table) in [
        ("WEBFETCH", &*[webfetch::DESCRIPTION, webfetch::PROMPT_HINT].join(" "), webfetch::TABLE),
        ("WEBSEARCH", websearch::DESCRIPTION, websearch::TABLE),
    ] {
        definition += &format!(
            "export const {name}_DESCRIPTION: string = {};\n\
             export const {name}_SCHEMA: ArgumentsSchema = {:#};\n",
            serde_json::to_string(description)?,
            schema(table),
        );
    }
    definition += &format!(
        "export const WEBFETCH_DESCRIPTION_WITHOUT_PROMPT: string = {};\n",
        serde_json::to_string(webfetch::DESCRIPTION)?
    );
    definition += &format!("export const MAX_PDF_CHARACTERS: number = {MAX_CHARACTERS};\n");
    definition += &format!("export const MAX_FILE_BYTES: number = {MAX_FILE_BYTES};\n");
    std::fs::write(folder.join("options.schema.json"), format!("{:#}\n", options::schema()))?;
    Ok(std::fs::write(folder.join("definition.ts"), definition)?)
}
