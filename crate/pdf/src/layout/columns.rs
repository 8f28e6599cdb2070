//! Splits a page into columns, and orders them. A white strip between text is a gutter if the
//! text on its sides was drawn one side at a time, or reads as prose. Else it is part of a table.

use super::gutters::{are_drawn_as_columns, read_as_columns};
use crate::geometry::Area;
use crate::inline::direction::starts_at_right;
use crate::piece::Piece;
use std::ops::Range;

const MAX_DEPTH: usize = 8;
const MAX_CANDIDATES: usize = 16;

/// The least width of a gutter, and the least gap between two parts of a page, in sizes of the
/// body text.
const MIN_GUTTER: f32 = 0.7;
const SECTION_GAP: f32 = 1.2;

/// A piece of text, or a table.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub index: usize,
    pub area: Area,
    pub order: u32,
    /// Its tagged block, or 0.
    pub block: u32,
    pub piece: Option<&'a Piece<'a>>,
}

/// The indices of the items of each column.
pub fn in_reading_order(items: Vec<Item>, size: f32) -> Vec<Vec<usize>> {
    let mut flows = Vec::new();
    let (tagged, untagged): (Vec<Item>, Vec<Item>) = items.iter().partition(|item| item.block != 0);
    if tagged.len() > 4 * untagged.len() {
        for flow in follow_tags(tagged).into_iter().chain([untagged]) {
            split(flow, size, 0, &mut flows);
        }
    } else {
        split(items, size, 0, &mut flows);
    }
    flows
}

/// A new column starts where the next tagged block is above the last.
fn follow_tags(mut items: Vec<Item>) -> Vec<Vec<Item>> {
    items.sort_by_key(|item| item.block);
    let (mut flows, mut last): (Vec<Vec<Item>>, Option<Area>) = (Vec::new(), None);
    for block in items.chunk_by(|a, b| a.block == b.block) {
        let area = bounds(block);
        match flows.last_mut() {
            Some(flow) if last.is_some_and(|last| area.top > last.top - 3.0) => flow.extend(block),
            _ => flows.push(block.to_vec()),
        }
        last = Some(area);
    }
    flows
}

fn bounds(items: &[Item]) -> Area {
    items.iter().map(|item| item.area).reduce(Area::union).unwrap_or_default()
}

fn split(mut items: Vec<Item>, size: f32, depth: usize, flows: &mut Vec<Vec<usize>>) {
    if items.is_empty() {
        return;
    }
    items.sort_by(|a, b| a.area.top.total_cmp(&b.area.top));
    let found = if depth < MAX_DEPTH { Region::new(&items, size).best_gutter() } else { None };
    let Some((range, x)) = found else {
        return flows.push(items.iter().map(|item| item.index).collect());
    };
    let (mut first, mut second) = sides(&items[range.clone()], x);
    if starts_at_right(items[range.clone()].iter().filter_map(|item| item.piece)) {
        std::mem::swap(&mut first, &mut second);
    }
    for part in [items[..range.start].to_vec(), first, second, items[range.end..].to_vec()] {
        split(part, size, depth + 1, flows);
    }
}

/// Divides the items into those left of `x` and the rest.
pub fn sides<'a>(items: &[Item<'a>], x: f32) -> (Vec<Item<'a>>, Vec<Item<'a>>) {
    items.iter().partition(|item| item.area.left < x)
}

/// Items from top to bottom, in bands that white space crosses the page between.
struct Region<'a> {
    items: &'a [Item<'a>],
    bands: Vec<Range<usize>>,
    size: f32,
}

