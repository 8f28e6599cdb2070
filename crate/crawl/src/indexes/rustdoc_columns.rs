//! rustdoc's `search.index` folder, from Rust 1.91. It is a table with a row for each item, whose
//! columns are stored apart, each in one file or more.

use super::rustdoc::{Item, KINDS, found};
use super::script::data;
use super::{Found, IndexFile, Need, Next, Reliability, SiteIndex};
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use base64::prelude::{BASE64_STANDARD, Engine};
use roaring::RoaringBitmap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use std::collections::VecDeque;
use std::rc::Rc;

/// Each row's own name, the place of a row that others refer to, and what kind of item a row is.
const COLUMNS: [&str; 3] = ["name", "path", "entry"];

/// The standard library takes 13. With more, too few requests would be left for pages, and the
/// crate's list of all items serves instead.
const MAX_FILES: usize = 14;
const MAX_ROWS: usize = 500_000;
const MAX_CELL_BYTES: usize = 400;

const HASH_BYTES: usize = 6;

/// A cell can repeat one of this many before it.
const RECENT_CELLS: usize = 16;

#[derive(Serialize, Deserialize)]
pub enum RustdocColumns {
    Root,
    Cells([Layout; 3]),
}

/// How a column is stored.
#[derive(Serialize, Deserialize)]
pub struct Layout {
    file_count: usize,
    /// The rows that have no cell, as a Roaring bitmap in Base64.
    empty_rows: String,
}

impl SiteIndex for RustdocColumns {
    const NAME: &'static str = "rustdoc item index";
    const RELIABILITY: Reliability = Reliability::Stated;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        page.tags.iter().find(|tag| !tag.get("data-stringdex-js").is_empty())?;
        found(page, "search.index/root", Self::Root)
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        let Self::Cells(layouts) = self else { return column_files(file) };
        let mut scripts = file.text.lines().filter(|line| !line.is_empty());
        let [names, paths, entries] =
            layouts.map(|layout| column(scripts.by_ref().take(layout.file_count), &layout));
        lister.base = file.url.join("../..").ok()?;
        Table { names: names?, paths: paths?, entries: entries? }.add_to(lister);
        Some(Vec::new())
    }
}

fn column_files(root: &IndexFile) -> Option<Vec<Next<RustdocColumns>>> {
    let (columns, mut urls): (Value, _) = (data(root.text)?, Vec::new());
    let layouts = COLUMNS.map(|name| {
        let hashes = BASE64_STANDARD.decode(columns[name]["H"].text()).unwrap_or_default();
        for hash in hashes.chunks(HASH_BYTES).take(MAX_FILES + 1) {
            let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
            urls.extend(root.url.join(&format!("{name}/{hash}.js")));
        }
        Layout {
            file_count: hashes.len() / HASH_BYTES,
            empty_rows: columns[name]["E"].text().into(),
        }
    });
    match urls.len() {
        0 => None,
        1..=MAX_FILES => {
            Some(vec![Next { urls, need: Need::Always, index: RustdocColumns::Cells(layouts) }])
        }
        _ => Some(Vec::new()),
    }
}

/// Returns the cell of every row. Each script has its cells in a string, or in Base64.
fn column<'a>(scripts: impl Iterator<Item = &'a str>, layout: &Layout) -> Option<Vec<Rc<str>>> {
    let bitmap = BASE64_STANDARD.decode(&layout.empty_rows).ok()?;
    let (empty_rows, mut rows) = (RoaringBitmap::deserialize_from(&*bitmap).ok()?, Vec::new());
    for script in scripts {
        let (function, argument) = script.trim_end_matches([')', ';']).split_once('(')?;
        let bytes = string_bytes(argument)?;
        let bytes = if function == "rb_" { BASE64_STANDARD.decode(bytes).ok()? } else { bytes };
        let (mut rest, mut recent) = (&*bytes, VecDeque::new());
        while !rest.is_empty() && rows.len() < MAX_ROWS {
            let is_empty = empty_rows.contains(rows.len() as u32);
            rows.push(if is_empty { Rc::default() } else { next_cell(&mut rest, &mut recent)? });
        }
    }
    Some(rows)
}

