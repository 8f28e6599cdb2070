//! Finds running heads and feet: lines at the edge of a page, set apart from its text, that recur
//! or count the pages.

use super::counts::{Candidate, Counts, Part, Trait};
use crate::geometry::{Area, Rules, between};
use crate::headings::is_caption;
use crate::ledger::Ledger;
use crate::line::Line;
use crate::page::PageContent;

/// How far into the page they may be, as a share of its height. A bare number may be further.
const ZONE: f32 = 0.14;
const NUMBER_ZONE: f32 = 0.25;

const MAX_LINES: usize = 3;
const MAX_NUMBERS: usize = 8;

/// The least gap between two parts of a line, in font sizes.
const PART_GAP: f32 = 1.3;

/// The least step between a running line and the text, in font sizes.
const MIN_GAP: f32 = 1.65;

/// The longest step between two rows of a table, in font sizes.
const MAX_ROW_STEP: f32 = 2.6;

/// The pieces of each page that are in running lines, by their sorted places in the order of drawing.
pub struct RunningLines(Vec<Vec<u32>>);

impl RunningLines {
    pub fn new<'a>(pages: impl Iterator<Item = PageContent<'a>>, body_size: f32) -> Self {
        let of_page = |(index, content)| candidates(index, content, body_size);
        let pages: Vec<Vec<Candidate>> = pages.enumerate().map(of_page).collect();
        let counts = Counts::new(&pages);
        let pieces = |page: &Vec<Candidate>| {
            let parts = page.iter().flat_map(|candidate| counts.running(candidate));
            let mut pieces: Vec<u32> = parts.flat_map(|part| &part.pieces).copied().collect();
            pieces.sort_unstable();
            pieces
        };
        Self(pages.iter().map(pieces).collect())
    }

    pub fn remove(&self, page: usize, content: &mut PageContent, ledger: &mut Ledger) {
        let running = content.pieces.extract_if(.., |piece| {
            !piece.is_field && self.0[page].binary_search(&piece.order).is_ok()
        });
        running.for_each(|piece| ledger.omit(piece.text));
    }
}

fn candidates(page: usize, content: PageContent, body_size: f32) -> Vec<Candidate> {
    let PageContent { height, pieces, rules, .. } = content;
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
    let is_of_table = |at: usize| {
        let inward: Vec<&Line> = if at < head_end {
            lines[at..].iter().take(head_end - at + 3).collect()
        } else {
            lines[..=at].iter().rev().take(at - foot_start + 4).collect()
        };
        let outer_count = if at < head_end { head_end - at } else { at + 1 - foot_start };
        is_row(&inward, outer_count, rules) || is_caption(&lines[at].text())
    };
    let outer = (0..head_end).chain(foot_start..lines.len());
    // What is large is a heading, unless it is above where text begins.
    let is_small = |line: &Line| line.size < 1.25 * body_size || depth(line) < 0.06;
    let has_text = outer.clone().count() < lines.len();
    let chosen = outer.filter(|&at| is_small(&lines[at]) && !is_of_table(at));
    let outermost =
        [(head_end == 0).then(|| lines.first()), (foot_start == lines.len()).then(|| lines.last())];
    let crowded = outermost
        .into_iter()
        .flatten()
        .flatten()
        .filter(|line| lines.len() > 1 && is_at_edge(line));
    let crowded = crowded.map(|line| Candidate { is_apart: false, ..candidate(page, line, true) });
    chosen.map(|at| candidate(page, &lines[at], has_text)).chain(crowded).collect()
}

/// A long table repeats its header on each page, and has rows that look alike. `lines` lead from
/// the line in question into the page, and the page's own text starts at `lines[text]`.
fn is_row(lines: &[&Line], text: usize, rules: &Rules) -> bool {
    let cells = |line: &Line| {
        line.split(1.0).into_iter().map(|part| line.part(part).area()).collect::<Vec<_>>()
    };
    let own = cells(lines[0]);
    let reached = 1 + lines
        .windows(2)
        .take_while(|pair| pair[0].step_to(pair[1]).abs() < MAX_ROW_STEP)
        .count();
    let has_same_columns = |line: &&Line| {
        let other = cells(line);
        let is_under = |a: &Area, b: &Area| a.left < b.right && b.left < a.right;
        let matched = other
            .iter()
            .filter(|cell| own.iter().filter(|name| is_under(name, cell)).count() == 1)
            .count();
        matched > 1 && 4 * matched >= 3 * own.len().max(other.len())
    };
    let shares_rule = |line: &&Line| {
        between(&rules.upright, own[0].right..own[own.len() - 1].left).iter().any(|rule| {
            rule.covers(lines[0].area().center().1) && rule.covers(line.area().center().1)
        })
    };
    let (near, all) = (lines.get(text..reached).unwrap_or(&[]), lines.get(text..).unwrap_or(&[]));
    // A title across the table may interrupt its upright rules.
    let is_framed = own.len() > 2
        && reached > text
        && own
            .windows(2)
            .all(|pair| rules.has_upright(pair[0].right..pair[1].left, pair[0].center().1));
    own.len() > 1
        && (near.iter().any(has_same_columns)
            || all.iter().any(shares_rule)
            || (is_framed && all.iter().any(has_same_columns)))
}

fn candidate(page: usize, line: &Line, may_count: bool) -> Candidate {
    let slot = ((line.baseline / 2.0).round() as i32, line.size.round() as i32);
    let part = |range| {
        let part = line.part(range);
        let text = part.text();
        let ahead = |number: i64| number - page as i64;
        let mut traits: Vec<Trait> =
            number(&text).map(|value| Trait::PageNumber(ahead(value))).into_iter().collect();
        let words: Vec<&str> = text.split_inclusive(|c: char| !c.is_ascii_digit()).collect();
        let numbers = words.iter().enumerate().filter_map(|(at, word)| {
            let digits = word.trim_end_matches(|c: char| !c.is_ascii_digit());
            Some((at, digits.parse::<u32>().ok()?, &word[digits.len()..]))
        });
        for (at, value, rest) in numbers.take(if may_count { MAX_NUMBERS } else { 0 }) {
            let around = format!("{}#{rest}{}", words[..at].concat(), words[at + 1..].concat());
            traits.push(Trait::Counting(around, ahead(value.into())));
        }
        let is_sentence = text.ends_with('.') && text.matches(' ').count() > 2;
        traits.push(Trait::Text(text));
        Part {
            traits,
            anchors: [part.left, part.area().center().0, part.right]
                .map(|x| (x / 2.0).round() as i32),
            is_sentence,
            pieces: part.pieces.iter().map(|piece| piece.order).collect(),
        }
    };
    Candidate { slot, is_apart: true, parts: line.split(PART_GAP).into_iter().map(part).collect() }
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
