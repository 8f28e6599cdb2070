//! Finds the rules that belong to the text: underscores, bars over names, lines through words, and
//! underlines. What is left may be a table's.

use super::glyphs::Glyph;
use super::orientation::{Direction, Orientation};
use crate::extraction::{Drawing, UNKNOWN};
use crate::geometry::{Area, NEAR, Rule, Rules, between};
use crate::line::MIN_WORD_GAP;
use crate::piece::Stroke;
use std::ops::Range;

/// How far below the baseline each kind of rule is drawn, in font sizes.
const OVERLINE: Range<f32> = -1.02..-0.58;
const STRIKE: Range<f32> = -0.48..-0.16;
const UNDERSCORE: Range<f32> = -0.1..0.25;
const UNDERLINE: Range<f32> = 0.0..0.42;
const FRACTION_BAR: Range<f32> = 0.0..0.8;

/// The furthest that a rule is from its text's baseline, in points.
const REACH: f32 = 24.0;

/// The most glyphs that are compared with rules on one page. Only a dense drawing needs more.
const MAX_WORK: usize = 2_000_000;

/// Finds the upright glyphs that are near a rule.
struct Index {
    /// The stretches of glyphs that are drawn on one baseline, from top to bottom.
    lines: Vec<(f32, Range<f32>, Range<usize>)>,
    work: usize,
}

impl Index {
    fn new(glyphs: &[Glyph], main: Direction) -> Self {
        let (mut lines, mut start) = (Vec::new(), 0);
        for line in
            glyphs.chunk_by(|a, b| b.is_level_with(a) && (-0.5..2.0).contains(&b.gap_after(a)))
        {
            if line[0].pen.direction == main {
                let extent = line[0].left..line[line.len() - 1].right;
                lines.push((line[0].baseline, extent, start..start + line.len()));
            }
            start += line.len();
        }
        lines.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { lines, work: 0 }
    }

    /// The glyphs that the rule is `depth` below, if they are within `margin` sizes of its ends.
    fn near(
        &mut self,
        glyphs: &[Glyph],
        rule: &Rule,
        depth: Range<f32>,
        margin: f32,
    ) -> Vec<usize> {
        let first = self.lines.partition_point(|line| line.0 < rule.across - REACH);
        let mut found = Vec::new();
        for (baseline, extent, indices) in &self.lines[first..] {
            self.work += 1;
            if *baseline > rule.across + REACH || self.work > MAX_WORK {
                break;
            }
            let size = glyphs[indices.start].pen.size;
            let stretch = rule.start - margin * size..rule.end + margin * size;
            if depth.contains(&((rule.across - baseline) / size))
                && extent.start < stretch.end
                && extent.end > stretch.start
            {
                self.work += indices.len();
                found.extend(
                    indices.clone().filter(|&at| {
                        stretch.contains(&((glyphs[at].left + glyphs[at].right) / 2.0))
                    }),
                );
            }
        }
        found.sort_by(|&a, &b| glyphs[a].left.total_cmp(&glyphs[b].left));
        found
    }
}

/// Marks the glyphs that have a stroke, adds the underscores, and gives the other rules.
pub fn apply(glyphs: &mut Vec<Glyph>, drawing: &Drawing, orientation: &Orientation) -> Rules {
    if drawing.rules.is_empty() {
        return Rules::default();
    }
    let upright =
        |boxes: &[[f32; 4]]| boxes.iter().map(|&sides| orientation.area(sides)).collect::<Vec<_>>();
    let (mut lines, curves) = (upright(&drawing.rules), upright(&drawing.curves));
    let mut index = Index::new(glyphs, orientation.main);
    let underscores = take_underscores(&mut lines, glyphs, &mut index);
    let Rules { mut level, upright } = Rules::new(&lines);
    level.retain(|rule| {
        let is_border = [rule.start, rule.end].iter().any(|end| {
            between(&upright, end - NEAR..end + NEAR).iter().any(|other| other.meets(rule))
        });
        if is_border {
            return true;
        }
        let struck = index.near(glyphs, rule, STRIKE, 0.0);
        if fits(rule, glyphs, &struck, 0.4) && is_struck_out(glyphs, &struck) {
            struck.into_iter().for_each(|at| glyphs[at].stroke = Stroke::Through);
            return false;
        }
        if fits(rule, glyphs, &index.near(glyphs, rule, UNDERLINE, 0.35), 0.15) {
            return false;
        }
        let barred = index.near(glyphs, rule, OVERLINE, 0.0);
        if !fits(rule, glyphs, &barred, 0.3) {
            return true;
        }
        let above = index.near(glyphs, rule, FRACTION_BAR, 0.6);
        if is_overline(rule, glyphs, &barred, &above, &curves) {
            barred.into_iter().for_each(|at| glyphs[at].stroke = Stroke::Over);
        }
        false
    });
    insert(glyphs, underscores);
    Rules { level, upright }
}

/// Whether the rule starts and ends with one phrase, to within `tolerance` sizes.
fn fits(rule: &Rule, glyphs: &[Glyph], indices: &[usize], tolerance: f32) -> bool {
    let (Some(&first), Some(&last)) = (indices.first(), indices.last()) else { return false };
    let tolerance = tolerance * glyphs[first].pen.size;
    let overhang = -tolerance.min(0.2 * glyphs[first].pen.size)..=tolerance;
    overhang.contains(&(glyphs[first].left - rule.start))
        && overhang.contains(&(rule.end - glyphs[last].right))
        && indices.windows(2).all(|pair| glyphs[pair[1]].gap_after(&glyphs[pair[0]]) < 1.0)
}

