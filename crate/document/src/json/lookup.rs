//! Finds the value that a pointer, a path or a key names.

use super::escaped;
use super::keys;
use super::parse::{Json, Member, ValueKind};
use crate::spelling::Nearest;
use crate::structure::KeyLine;
use crate::text::single_line;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// How deep a bare key is looked for, and how long a path may be.
const MAX_DEPTH: usize = 100;
const MAX_RIVALS: usize = 5;
const MAX_LISTED_KEYS: usize = 100;

/// The value that a name led to.
#[derive(Debug, Serialize, Deserialize)]
pub struct FoundValue {
    /// Where it is in the text.
    pub range: Range<usize>,
    /// Its JSON Pointer.
    pub pointer: String,
    /// The outline of its keys.
    pub outline: Vec<KeyLine>,
    /// The first few other values with the same key.
    pub rivals: Vec<String>,
    /// How many other values have the same key.
    pub rival_count: usize,
}

/// The last value that a name led to, which has no member of the name that follows.
#[derive(Debug, Serialize, Deserialize)]
pub struct MissingValue {
    /// Its JSON Pointer.
    pub pointer: String,
    /// Its type and size.
    pub description: String,
    /// Of many keys, those spelled most like the name.
    pub keys: Vec<String>,
    /// `keys` is empty for an array, whose items this counts.
    pub member_count: usize,
}

/// `name` is a pointer, a path such as `items[0].id`, or a key at any depth, of which the highest
/// wins. `None` if the text is not JSON.
pub fn find(text: &str, was_cut: bool, name: &str) -> Option<Result<FoundValue, MissingValue>> {
    let json = Json::parse(text, was_cut)?;
    let (path, rest) = follow(&json, name);
    if rest.is_empty() {
        return Some(Ok(found(&json, &path, &[], 0)));
    }
    // A pointer is exact, and a value from elsewhere would pass for the one that it names.
    let spellings: &[fn(&str, &str) -> bool] =
        if name.starts_with('/') { &[str::eq] } else { &[str::eq, str::eq_ignore_ascii_case] };
    for is_same in spellings {
        let mut search = KeySearch { json: &json, highest: Vec::new(), count: 0 };
        search.visit(&json.root, &mut Vec::new(), &|key| is_same(key, name));
        if let [best, rivals @ ..] = &search.highest[..] {
            return Some(Ok(found(&json, best, rivals, search.count - 1)));
        }
    }
    Some(Err(missing(&json, &path, rest)))
}

/// The members that `name` leads through from the root, and what is left of it.
fn follow<'a>(json: &Json, name: &'a str) -> (Vec<Member>, &'a str) {
    let is_pointer = name.starts_with('/');
    let signs: &[char] = if is_pointer { &['/'] } else { &['/', '.', '[', ']', '"', '\''] };
    let mut rest = if name.starts_with("$.") || name.starts_with("$[") { &name[1..] } else { name };
    let mut path = Vec::new();
    while !rest.is_empty() && path.len() < MAX_DEPTH {
        let holder = path.last().unwrap_or(&json.root);
        let ahead = if is_pointer { &rest[1..] } else { rest.trim_start_matches(signs) };
        let after = |key: &str| {
            ahead.strip_prefix(key).filter(|after| after.is_empty() || after.starts_with(signs))
        };
        // A negative index counts from the end of an array.
        let item_count = ahead.starts_with('-').then(|| json.members(holder).count());
        // People leave the slashes and dots of a key unescaped, so the longest key is tried too.
        // Of equal keys the last wins, as in `JSON.parse`.
        let steps = json.members(holder).filter_map(|member| {
            let key = match (item_count, &member.key) {
                (Some(count), None) => format!("-{}", count - member.index).into(),
                _ => json.name(&member),
            };
            let as_token = if is_pointer { after(&escaped(&key)) } else { None };
            let leads_on = |after: &str| after.is_empty() || member.kind != ValueKind::Scalar;
            let after = as_token.or_else(|| after(&key))?;
            Some(((leads_on(after), as_token.is_some(), key.len()), member, after))
        });
        match steps.max_by_key(|(rank, ..)| *rank) {
            Some((_, member, after)) => {
                path.push(member);
                rest = after;
            }
            None if ahead.is_empty() => rest = "",
            None => return (path, ahead),
        }
    }
    (path, rest)
}

struct KeySearch<'a> {
    json: &'a Json<'a>,
    /// The paths of the first matches that are nearest the root.
    highest: Vec<Vec<Member>>,
    count: usize,
}

impl KeySearch<'_> {
    fn visit(&mut self, holder: &Member, path: &mut Vec<Member>, matches: &dyn Fn(&str) -> bool) {
        let json = self.json;
        for member in json.members(holder) {
            path.push(member.clone());
            if member.key.is_some() && matches(&json.name(&member)) {
                self.count += 1;
                let place = self.highest.partition_point(|other| other.len() <= path.len());
                if place <= MAX_RIVALS {
                    self.highest.insert(place, path.clone());
                    self.highest.truncate(1 + MAX_RIVALS);
                }
            }
            if path.len() < MAX_DEPTH {
                self.visit(&member, path, matches);
            }
            path.pop();
        }
    }
}

fn pointer(json: &Json, path: &[Member]) -> String {
    path.iter().map(|member| format!("/{}", escaped(&single_line(&json.name(member))))).collect()
}

fn found(json: &Json, path: &[Member], rivals: &[Vec<Member>], rival_count: usize) -> FoundValue {
    let (value, own) = (path.last().unwrap_or(&json.root), pointer(json, path));
    FoundValue {
        range: value.range.clone(),
        outline: keys::outline(json, value, &own),
        pointer: own,
        rivals: rivals.iter().map(|rival| pointer(json, rival)).collect(),
        rival_count,
    }
}

fn missing(json: &Json, path: &[Member], name: &str) -> MissingValue {
    let holder = path.last().unwrap_or(&json.root);
    let member_count = json.members(holder).count();
    let keys =
        json.members(holder).filter(|member| member.key.is_some()).map(|member| json.name(&member));
    let keys: Vec<_> = if member_count <= MAX_LISTED_KEYS {
        keys.collect()
    } else {
        let mut nearest = Nearest::new(name.split('/').next().unwrap_or(name), MAX_LISTED_KEYS / 2);
        keys.for_each(|key| nearest.offer(key.clone(), &[&key]));
        nearest.best_first()
    };
    MissingValue {
        pointer: pointer(json, path),
        description: keys::describe(json, holder),
        keys: keys.iter().map(|key| single_line(key)).collect(),
        member_count,
    }
}
