//! rustdoc's `search-index.js`: the name of every item and method. From Rust 1.91 the index is many
//! small files, and the page of all items is read instead.
//! <https://rustc-dev-guide.rust-lang.org/rustdoc-internals/search.html>

use super::script::{data, value_of};
use super::{Generator, Location};
use crate::clues::{Clues, Mention};
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeMap, VecDeque};

pub(super) const GENERATOR: Generator = Generator { name: "rustdoc", locate, read };

/// Kinds of item by number, as file names spell them, with `-` for those that have no page.
const KINDS: &str = "keyword primitive mod - - struct enum fn type static trait - - - - - macro - \
constant - union foreigntype - attr derive traitalias";

/// The numbers of the index that is an object of crates, and not yet a list.
const OLD_KINDS: &str = "mod - - struct enum fn type static trait - - - - - macro primitive - \
constant - union foreigntype keyword - attr derive traitalias";

const MAX_PATH_BYTES: usize = 200;

/// Columns with an entry for each item. Most have had two encodings.
#[derive(Deserialize)]
struct Crate {
    #[serde(rename = "t")]
    kinds: Value,
    /// An empty one repeats the one before.
    #[serde(rename = "n")]
    names: Vec<String>,
    /// Stated only where they change.
    #[serde(rename = "q")]
    modules: Vec<Value>,
    /// Places in `types`, counted from 1.
    #[serde(rename = "i")]
    parents: Value,
    #[serde(rename = "p")]
    types: Vec<Value>,
    #[serde(rename = "d", default)]
    summaries: Vec<String>,
}

fn locate(html: &str) -> Option<Location> {
    let (root, suffix) =
        (value_of(html, "data-root-path")?, value_of(html, "data-resource-suffix")?);
    let is_one_file = !html.contains("data-stringdex-js");
    is_one_file.then(|| Location::at(format!("{root}search-index{suffix}.js")))
}

fn read(script: &str, _: &str, clues: &mut Clues) -> Option<()> {
    let (crates, kinds): (Vec<(String, Crate)>, _) = match data(script) {
        Some(crates) => (crates, KINDS),
        None => (data::<BTreeMap<_, _>>(script)?.into_iter().collect(), OLD_KINDS),
    };
    let kinds: Vec<&str> = kinds.split(' ').collect();
    crates.iter().for_each(|(_, items)| add_items(items, &kinds, clues));
    Some(())
}

fn add_items(items: &Crate, kinds: &[&str], clues: &mut Clues) {
    let modules: BTreeMap<u64, &str> = (0..)
        .zip(&items.modules)
        .filter_map(|(place, module)| match module {
            Value::String(path) => (!path.is_empty()).then_some((place, path.as_str())),
            pair => pair[0].as_u64().zip(pair[1].as_str()),
        })
        .collect();
    let item_kinds = numbers(&items.kinds, |letters| {
        letters.bytes().map(|it| it.wrapping_sub(b'A').into()).collect()
    });
    let parents = numbers(&items.parents, decode_numbers);
    let (query, mut name, mut module) = (clues.query, "", "");
    for (place, (own_name, (kind, parent))) in
        items.names.iter().zip(item_kinds.into_iter().zip(parents)).enumerate()
    {
        name = if own_name.is_empty() { name } else { own_name };
        module = modules.get(&(place as u64)).copied().unwrap_or(module);
        let parent = parent.checked_sub(1).and_then(|parent| items.types.get(parent));
        let (kind, owner) = match parent {
            Some(parent) => {
                (parent[0].as_u64().unwrap_or(u64::MAX) as usize, parent[1].as_str().unwrap_or(""))
            }
            None => (kind, name),
        };
        if module.len() + owner.len() + name.len() > MAX_PATH_BYTES {
            continue;
        }
        let folder = module.replace("::", "/");
        let reference = match kinds.get(kind) {
            None | Some(&"-") => continue,
            Some(&"mod") => format!("{folder}/{owner}/index.html"),
            Some(kind) => format!("{folder}/{kind}.{owner}.html"),
        };
        if let Some(page) = clues.page(&reference) {
            let path = if parent.is_some() {
                format!("{owner}::{name}")
            } else {
                format!("{module}::{name}")
            };
            let summary = items.summaries.get(place).map_or("", String::as_str);
            clues.mention(page, Mention::default().name(query, &path, 1.0).text(query, summary));
        }
    }
}

fn numbers(column: &Value, decode: fn(&str) -> Vec<usize>) -> Vec<usize> {
    match column {
        Value::String(text) => decode(text),
        list => list
            .as_array()
            .into_iter()
            .flatten()
            .map(|it| it.as_u64().unwrap_or(0) as usize)
            .collect(),
    }
}

/// Hexadecimal digits as letters, the last in lower case, with the sign in the lowest bit. `0` to
/// `?` repeat one of the last 16 numbers that were not zero.
fn decode_numbers(text: &str) -> Vec<usize> {
    let (mut numbers, mut recent, mut digits) = (Vec::new(), VecDeque::new(), 0usize);
    for byte in text.bytes() {
        let digit = usize::from(byte & 15);
        match byte {
            b'0'..=b'?' => numbers.push(recent.get(digit).copied().unwrap_or(0)),
            b'@'..=b'O' => digits = digits << 4 | digit,
            b'`' if digits == 0 => numbers.push(0),
            b'`'..=b'o' => {
                let number = (std::mem::take(&mut digits) << 4 | digit) >> 1;
                numbers.push(number);
                recent.push_front(number);
                recent.truncate(16);
            }
            _ => {}
        }
    }
    numbers
}
