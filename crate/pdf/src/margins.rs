//! Finds running heads and feet: lines at the edge of a page, set apart from its text, that recur
//! or count the pages.

use crate::line::Line;
use crate::piece::Sheet;
use rustc_hash::FxHashMap;

/// How far into the page they may be, as a share of its height. A bare number may be further.
const ZONE: f32 = 0.14;
const NUMBER_ZONE: f32 = 0.25;

const MAX_LINES: usize = 3;
const MAX_NUMBERS: usize = 8;

/// In font sizes.
const MIN_GAP: f32 = 1.65;

/// A line's rounded baseline and size.
type Slot = (i32, i32);

/// What a running line has in common with those of other pages.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Trait {
    Text(Slot, String),
    /// The words around a number, and how far that is ahead of the page's index.
    Counting(Slot, String, i64),
    /// The same, for a number that stands apart at one end.
    Folio(Slot, i64),
}

struct Candidate {
    slot: Slot,
    traits: Vec<Trait>,
    top: f32,
    bottom: f32,
}

/// The running lines of each page.
pub struct Margins {
    pages: Vec<Vec<Candidate>>,
}

impl Margins {
    pub fn new<'a>(sheets: impl Iterator<Item = Sheet<'a>>, body_size: f32) -> Self {
        let of_page = |(index, sheet)| candidates(index, sheet, body_size);
        let mut pages: Vec<Vec<Candidate>> = sheets.enumerate().map(of_page).collect();
        let mut counts: FxHashMap<Trait, usize> = FxHashMap::default();
        for it in pages.iter().flatten().flat_map(|candidate| &candidate.traits) {
            *counts.entry(it.clone()).or_default() += 1;
        }
        let least = pages.len().clamp(2, 3);
        let recurs = |candidate: &Candidate| {
            let least = |it: &Trait| if matches!(it, Trait::Folio(..)) { 2 } else { least };
            candidate.traits.iter().any(|it| counts[it] >= least(it))
        };
        // How many lines in each slot recur, and how many it has.
        let mut slots: FxHashMap<Slot, (usize, usize)> = FxHashMap::default();
        for candidate in pages.iter().flatten() {
            let (recurring, all) = slots.entry(candidate.slot).or_default();
            (*recurring, *all) = (*recurring + usize::from(recurs(candidate)), *all + 1);
        }
        let count = pages.len();
        for page in &mut pages {
            page.retain(|candidate| {
                let (recurring, all) = slots[&candidate.slot];
                // The head of a short chapter is known by its place.
                let is_usual_place =
                    recurring >= 4 && 10 * recurring >= 7 * all && 3 * recurring >= count;
                is_usual_place || (recurs(candidate) && 2 * recurring >= all)
            });
        }
        Self { pages }
    }

    pub fn remove(&self, page: usize, sheet: &mut Sheet) {
        for line in &self.pages[page] {
            sheet
                .pieces
                .retain(|it| it.is_field || !(line.top..=line.bottom).contains(&it.baseline));
        }
    }
}

