//! Finds TOML's tables and keys. <https://toml.io/en/v1.0.0>

use super::keys::{Keys, MAX_DEPTH};
use super::lines;
use rustc_hash::FxHashMap;

/// Adds the keys of a text. A table is inside the one before it if its path goes on from that one's.
pub fn scan(text: &str, mut keys: Keys) -> Keys {
    // How many items each array of tables has so far, by its path with the numbers of outer items.
    let mut item_counts: FxHashMap<Vec<String>, usize> = FxHashMap::default();
    let (mut table, mut is_item) = (Vec::new(), false);
    let (mut value, mut comments) = (OpenValue::default(), None);
    for (start, line) in lines(text) {
        let (rest, end) = (line.trim(), start + line.len());
        if keys.is_done() {
            break;
        } else if value.goes_on() {
            value.read(rest);
        } else if rest.starts_with('#') {
            comments.get_or_insert(start);
            continue;
        } else if rest.is_empty() {
            // Comments that stand apart, such as settings that are turned off, belong to the table.
            comments.take().inspect(|_| keys.extend(table.len(), start));
            continue;
        } else if let Some((names, after)) =
            rest.strip_prefix('[').and_then(|header| dotted(header.trim_start_matches('[')))
            && after.starts_with(']')
        {
            is_item = rest.starts_with("[[");
            table = numbered(&names, is_item, &mut item_counts);
            open_path(&mut keys, &table, 0, comments.take().unwrap_or(start));
        } else if let Some((names, after)) = dotted(rest)
            && let Some(after) = after.strip_prefix('=')
        {
            if is_item && names == ["name"] {
                keys.label(table.len() - 1, after);
            }
            let path: Vec<String> =
                table.iter().cloned().chain(names.into_iter().map(Into::into)).collect();
            open_path(&mut keys, &path, table.len(), comments.take().unwrap_or(start));
            value.read(after);
        } else {
            comments = None;
            keys.stray_line();
        }
        keys.extend(MAX_DEPTH, end);
    }
    comments.inspect(|_| keys.extend(table.len(), text.len()));
    keys
}

/// Opens the keys of a path that are not open yet. The first `known` of them are.
fn open_path(keys: &mut Keys, path: &[String], known: usize, start: usize) {
    let shared = keys.path().zip(&path[..path.len() - 1]).take_while(|(open, name)| open == name);
    let shared = shared.count().max(known);
    path.iter().enumerate().skip(shared).for_each(|(depth, name)| keys.open(depth, name, start));
}

/// The path of a table, with the number of the current item after each array of tables.
fn numbered(
    names: &[&str],
    is_item: bool,
    counts: &mut FxHashMap<Vec<String>, usize>,
) -> Vec<String> {
    let mut path = Vec::new();
    for (index, name) in names.iter().enumerate() {
        path.push((*name).to_owned());
        if is_item && index + 1 == names.len() {
            *counts.entry(path.clone()).or_default() += 1;
        }
        path.extend(counts.get(&path).map(|count| (count - 1).to_string()));
    }
    path
}

/// Splits a text into the parts of the dotted key that it starts with, and the rest.
fn dotted(mut text: &str) -> Option<(Vec<&str>, &str)> {
    let mut names = Vec::new();
    while names.len() < MAX_DEPTH {
        text = text.trim_start();
        let (name, after) = match text.chars().next()? {
            quote @ ('"' | '\'') => text[1..].split_once(quote)?,
            _ => text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"-_".contains(c))?),
        };
        names.push(Some(name).filter(|name| !name.is_empty())?);
        match after.trim_start().strip_prefix('.') {
            Some(next) => text = next,
            None => return Some((names, after.trim_start())),
        }
    }
    None
}

/// What is still open at the end of a value's line.
#[derive(Default)]
struct OpenValue {
    brackets: usize,
    /// The quotation marks that will end the string.
    quotes: Option<&'static [u8]>,
}

impl OpenValue {
    fn goes_on(&self) -> bool {
        self.brackets > 0 || self.quotes.is_some()
    }

    fn read(&mut self, line: &str) {
        const QUOTES: [&[u8]; 4] = [b"\"\"\"", b"'''", b"\"", b"'"];
        let mut rest = line.as_bytes();
        while let Some(&first) = rest.first() {
            let mut length = 1;
            match (self.quotes, first) {
                (Some([b'"', ..]), b'\\') => length = 2,
                (Some(quotes), _) if rest.starts_with(quotes) => {
                    (self.quotes, length) = (None, quotes.len())
                }
                (Some(_), _) => {}
                (None, b'#') => break,
                (None, b'[' | b'{') => self.brackets += 1,
                (None, b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                (None, _) => {
                    self.quotes = QUOTES.into_iter().find(|quotes| rest.starts_with(quotes));
                    length = self.quotes.map_or(1, <[u8]>::len);
                }
            }
            rest = rest.get(length..).unwrap_or_default();
        }
        // Only a string in triple marks goes on past its line.
        self.quotes = self.quotes.filter(|quotes| quotes.len() == 3);
    }
}
