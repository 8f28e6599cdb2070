//! Counts list items and numbered headings as Word does. ECMA-376 part 1, section 17.9.

use crate::flow::{Item, LIST_LEVELS};
use crate::numerals::numeral;
use rustc_hash::FxHashMap;
use smartfetch_xml::Element;

const MAX_PATTERN_BYTES: usize = 100;

/// How the items on one level of a list are labelled.
#[derive(Default, Clone)]
struct Level {
    start: u32,
    format: String,
    /// The label, in which `%1` stands for the number on the first level, and so on.
    pattern: String,
    /// The paragraph style that is on this level.
    style: String,
    /// An item on a level above this one starts the count again.
    restarts_above: usize,
    /// Whether the numbers in its label are all written in digits.
    is_legal: bool,
}

/// A use of a list definition. All uses of one definition count on from each other.
struct List {
    definition: u32,
    own_levels: Vec<(usize, Level)>,
    /// The number that it starts a level at, until its first item on that level.
    restarts: [Option<u32>; LIST_LEVELS],
}

/// The lists of a document, and how far each has counted.
#[derive(Default)]
pub struct Numbering {
    definitions: FxHashMap<u32, Vec<(usize, Level)>>,
    lists: FxHashMap<u32, List>,
    counts: FxHashMap<u32, [Option<u32>; LIST_LEVELS]>,
}

impl Numbering {
    /// Reads the root of `numbering.xml`.
    pub fn read(root: Element) -> Self {
        let mut numbering = Self::default();
        // A definition may only point to a list style, whose levels are in another definition.
        let (mut pointers, mut by_style) = (FxHashMap::default(), FxHashMap::default());
        for definition in root.all("abstractNum") {
            let Some(id) = definition.number::<u32>("abstractNumId") else { continue };
            let value = |name| definition.child(name)?.attr("val");
            pointers.extend(value("numStyleLink").map(|style| (id, style)));
            by_style.extend(value("styleLink").map(|style| (style, id)));
            numbering.definitions.insert(id, levels(definition));
        }
        for list in root.all("num") {
            let stated = list.child("abstractNumId").and_then(|id| id.number::<u32>("val"));
            let (Some(id), Some(stated)) = (list.number("numId"), stated) else { continue };
            let pointed = pointers.get(&stated).and_then(|style| by_style.get(style));
            let mut restarts = [None; LIST_LEVELS];
            for change in list.all("lvlOverride") {
                if let Some(restart) = restarts.get_mut(change.number("ilvl").unwrap_or(0)) {
                    *restart = change.child("startOverride").and_then(|start| start.number("val"));
                }
            }
            let definition = *pointed.unwrap_or(&stated);
            numbering.lists.insert(id, List { definition, own_levels: levels(list), restarts });
        }
        numbering
    }

    /// Counts a paragraph of a list. Without a stated level, its style decides.
    pub fn next(&mut self, list: u32, stated_level: Option<usize>, style: &str) -> Option<Item> {
        let List { definition, own_levels, restarts } = self.lists.get_mut(&list)?;
        let levels = own_levels.iter().chain(self.definitions.get(definition)?);
        let at =
            |wanted| levels.clone().find(|(index, _)| *index == wanted).map(|(_, level)| level);
        let of_style = levels.clone().find(|(_, level)| !style.is_empty() && level.style == style);
        let index = stated_level.or(of_style.map(|(index, _)| *index)).unwrap_or(0);
        let level = at(index)?;
        let counts = self.counts.entry(*definition).or_default();
        let following = counts[index].map(|count| count.saturating_add(1));
        counts[index] = restarts[index].take().or(following).or(Some(level.start));
        for (other, count) in counts.iter_mut().enumerate() {
            if other < index {
                // A level that was skipped counts as begun.
                *count = count.or(at(other).map(|above| above.start));
            } else if other > index && at(other).is_none_or(|below| index < below.restarts_above) {
                *count = None;
            }
        }
        if level.format == "bullet" {
            return Some(Item { level: index, label: None });
        }
        let mut label = level.pattern.clone();
        for (other, count) in counts.iter().enumerate().take(index + 1) {
            let format =
                at(other).filter(|_| !level.is_legal).map_or("", |above| above.format.as_str());
            label = label.replace(&format!("%{}", other + 1), &written(count.unwrap_or(1), format));
        }
        let label = label.trim();
        (!label.is_empty()).then(|| Item { level: index, label: Some(label.into()) })
    }
}

fn levels(holder: Element) -> Vec<(usize, Level)> {
    let read = |level: Element| {
        let index = level.number("ilvl").filter(|&index: &usize| index < LIST_LEVELS)?;
        let text =
            |name| level.find(name).and_then(|setting| setting.attr("val")).unwrap_or_default();
        let pattern = text("lvlText");
        let level = Level {
            start: text("start").parse().unwrap_or(0),
            format: text("numFmt").into(),
            pattern: pattern[..pattern.floor_char_boundary(MAX_PATTERN_BYTES)].into(),
            style: text("pStyle").into(),
            restarts_above: text("lvlRestart").parse().unwrap_or(index),
            is_legal: level.child("isLgl").is_some(),
        };
        Some((index, level))
    };
    holder.find_all("lvl").filter_map(read).take(LIST_LEVELS).collect()
}

fn written(number: u32, format: &str) -> String {
    let first = match format {
        "none" | "bullet" => return String::new(),
        "lowerLetter" => "a",
        "upperLetter" => "A",
        "lowerRoman" => "i",
        "upperRoman" => "I",
        "decimalZero" => "01",
        _ => "1",
    };
    numeral(number, first)
}