/// A line through a letter or two of a word is a part of their outline, or of a figure behind them.
fn is_struck_out(glyphs: &[Glyph], struck: &[usize]) -> bool {
    let is_letter = |glyph: &Glyph| glyph.text.contains(char::is_alphanumeric);
    let is_within_word = |at: usize| matches!(glyphs.get(at.wrapping_sub(1)..at + 1), Some([before, glyph]) if is_letter(before) && is_letter(glyph) && glyph.gap_after(before).abs() < MIN_WORD_GAP);
    let is_whole = !is_within_word(struck[0]) && !is_within_word(struck[struck.len() - 1] + 1);
    struck.iter().any(|&at| is_letter(&glyphs[at])) && (struck.len() > 2 || is_whole)
}

/// A rule over text may also be the bar of a fraction or of a root, or stand above a sum.
fn is_overline(
    rule: &Rule,
    glyphs: &[Glyph],
    barred: &[usize],
    above: &[usize],
    curves: &[Area],
) -> bool {
    let text: String = barred.iter().map(|&at| glyphs[at].text).collect();
    let is_name =
        text.chars().all(|c| c.is_ascii_alphanumeric() || "_/-[]:".contains(c)) && text.len() < 24;
    let is_signal = is_name
        && 2 * text.matches(char::is_uppercase).count()
            > text.matches(char::is_lowercase).count().max(2)
        && !glyphs[barred[0]].pen.style.is_italic;
    let is_one_word =
        barred.windows(2).all(|pair| glyphs[pair[1]].gap_after(&glyphs[pair[0]]) < MIN_WORD_GAP);
    let is_symbol = text.starts_with(char::is_alphabetic)
        && (barred.len() == 1 || (is_name && is_one_word && text.starts_with(char::is_uppercase)));
    let is_fraction = above.first().zip(above.last()).is_some_and(|(&first, &last)| {
        let margins = (glyphs[first].left - rule.start, rule.end - glyphs[last].right);
        margins.0 > -1.5 && (margins.0 - margins.1).abs() < 1.5
    });
    let follows_sign = barred[0].checked_sub(1).is_some_and(|before| {
        glyphs[before].text.starts_with(['√', UNKNOWN])
            && (glyphs[before].right - rule.start).abs() < 1.5
    });
    let is_root = follows_sign
        || curves.iter().any(|curve| curve.padded(1.0).holds((rule.start, rule.across)));
    is_signal || (is_symbol && !is_fraction && !is_root)
}

/// TeX draws an underscore as a short rule beside a letter. Each comes with the index of the glyph
/// that it goes before.
fn take_underscores<'a>(
    lines: &mut Vec<Area>,
    glyphs: &[Glyph<'a>],
    index: &mut Index,
) -> Vec<(usize, Glyph<'a>)> {
    let is_short = |line: &Area| line.width() < REACH / 2.0 && line.height() < line.width() / 3.0;
    let (mut found, mut last) = (Vec::new(), Area::default());
    let mut twins = Vec::new();
    for line in lines.iter() {
        let follows = (line.top - last.top).abs() < 0.2
            && (line.left - last.right).abs() < line.width() / 2.0;
        let is_twin = follows && is_short(&last) && is_short(line);
        twins.last_mut().into_iter().for_each(|earlier| *earlier |= is_twin);
        twins.push(is_twin);
        last = *line;
    }
    let mut twins = twins.into_iter();
    lines.retain(|line| {
        // In a name such as `__init__`, another underscore may stand between this one and the letters.
        let between = if twins.next() == Some(true) { 1.3 * line.width() } else { 0.0 };
        let rule = Rule { across: line.center().1, start: line.left, end: line.right };
        let near =
            if is_short(line) { index.near(glyphs, &rule, UNDERSCORE, 1.2) } else { Vec::new() };
        let distance = |at: usize| (line.left - glyphs[at].right).max(glyphs[at].left - line.right);
        let Some(at) = near.into_iter().min_by(|&a, &b| distance(a).total_cmp(&distance(b))) else {
            return true;
        };
        let size = glyphs[at].pen.size;
        let is_underscore = glyphs[at].text.is_ascii()
            && (0.25..0.8).contains(&(line.width() / size))
            && (-0.1 * size..0.2 * size + between).contains(&distance(at));
        if is_underscore {
            let glyph = Glyph {
                text: "_",
                left: line.left,
                right: line.right,
                follows_space: false,
                has_moved: false,
                ..glyphs[at]
            };
            found.push((at + usize::from(glyphs[at].left < line.left), glyph));
        }
        !is_underscore
    });
    found
}

fn insert<'a>(glyphs: &mut Vec<Glyph<'a>>, mut added: Vec<(usize, Glyph<'a>)>) {
    if added.is_empty() {
        return;
    }
    added.sort_by_key(|&(before, _)| before);
    let (drawn, mut copied) = (std::mem::take(glyphs), 0);
    for (before, glyph) in added {
        glyphs.extend(&drawn[copied..before]);
        glyphs.push(glyph);
        copied = before;
    }
    glyphs.extend(&drawn[copied..]);
}
