//! Joins glyphs into runs: words in one font, on one baseline, with no wide gap between them.

use super::glyphs::{Glyph, Pen};
use super::orientation::Orientation;
use crate::extraction::{Overlay, UNKNOWN};
use crate::geometry::Rules;
use crate::inline::direction;
use crate::ledger::Ledger;
use crate::line::{MIN_CELL_GAP, MIN_WORD_GAP};
use crate::piece::Stroke;
use rustc_hash::FxHashMap;
use unicode_normalization::char::compose;

/// These are in font sizes. A wider gap ends a run, since it may be the edge of a table's cell.
const MAX_WORD_GAP: f32 = 0.45;
const MAX_FIXED_WORD_GAP: f32 = 0.65;
const MIN_TIGHT_WORD_GAP: f32 = 0.075;
const MAX_KERNING: f32 = 0.035;
const MAX_OVERLAP: f32 = 0.35;

/// The accents that fonts have as glyphs of their own, and their combining forms.
const ACCENTS: &str = "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛";
const COMBINING: &str = "\u{300}\u{301}\u{302}\u{302}\u{303}\u{303}\u{304}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}";

/// Words that are drawn together. `left` and `baseline` are measured with its own text upright.
pub struct Run {
    pub text: String,
    pub pen: Pen,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// Its middle, on the upright page.
    pub center: (f32, f32),
    pub follows_space: bool,
    pub stroke: Stroke,
    /// The index of its link among the page's.
    pub link: Option<u16>,
}

/// What is on the page besides its glyphs.
pub struct Surroundings<'a> {
    pub orientation: &'a Orientation,
    pub rules: &'a Rules,
    pub links: &'a [Overlay],
}

/// `glyphs` are in the order of drawing.
pub fn join(glyphs: &mut [Glyph], around: &Surroundings, ledger: &mut Ledger) -> Vec<Run> {
    glyphs
        .chunk_by_mut(|a, b| b.is_level_with(a) && b.gap_after(a).abs() < MIN_CELL_GAP)
        .for_each(mark_tight_spaces);
    let (mut runs, mut links) = (Vec::<Run>::new(), LinkFinder::default());
    // The first and the latest glyph of the open run.
    let mut ends: Option<(Glyph, Glyph)> = None;
    let mut rest = &*glyphs;
    while let [first, after @ ..] = rest {
        let accented = after.first().and_then(|second| accented(first, second, ledger));
        let glyph = accented.as_ref().map_or(*first, |(glyph, _)| *glyph);
        rest = &after[usize::from(accented.is_some())..];
        let link = links.find(around.links, glyph.center);
        let separator = ends.zip(runs.last()).and_then(|((_, last), run)| {
            let is_alike = run.pen == glyph.pen && run.link == link && run.stroke == glyph.stroke;
            if is_alike { separator(&last, &glyph, around) } else { None }
        });
        if separator.is_none() {
            let Glyph { pen, left, right, baseline, center, stroke, .. } = glyph;
            let follows_space =
                glyph.follows_space && ends.is_some_and(|(_, last)| glyph.is_level_with(&last));
            runs.push(Run {
                text: String::new(),
                pen,
                left,
                right,
                baseline,
                center,
                follows_space,
                stroke,
                link,
            });
            ends = None;
        }
        let (Some(run), (start, last)) = (runs.last_mut(), ends.get_or_insert((glyph, glyph)))
        else {
            break;
        };
        run.text += separator.unwrap_or("");
        push(&mut run.text, accented.as_ref().map_or(glyph.text, |(_, text)| text));
        run.right = run.right.max(glyph.right);
        run.center =
            ((start.center.0 + glyph.center.0) / 2.0, (start.center.1 + glyph.center.1) / 2.0);
        *last = Glyph { right: run.right, ..glyph };
    }
    runs.iter_mut().for_each(|run| run.center = around.orientation.point(run.center));
    omit_repeated(&mut runs, ledger);
    runs
}

/// What goes between two glyphs of one run, or nothing if the second starts another.
fn separator(last: &Glyph, glyph: &Glyph, around: &Surroundings) -> Option<&'static str> {
    let gap = glyph.gap_after(last);
    let widest = match (glyph.has_moved, glyph.pen.style.is_fixed) {
        (true, _) => MIN_WORD_GAP,
        (false, true) => MAX_FIXED_WORD_GAP,
        (false, false) => MAX_WORD_GAP,
    };
    let is_spaced = gap > MIN_WORD_GAP || (glyph.follows_space && gap > 0.03);
    let is_ruled_off = (is_spaced || gap > 0.03)
        && glyph.pen.direction == around.orientation.main
        && around
            .rules
            .has_upright(last.right - 0.5..glyph.left + 0.5, glyph.baseline - 0.3 * glyph.pen.size);
    (glyph.is_level_with(last) && gap > -MAX_OVERLAP && gap < widest && !is_ruled_off)
        .then_some(if is_spaced { " " } else { "" })
}

