//! rustdoc's `search-index.js` up to Rust 1.90, which has the name of every item and method.
//! <https://rustc-dev-guide.rust-lang.org/rustdoc-internals/search.html>

use super::script::data;
use super::{Found, IndexFile, Next, Reliability, SiteIndex};
use crate::listing::entries::LabelKind::{Name, Text, Title};
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use std::collections::{BTreeMap, VecDeque};

/// The kinds of item by number, as file names spell them, with `-` for those that have no page.
pub const KINDS: &str = "keyword primitive mod - - struct enum fn type static trait - - - - - macro - \
constant - union foreigntype - attr derive traitalias";

/// The same for the older index, which is an object of crates and not a list of them.
const OLD_KINDS: &str = "mod - - struct enum fn type static trait - - - - - macro primitive - \
constant - union foreigntype keyword - attr derive traitalias";

const MAX_PATH_BYTES: usize = 200;

/// Columns with an entry for each item. Most have had two encodings.
#[derive(Deserialize)]
struct Crate {
    #[serde(rename = "t")]
    kinds: Value,
    /// An empty name repeats the one before it.
    #[serde(rename = "n")]
    names: Vec<String>,
    /// A module is stated only where it differs from that of the item before.
    #[serde(rename = "q")]
    modules: Vec<Value>,
    /// The place of each item's parent in `types`, counted from 1.
    #[serde(rename = "i")]
    parents: Value,
    #[serde(rename = "p")]
    types: Vec<Value>,
    #[serde(rename = "d", default)]
    summaries: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Rustdoc;

impl SiteIndex for Rustdoc {
    const NAME: &'static str = "rustdoc search index";
    const RELIABILITY: Reliability = Reliability::Stated;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        found(page, "search-index", Self)
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        let (crates, kinds): (Vec<(String, Crate)>, _) = match data(file.text) {
            Some(crates) => (crates, KINDS),
            None => (data::<BTreeMap<_, _>>(file.text)?.into_iter().collect(), OLD_KINDS),
        };
        let kinds: Vec<&str> = kinds.split(' ').collect();
        crates.iter().for_each(|(_, items)| add_items(items, &kinds, lister));
        Some(Vec::new())
    }
}

/// Locates the script with this name. The index covers all the crates that were built together, but
/// the site is the page's own crate.
pub fn found<Index>(page: &PageSource, name: &str, index: Index) -> Option<Found<Index>> {
    let settings = page.tags.iter().find(|tag| tag.get("name") == "rustdoc-vars")?;
    let root = page.folder(settings.get("data-root-path"))?;
    let own_crate = root.join(&format!("{}/", settings.get("data-current-crate"))).ok();
    let own_crate = own_crate.filter(|folder| page.url.as_str().starts_with(folder.as_str()));
    let reference = format!("{name}{}.js", settings.get("data-resource-suffix"));
    let found = Found::under(root.clone(), &reference, index)?;
    Some(Found {
        root: Some(own_crate.filter(|folder| folder.path() != "/").unwrap_or(root)),
        ..found
    })
}

/// Something that rustdoc documents.
pub struct Item<'a> {
    pub module: &'a str,
    /// The kind and the name of the item whose page shows this one, which may be this one itself.
    pub owner: (&'a str, &'a str),
    /// The name of a method, a field or a variant.
    pub member: Option<&'a str>,
    pub summary: &'a str,
}

impl Item<'_> {
    /// Lists the item's page, if it has one.
    pub fn add_to(&self, lister: &mut Lister) {
        let Self { module, owner: (kind, owner), member, summary } = *self;
        if module.len() + owner.len() + member.map_or(0, str::len) > MAX_PATH_BYTES {
            return;
        }
        let folder = module.replace("::", "/");
        let reference = match kind {
            "-" => return,
            "mod" => format!("{folder}/{owner}/index.html"),
            _ => format!("{folder}/{kind}.{owner}.html"),
        };
        let (label_kind, path) = match member {
            Some(member) => (Name(1.0), format!("{owner}::{member}")),
            None => (Title, format!("{module}::{owner}")),
        };
        let texts = [(label_kind, path.trim_start_matches(':')), (Text, summary)];
        lister.entry(reference.trim_start_matches('/'), &texts);
    }
}

fn add_items(items: &Crate, kinds: &[&str], lister: &mut Lister) {
    let modules: BTreeMap<u64, &str> = (0..)
        .zip(&items.modules)
        .filter_map(|(place, module)| match module {
            Value::String(path) => (!path.is_empty()).then_some((place, path.as_str())),
            pair => pair[0].as_u64().zip(pair[1].as_str()),
        })
        .collect();
    let item_kinds = numbers(&items.kinds, |letters| {
        letters.bytes().map(|letter| letter.wrapping_sub(b'A').into()).collect()
    });
    let parents = numbers(&items.parents, decode_numbers);
    let (mut name, mut module) = ("", "");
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
        let owner = (kinds.get(kind).copied().unwrap_or("-"), owner);
        let summary = items.summaries.get(place).map_or("", String::as_str);
        Item { module, owner, member: parent.map(|_| name), summary }.add_to(lister);
    }
}

fn numbers(column: &Value, decode: fn(&str) -> Vec<usize>) -> Vec<usize> {
    match column {
        Value::String(text) => decode(text),
        list => list.items().iter().map(|number| number.as_u64().unwrap_or(0) as usize).collect(),
    }
}

/// A number is written in hexadecimal digits as letters, the last in lower case, with the sign in the
/// lowest bit. `0` to `?` repeat one of the last 16 numbers that were not zero.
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