impl<'a> Region<'a> {
    fn new(items: &'a [Item<'a>], size: f32) -> Self {
        let (mut bands, mut bottom): (Vec<Range<usize>>, f32) = (Vec::new(), f32::MIN);
        for (index, item) in items.iter().enumerate() {
            match bands.last_mut() {
                Some(band) if item.area.top < bottom => band.end = index + 1,
                _ => bands.push(index..index + 1),
            }
            bottom = bottom.max(item.area.bottom);
        }
        Self { items, bands, size }
    }

    fn of(&self, bands: Range<usize>) -> &'a [Item<'a>] {
        &self.items[self.bands[bands.start].start..self.bands[bands.end - 1].end]
    }

    /// The items that the longest gutter divides, and where it is.
    fn best_gutter(&self) -> Option<(Range<usize>, f32)> {
        let mut best: Option<(Range<usize>, f32, f32)> = None;
        for x in self.candidates() {
            let is_clear = |band: usize| {
                !self
                    .of(band..band + 1)
                    .iter()
                    .any(|item| item.area.left < x && item.area.right > x - MIN_GUTTER * self.size)
            };
            let mut start = 0;
            while start < self.bands.len() {
                let end = (start..self.bands.len())
                    .find(|&band| !is_clear(band))
                    .unwrap_or(self.bands.len());
                if let Some(bands) = (start < end).then(|| self.columns_in(start..end, x)).flatten()
                {
                    let (left, right) = sides(self.of(bands.clone()), x);
                    let width =
                        |side: &[Item]| side.iter().map(|item| item.area.width()).sum::<f32>();
                    let score = width(&left).min(width(&right));
                    if best.as_ref().is_none_or(|best| score > best.2) {
                        best = Some((
                            self.bands[bands.start].start..self.bands[bands.end - 1].end,
                            x,
                            score,
                        ));
                    }
                }
                start = end + 1;
            }
        }
        best.map(|(range, x, _)| (range, x))
    }

    /// The edges that most text starts at, with white space to their left.
    fn candidates(&self) -> Vec<f32> {
        let margin = bounds(self.items).left + 4.0 * self.size;
        let mut edges: Vec<f32> = Vec::new();
        for band in 0..self.bands.len() {
            let mut areas: Vec<Area> =
                self.of(band..band + 1).iter().map(|item| item.area).collect();
            areas.sort_by(|a, b| a.left.total_cmp(&b.left));
            let (mut right, mut edge) = (f32::MIN, f32::MIN);
            for area in areas {
                if area.left - right >= MIN_GUTTER * self.size {
                    edge = area.left;
                }
                if area.left - edge < 1.0 && edge > margin {
                    edges.push(edge);
                }
                right = right.max(area.right);
            }
        }
        edges.sort_by(f32::total_cmp);
        let mut groups: Vec<&[f32]> = edges.chunk_by(|a, b| b - a < 1.0).collect();
        // Ragged text has no common edge, and its gutter ends at the leftmost start in the right half.
        let middle = bounds(self.items).center().0;
        let ragged = edges.iter().find(|&&edge| edge > middle - self.size).copied();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
            .iter()
            .take(MAX_CANDIDATES)
            .map(|group| group[0])
            .chain(ragged)
            .map(|x| x - 0.1)
            .collect()
    }

    /// The bands among these that are set in columns.
    fn columns_in(&self, bands: Range<usize>, x: f32) -> Option<Range<usize>> {
        let has_side = |band: usize, is_left: bool| {
            self.of(band..band + 1).iter().any(|item| (item.area.left < x) == is_left)
        };
        if !bands.clone().any(|band| has_side(band, true))
            || !bands.clone().any(|band| has_side(band, false))
        {
            return None;
        }
        let stretches = self.drawn_together(bands.clone());
        let weight = |bands: &Range<usize>| {
            let (left, right) = sides(self.of(bands.clone()), x);
            if left.is_empty() || right.is_empty() { 0 } else { left.len() + right.len() }
        };
        let main = stretches.iter().max_by_key(|stretch| weight(stretch))?.clone();
        let is_alone = 3 * weight(&main) >= 2 * stretches.iter().map(weight).sum::<usize>();
        if are_drawn_as_columns(self.of(main.clone()), x, is_alone) {
            let start =
                (bands.start..main.start).rev().take_while(|&band| !has_side(band, false)).last();
            let end = (main.end..bands.end).take_while(|&band| !has_side(band, true)).last();
            return Some(start.unwrap_or(main.start)..end.map_or(main.end, |last| last + 1));
        }
        // What follows the shorter column after a gap starts the next part of the page.
        let last = |is_left| bands.clone().rfind(|&band| has_side(band, is_left));
        let is_gap = |band: usize| {
            bounds(self.of(band..band + 1)).top - bounds(self.of(band - 1..band)).bottom
                > SECTION_GAP * self.size
        };
        let tail = last(true).min(last(false))? + 1..bands.end;
        let end = if bands.end < self.bands.len() {
            tail.into_iter().find(|&band| is_gap(band))
        } else {
            None
        };
        let bands = bands.start..end.unwrap_or(bands.end);
        read_as_columns(self.of(bands.clone()), x).then_some(bands)
    }

    /// Divides the bands wherever all above was drawn before all below.
    fn drawn_together(&self, bands: Range<usize>) -> Vec<Range<usize>> {
        let mut stretches: Vec<(Range<usize>, u32)> = Vec::new();
        for band in bands {
            let orders = self.of(band..band + 1).iter().map(|item| item.order);
            let (first, mut last, mut start) =
                (orders.clone().min().unwrap_or(0), orders.max().unwrap_or(0), band);
            while let Some((earlier, latest)) = stretches.pop_if(|stretch| stretch.1 > first) {
                (start, last) = (earlier.start, last.max(latest));
            }
            stretches.push((start..band + 1, last));
        }
        stretches.into_iter().map(|stretch| stretch.0).collect()
    }
}