fn push(run: &mut String, text: &str) {
    if text.len() > 3 && text.contains(direction::is_right_to_left) {
        // A ligature's letters come in reading order, and a line is kept in the order of the page.
        let mut characters: Vec<(char, ())> = text.chars().map(|c| (c, ())).collect();
        direction::reorder(&mut characters);
        run.extend(characters.into_iter().map(|(c, ())| c));
    } else if !(text.len() == UNKNOWN.len_utf8()
        && text.starts_with(UNKNOWN)
        && run.ends_with(UNKNOWN))
    {
        *run += text;
    }
}

/// A line that is set tight has word gaps as narrow as kerning. They are told by being equal, and
/// by being the line's usual gap.
fn mark_tight_spaces(line: &mut [Glyph]) {
    let (mut tight, mut others, mut least, mut most) = (0, 0, f32::MAX, 0.0f32);
    for pair in line.windows(2) {
        let gap = pair[1].gap_after(&pair[0]);
        // A writer that draws its spaces means no other gap as one.
        if pair[1].follows_space {
            return;
        } else if gap > MIN_TIGHT_WORD_GAP && gap <= MIN_WORD_GAP && pair[0].pen == pair[1].pen {
            (tight, least, most) = (tight + 1, least.min(gap), most.max(gap));
        } else if gap > MAX_KERNING {
            others += 1;
        }
    }
    if tight < 2
        || tight < 2 * others
        || line.len() < (4 * tight).max(12)
        || most - least > MAX_KERNING
        || line[0].pen.style.is_fixed
    {
        return;
    }
    for at in 1..line.len() {
        line[at].follows_space |= line[at].gap_after(&line[at - 1]) >= least - 0.015;
    }
}

/// TeX draws an accent and its letter as two glyphs, one over the other, in either order.
fn accented<'a>(
    first: &Glyph<'a>,
    second: &Glyph<'a>,
    ledger: &mut Ledger,
) -> Option<(Glyph<'a>, String)> {
    let shift = (first.left + first.right - second.left - second.right).abs() / 2.0;
    let size = second.pen.size;
    if shift > 0.22 * size || (first.baseline - second.baseline).abs() > 0.6 * size {
        return None;
    }
    let single = |glyph: &Glyph| glyph.text.parse::<char>().ok();
    let combining = |glyph: &Glyph| match single(glyph)? {
        mark @ '\u{300}'..='\u{36f}' => Some(mark),
        accent => COMBINING.chars().nth(ACCENTS.chars().position(|known| known == accent)?),
    };
    let (mark, letter) = match (combining(first), combining(second)) {
        (Some(mark), None) => (mark, second),
        (None, Some(mark)) => (mark, first),
        _ => return None,
    };
    let base = match single(letter).filter(|c| c.is_alphabetic())? {
        'ı' => 'i',
        'ȷ' => 'j',
        other => other,
    };
    let text = compose(base, mark).map_or_else(|| format!("{base}{mark}"), String::from);
    ledger.omit(&[first.text, second.text].concat());
    ledger.draw(&text);
    Some((
        Glyph { follows_space: first.follows_space, has_moved: first.has_moved, ..*letter },
        text,
    ))
}

/// Leaves out a run that is drawn again over itself, after other text has come between.
fn omit_repeated(runs: &mut Vec<Run>, ledger: &mut Ledger) {
    let mut order: Vec<usize> = (0..runs.len()).collect();
    order.sort_by(|&a, &b| runs[a].left.total_cmp(&runs[b].left));
    // The latest run with each text, in each strip of the page that is a point high.
    let mut latest: FxHashMap<(&str, i32), usize> = FxHashMap::default();
    let mut copies = Vec::new();
    for index in order {
        let run = &runs[index];
        let reach = (0.1 * run.pen.size).min((run.right - run.left) / 3.0);
        let strip = run.baseline as i32;
        let mut near =
            (-1..=1).filter_map(|step| latest.get(&(&*run.text, strip.saturating_add(step))));
        match near.find(|&&first| {
            run.left - runs[first].left <= reach && run.pen.direction == runs[first].pen.direction
        }) {
            Some(&first) => copies.push((index, first)),
            None => _ = latest.insert((&run.text, strip), index),
        }
    }
    for (copy, first) in copies {
        runs[first].pen.style.is_bold |= runs[copy].left > runs[first].left + 0.05;
        ledger.omit(&std::mem::take(&mut runs[copy].text));
    }
    runs.retain(|run| !run.text.is_empty());
}

/// Remembers which links the latest baseline passes through, so that few are tested for each glyph.
#[derive(Default)]
struct LinkFinder {
    y: f32,
    near: Vec<u16>,
}

impl LinkFinder {
    fn find(&mut self, links: &[Overlay], (x, y): (f32, f32)) -> Option<u16> {
        if y != self.y {
            let crossed = (0..u16::MAX)
                .zip(links)
                .filter(|(_, link)| (link.area[1]..=link.area[3]).contains(&y));
            *self = Self { y, near: crossed.map(|(index, _)| index).collect() };
        }
        self.near.iter().copied().find(|&index| {
            let [left, _, right, _] = links[usize::from(index)].area;
            (left..=right).contains(&x)
        })
    }
}
