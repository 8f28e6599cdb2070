//! Collects the keys that a scanner finds into sections.

use super::REPEAT_MARK;
use crate::structure::{
    DEFINITION_LEVEL, MAX_NAMES_BYTES, MAX_SECTIONS, Section, Structure, Syntax,
};
use crate::text::{shorten, single_line};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Deeper keys are not sections.
pub const MAX_DEPTH: usize = 24;
const MAX_KEY_BYTES: usize = 140;

/// The keys after this many are not looked at.
const MAX_KEYS: usize = 1_000_000;

/// A text of unknown format is not in this one if it has more lines that make no sense in it.
const MAX_STRAY_LINES: usize = 2;

struct Key {
    /// From the comments above it to the end of its value.
    range: Range<usize>,
    depth: usize,
    name: String,
    /// What an item of a list calls itself, which tells more than its number.
    label: Option<String>,
}

/// The keys of a text, in order.
#[derive(Default)]
pub struct Keys {
    all: Vec<Key>,
    /// The indices of the keys whose values may still go on, from the outermost in.
    open: Vec<usize>,
    is_guess: bool,
    stray_lines: usize,
}

impl Keys {
    /// For a text that may be in another format.
    pub fn guessing() -> Self {
        Self { is_guess: true, ..Self::default() }
    }

    /// Counts a line that makes no sense in the format.
    pub fn stray_line(&mut self) {
        self.stray_lines += 1;
    }

    /// Whether there is no point in scanning on.
    pub fn is_done(&self) -> bool {
        self.all.len() >= MAX_KEYS || (self.is_guess && self.stray_lines > MAX_STRAY_LINES)
    }

    /// Whether a text of unknown format is in this one: it has nested keys and little else.
    pub fn is_convincing(&self) -> bool {
        let nested = self.all.iter().filter(|key| key.depth > 0).count();
        self.stray_lines <= MAX_STRAY_LINES && nested > 10 * self.stray_lines
    }

    /// The names of the open keys, from the outermost in.
    pub fn path(&self) -> impl Iterator<Item = &str> {
        self.open.iter().map(|&index| self.all[index].name.as_str())
    }

    /// Starts a key inside the first `depth` open ones, and ends the others.
    pub fn open(&mut self, depth: usize, name: &str, start: usize) {
        self.close(depth);
        if self.open.len() < MAX_DEPTH {
            let (depth, name) = (self.open.len(), shorten(&single_line(name), MAX_KEY_BYTES));
            self.open.push(self.all.len());
            self.all.push(Key { range: start..start, depth, name, label: None });
        }
    }

    /// Ends all but the first `depth` open keys.
    pub fn close(&mut self, depth: usize) {
        self.open.truncate(depth);
    }

    /// Says that the first `depth` open keys reach at least to this offset.
    pub fn extend(&mut self, depth: usize, end: usize) {
        self.open.iter().take(depth).for_each(|&index| self.all[index].range.end = end);
    }

    /// Gives the open key at this depth a label, unless it has one.
    pub fn label(&mut self, depth: usize, value: &str) {
        let value = value.split(" #").next().unwrap_or("").trim().trim_matches(['"', '\'']);
        if let Some(&index) = self.open.get(depth).filter(|_| !value.is_empty()) {
            self.all[index]
                .label
                .get_or_insert_with(|| shorten(&single_line(value), MAX_KEY_BYTES));
        }
    }

    /// Makes the sections. If there are too many, the deepest are left out, so that every part of
    /// the text can still be named.
    pub fn finish(self) -> Structure {
        let mut counts = [0; MAX_DEPTH];
        self.all.iter().for_each(|key| counts[key.depth] += 1);
        let fits = |&depth: &usize| counts[..=depth].iter().sum::<usize>() < MAX_SECTIONS / 2;
        let max_depth = (1..MAX_DEPTH).take_while(fits).last().unwrap_or(0);
        let mut structure = Structure { syntax: Syntax::Config, ..Structure::default() };
        let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
        // The index and the path of each section that the next one may be in.
        let mut above: Vec<(usize, String)> = Vec::new();
        for Key { range, depth, name, label } in
            self.all.into_iter().filter(|key| key.depth <= max_depth)
        {
            if structure.sections.len() == MAX_SECTIONS || structure.names_bytes >= MAX_NAMES_BYTES
            {
                break;
            }
            above.truncate(depth);
            let own = name.trim_start_matches('.');
            let path = above.last().map_or(own.into(), |(_, path)| format!("{path}.{own}"));
            let anchor =
                match *repeats.entry(path.clone()).and_modify(|count| *count += 1).or_insert(1) {
                    1 => path.clone(),
                    count => format!("{path}{REPEAT_MARK}{count}"),
                };
            let title = label.map_or(name.clone(), |label| format!("{name} ({label})"));
            structure.names_bytes += title.len() + anchor.len();
            let (parent, level) =
                (above.last().map(|(index, _)| *index), DEFINITION_LEVEL + depth as u8);
            above.push((structure.sections.len(), path));
            structure.sections.push(Section { range, level, parent, title, anchor });
        }
        structure
    }
}
