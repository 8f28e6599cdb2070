//! A Jupyter notebook's cells and their text outputs.
//! <https://nbformat.readthedocs.io/en/latest/format_description.html>

use crate::document::Unreadable;
use crate::format::{Conversion, InputFormat, Traits};
use crate::hint::{Confidence, Hint};
use crate::input::{Extent, Input};
use crate::json_node::JsonNode;
use crate::text;
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::markdown::nested;
use smartfetch_document::terminal::without_escape_sequences;
use smartfetch_document::text::single_line;
use smartfetch_document::write::fenced;
use smartfetch_readers::markdown_of;
use url::Url;

/// What versions before 4 call an image.
const OLD_IMAGE_KEYS: [&str; 3] = ["png", "jpeg", "svg"];

/// The headings of an output are below those of the notebook's own text.
const OUTPUT_LEVEL: usize = 3;

const INVALID: &str = "it looks like a notebook, but is not valid JSON within the limits";

/// A Jupyter notebook.
pub struct Notebook;

impl InputFormat for Notebook {
    const TRAITS: Traits = Traits::text("markdown", "Notebook");

    fn detect(hint: &Hint) -> Option<Confidence> {
        hint.start.trim_ascii_start().starts_with(b"{").then_some(Confidence::Possible)
    }

    fn convert(input: &Input) -> Conversion {
        let text = input.decoded().text.trim_start();
        if input.extent != Extent::Main || !text.starts_with('{') || !text.contains("\"nbformat\"")
        {
            return Ok(None);
        }
        let invalid = || Unreadable::because(INVALID);
        let document = JsonNode::parse(text).ok_or_else(invalid)?;
        if !is_notebook(&document) {
            return Ok(None);
        }
        let markdown = write(&document.value().ok_or_else(invalid)?, input.url);
        Ok(Some(text::rewritten(input, &markdown)))
    }
}

fn is_notebook(document: &JsonNode) -> bool {
    let starts_with = |key: &str, is_start: fn(char) -> bool| {
        document.get(key).is_some_and(|node| node.text().starts_with(is_start))
    };
    starts_with("nbformat", |c| c.is_ascii_digit())
        && ["cells", "worksheets"].iter().any(|key| starts_with(key, |c| c == '['))
}

fn write(notebook: &Value, url: &Url) -> String {
    let metadata = &notebook["metadata"];
    let language =
        metadata["language_info"]["name"].as_str().or(metadata["kernelspec"]["language"].as_str());
    let writer = Writer { url, language, is_old: notebook["nbformat"].as_u64() < Some(4) };
    let sheets = [notebook].into_iter().chain(notebook["worksheets"].items());
    let mut blocks = Vec::new();
    for cell in sheets.flat_map(|sheet| sheet["cells"].items()) {
        blocks.extend(writer.source(cell));
        blocks.extend(cell["outputs"].items().iter().filter_map(|output| writer.output(output)));
    }
    blocks.join("\n\n")
}

struct Writer<'a> {
    url: &'a Url,
    language: Option<&'a str>,
    is_old: bool,
}

impl Writer<'_> {
    fn source(&self, cell: &Value) -> Option<String> {
        let source = self.joined(cell.get("source").or(cell.get("input"))?)?;
        Some(match cell["cell_type"].text() {
            "markdown" => nested(&without_embedded_images(&source), 0),
            "heading" => {
                let level = cell["level"].as_u64().unwrap_or(1).clamp(1, 6) as usize;
                format!("{} {}", "#".repeat(level), single_line(&source))
            }
            "code" => {
                let language = cell["language"].as_str().or(self.language);
                let is_name = |name: &&str| name.len() < 30 && !name.contains(['`', '\n']);
                fenced(&source, language.filter(is_name).unwrap_or(""))
            }
            _ => fenced(&source, ""),
        })
    }

    fn output(&self, output: &Value) -> Option<String> {
        let data = output.get("data").unwrap_or(output);
        let form = |media_type: &str, old_key: &str| {
            self.joined(data.get(media_type).or(data.get(old_key))?)
        };
        let prose = |markdown: &str| {
            format!("Output:\n\n{}", nested(&without_embedded_images(markdown), OUTPUT_LEVEL))
        };
        if let Some(markdown) = form("text/markdown", "markdown") {
            return Some(prose(&markdown));
        }
        let is_image = |key: &str| key.starts_with("image/") || OLD_IMAGE_KEYS.contains(&key);
        if data.entries().iter().any(|(key, _)| is_image(key)) {
            return Some("Output: an image, which is left out.".into());
        }
        let plain = match output["output_type"].text() {
            "error" | "pyerr" => Some(error(output)),
            _ => form("text/plain", "text"),
        };
        // Python writes this for an object that shows itself only in another form.
        let says_nothing = |text: &String| text.starts_with('<') && text.contains(" object");
        if plain.as_ref().is_none_or(says_nothing) {
            let in_html = || Some(markdown_of(&form("text/html", "html")?, self.url));
            if let Some(rich) = form("text/latex", "latex").or_else(in_html)
                && !rich.trim().is_empty()
            {
                return Some(prose(&rich));
            }
        }
        let text = as_on_a_terminal(&plain?);
        (!text.trim().is_empty()).then(|| format!("Output:\n{}", fenced(text.trim_end(), "")))
    }

    /// A text may be stored as the list of its lines, which in early versions have no ends. `None`
    /// if it is blank.
    fn joined(&self, text: &Value) -> Option<String> {
        let lines: Vec<&str> = text.items().iter().map(Value::text).collect();
        let lacks_ends =
            self.is_old && lines.first().is_some_and(|line| !line.ends_with(['\n', '\r']));
        let joined = lines.join(if lacks_ends { "\n" } else { "" }) + text.text();
        (!joined.trim().is_empty()).then(|| joined.trim_end_matches('\n').to_owned())
    }
}

fn error(output: &Value) -> String {
    let lines: Vec<&str> = output["traceback"].items().iter().map(Value::text).collect();
    let traceback = as_on_a_terminal(&lines.join("\n"));
    let (name, message) = (output["ename"].text(), as_on_a_terminal(output["evalue"].text()));
    match traceback.contains(name) && traceback.contains(&message) {
        true => traceback,
        false => format!("{traceback}\n{name}: {message}").trim_start().to_owned(),
    }
}

/// Without colour codes and other escape sequences, and with only the last state of a line that
/// was drawn again, as a progress bar is.
fn as_on_a_terminal(text: &str) -> String {
    let plain = without_escape_sequences(text);
    let lines = plain.split('\n').map(|line| line.rsplit('\r').find(|state| !state.is_empty()));
    lines.map(Option::unwrap_or_default).collect::<Vec<_>>().join("\n")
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
