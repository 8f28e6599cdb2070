//! A Jupyter notebook's cells and their text outputs.
//! <https://nbformat.readthedocs.io/en/latest/format_description.html>

use crate::json::Lenient;
use serde_json::Value;
use smartfetch_document::markdown::nested;
use smartfetch_document::text::fenced;

pub fn write(notebook: &Value) -> Option<String> {
    if !notebook["nbformat"].is_number() {
        return None;
    }
    let cells = notebook["cells"].as_array()?;
    let metadata = &notebook["metadata"];
    let language =
        metadata["language_info"]["name"].as_str().or(metadata["kernelspec"]["language"].as_str());
    let language =
        language.filter(|name| name.len() < 30 && !name.contains(['`', '\n'])).unwrap_or("");
    let mut blocks = Vec::new();
    for cell in cells {
        let source = joined(&cell["source"]);
        match cell["cell_type"].text() {
            _ if source.trim().is_empty() => {}
            "markdown" => blocks.push(nested(&without_embedded_images(&source), 0)),
            "code" => blocks.push(fenced(&source, language)),
            _ => blocks.push(fenced(&source, "")),
        }
        blocks.extend(cell["outputs"].items().iter().filter_map(output));
    }
    Some(blocks.join("\n\n"))
}

/// A text may be stored as the list of its lines.
fn joined(text: &Value) -> String {
    let lines: String = text.items().iter().map(Value::text).collect();
    (lines + text.text()).trim_end_matches('\n').to_owned()
}

fn output(output: &Value) -> Option<String> {
    let data = &output["data"];
    let has_image = data.entries().iter().any(|(media_type, _)| media_type.starts_with("image/"));
    let text = match output["output_type"].text() {
        _ if has_image => return Some("Output: an image, which is left out.".into()),
        "stream" => joined(&output["text"]),
        "error" => format!("{}: {}", output["ename"].text(), output["evalue"].text()),
        _ => joined(&data["text/plain"]),
    };
    (!text.trim().is_empty()).then(|| format!("Output:\n{}", fenced(&text, "")))
}

fn without_embedded_images(markdown: &str) -> String {
    let mut parts = markdown.split("data:image/");
    let mut kept = parts.next().unwrap_or("").to_owned();
    for part in parts {
        let end = part.find([')', '"', '\'', ' ', '>']).unwrap_or(part.len());
        match part[..end].contains(";base64,") {
            true => kept.extend(["embedded-image", &part[end..]]),
            false => kept.extend(["data:image/", part]),
        }
    }
    kept
}