/// Returns the bytes of a JavaScript string in double quotes. It is not JSON, since rustdoc also
/// escapes an apostrophe, as in the name of a lifetime.
fn string_bytes(literal: &str) -> Option<Vec<u8>> {
    let mut source = literal.strip_prefix('"')?.strip_suffix('"')?.bytes();
    let mut bytes = Vec::with_capacity(literal.len());
    while let Some(byte) = source.next() {
        if byte != b'\\' {
            bytes.push(byte);
            continue;
        }
        bytes.push(match source.next()? {
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'x' => {
                let digits = [source.next()?, source.next()?];
                u8::from_str_radix(str::from_utf8(&digits).ok()?, 16).ok()?
            }
            escaped @ (b'"' | b'\'' | b'\\') => escaped,
            _ => return None,
        });
    }
    Some(bytes)
}

/// A cell is a digit from `0` to `?`, which repeats a recent cell, or a length and that many bytes.
/// The length is written in hexadecimal digits as letters, the last in lower case.
fn next_cell(rest: &mut &[u8], recent: &mut VecDeque<Rc<str>>) -> Option<Rc<str>> {
    if let [digit @ b'0'..=b'?', after @ ..] = *rest {
        *rest = after;
        return recent.get(usize::from(digit & 15)).cloned();
    }
    let digits = rest.split_off(..=rest.iter().position(|&letter| letter >= b'`')?)?;
    let length = digits.iter().fold(0, |length, digit| length << 4 | usize::from(digit & 15));
    let bytes = rest.split_off(..length)?;
    let cell: Rc<str> = String::from_utf8_lossy(&bytes[..length.min(MAX_CELL_BYTES)]).into();
    recent.push_front(cell.clone());
    recent.truncate(RECENT_CELLS);
    Some(cell)
}

struct Table {
    names: Vec<Rc<str>>,
    /// Each is a list of the row's kind and its module.
    paths: Vec<Rc<str>>,
    /// Each is a list of the row's crate, kind, module, defining module, parent and parent trait.
    entries: Vec<Rc<str>>,
}

impl Table {
    fn add_to(&self, lister: &mut Lister) {
        let kinds: Vec<&str> = KINDS.split(' ').collect();
        let kind = |number: &Value| number.as_u64().and_then(|at| kinds.get(at as usize).copied());
        for (name, entry) in self.names.iter().zip(&self.entries) {
            let Ok(entry) = serde_json::from_str::<Value>(entry) else { continue };
            // A trait's methods are described once, on its own page. Rust 1.91 has no parent trait.
            if entry[6].is_number() && entry[5] != 0 {
                continue;
            }
            let module =
                self.row(&entry[2]).map(|(name, path)| format!("{}::{name}", path[1].text()));
            let module = module.as_deref().unwrap_or("").trim_start_matches(':');
            let (owner, member) = match self.row(&entry[4]) {
                Some((parent, path)) => ((kind(&path[0]).unwrap_or("-"), parent), Some(&**name)),
                None => ((kind(&entry[1]).unwrap_or("-"), &**name), None),
            };
            Item { module, owner, member, summary: "" }.add_to(lister);
        }
    }

    /// Returns the name and the path of the row that a field refers to, counted from 1.
    fn row(&self, field: &Value) -> Option<(&str, Value)> {
        let row = (field.as_u64()? as usize).checked_sub(1)?;
        Some((self.names.get(row)?, serde_json::from_str(self.paths.get(row)?).ok()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(scripts: &[&str]) -> Option<Vec<String>> {
        let layout = Layout { file_count: scripts.len(), empty_rows: "OjAAAAAAAAA=".into() };
        Some(column(scripts.iter().copied(), &layout)?.iter().map(Rc::to_string).collect())
    }

    #[test]
    fn a_column_is_read_across_files_with_the_escapes_of_javascript() {
        let scripts = [r#"rd_("dShipd\'sea0")"#, r#"rd_("c\"\\\'b\t\x41")"#, r#"rb_("YsOp")"#];
        assert_eq!(cells(&scripts).unwrap(), ["Ship", "'sea", "'sea", "\"\\'", "\tA", "é"]);
    }

    #[test]
    fn a_broken_string_is_no_column() {
        for script in [r#"rd_("dShip"#, r#"rd_("a\")"#, r#"rd_("a\x4")"#] {
            assert_eq!(cells(&[script]), None, "{script}");
        }
    }
}