fn candidates(page: usize, sheet: Sheet, body_size: f32) -> Vec<Candidate> {
    let Sheet { height, pieces, .. } = sheet;
    let lines = Line::all(pieces);
    let is_gap = |at: usize| {
        lines[at].baseline - lines[at - 1].baseline
            > MIN_GAP * lines[at].size.min(lines[at - 1].size)
    };
    let depth = |line: &Line| line.baseline.min(height - line.baseline) / height;
    let is_at_edge =
        |line: &Line| depth(line) < if number(&line.text()).is_some() { NUMBER_ZONE } else { ZONE };
    // A page that has nothing else keeps its lines.
    let inner = 1..lines.len();
    let heads = inner
        .clone()
        .take(MAX_LINES)
        .take_while(|&at| is_at_edge(&lines[at - 1]) && lines[at - 1].baseline < height / 2.0);
    let head_end = heads.filter(|&at| is_gap(at)).last().unwrap_or(0);
    let feet = inner
        .rev()
        .take(MAX_LINES)
        .take_while(|&at| is_at_edge(&lines[at]) && lines[at].baseline > height / 2.0);
    let foot_start = feet.filter(|&at| is_gap(at)).last().unwrap_or(lines.len());
    let is_header_row = |at: usize| at < head_end && heads_columns(&lines[at], &lines[at + 1]);
    let outer = (0..head_end).chain(foot_start..lines.len());
    // What is large is a heading, unless it is above where text begins.
    let is_small = |line: &Line| line.size < 1.25 * body_size || depth(line) < 0.06;
    let mut found: Vec<Candidate> = outer
        .clone()
        .filter(|&at| is_small(&lines[at]) && !is_header_row(at))
        .map(|at| candidate(page, &lines[at]))
        .collect();
    if outer.count() == lines.len() {
        found.iter_mut().for_each(|it| it.traits.retain(|it| !matches!(it, Trait::Counting(..))));
    }
    found
}

/// A long table repeats its first row on each page, and has rows that look alike.
fn heads_columns(line: &Line, next: &Line) -> bool {
    let (above, below) = (line.split(1.0), next.split(1.0));
    let mut pairs =
        above.iter().zip(&below).map(|(a, b)| (line.part(a.clone()), next.part(b.clone())));
    above.len() > 1
        && above.len() == below.len()
        && line.step_to(next) < 2.4
        && pairs.all(|(a, b)| a.left < b.right && b.left < a.right)
}

fn candidate(page: usize, line: &Line) -> Candidate {
    let slot = ((line.baseline / 2.0).round() as i32, line.size.round() as i32);
    let (text, parts) = (line.text(), line.split(1.0));
    let ahead = |number: i64| number - page as i64;
    let ends = [parts.first(), parts.last()].into_iter().flatten();
    let mut folios: Vec<i64> =
        ends.filter_map(|part| number(&line.part(part.clone()).text())).collect();
    folios.dedup();
    let mut traits: Vec<Trait> =
        folios.into_iter().map(|it| Trait::Folio(slot, ahead(it))).collect();
    let words: Vec<&str> = text.split_inclusive(|c: char| !c.is_ascii_digit()).collect();
    let numbers = words.iter().enumerate().filter_map(|(at, word)| {
        let digits = word.trim_end_matches(|c: char| !c.is_ascii_digit());
        Some((at, digits.parse::<u32>().ok()?, &word[digits.len()..]))
    });
    for (at, value, rest) in numbers.take(MAX_NUMBERS) {
        let around = format!("{}#{rest}{}", words[..at].concat(), words[at + 1..].concat());
        traits.push(Trait::Counting(slot, around, ahead(value.into())));
    }
    traits.push(Trait::Text(slot, text));
    let baselines = line.pieces.iter().map(|piece| piece.baseline);
    let (top, bottom) =
        (baselines.clone().fold(f32::MAX, f32::min), baselines.fold(f32::MIN, f32::max));
    Candidate { slot, traits, top, bottom }
}

/// A page's number, in digits or in Roman numerals, with any dashes around it.
fn number(text: &str) -> Option<i64> {
    let text = text.trim_matches(['-', '–', '—', ' ']);
    let text = text.split_once('/').map_or(text, |(own, all)| {
        if all.trim().parse::<u32>().is_ok() { own.trim() } else { text }
    });
    let numeral = |c: char| Some([1, 5, 10, 50]["ivxl".find(c.to_ascii_lowercase())?]);
    let roman = || {
        let values: Vec<i64> = text.chars().map(numeral).collect::<Option<_>>()?;
        let signed = |(at, &value): (usize, &i64)| {
            if values.get(at + 1) > Some(&value) { -value } else { value }
        };
        (!values.is_empty()).then(|| values.iter().enumerate().map(signed).sum())
    };
    text.parse::<u32>().ok().map(i64::from).or_else(roman)
}
