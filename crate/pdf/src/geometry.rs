//! Rectangles and straight lines on a page. Lengths are in points, and y grows downward.

use std::ops::Range;

/// Rules that are this near to each other are one, or meet.
pub const NEAR: f32 = 2.5;

/// A rectangle of the page.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    pub fn of_point((x, y): (f32, f32)) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn padded(self, margin: f32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.top
    }

    pub fn center(&self) -> (f32, f32) {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn holds(&self, (x, y): (f32, f32)) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

/// A straight line that is level or upright.
#[derive(Clone, Copy)]
pub struct Rule {
    /// Its y if it is level, and its x if it is upright.
    pub across: f32,
    pub start: f32,
    pub end: f32,
}

impl Rule {
    pub fn length(&self) -> f32 {
        self.end - self.start
    }

    pub fn covers(&self, along: f32) -> bool {
        (self.start..=self.end).contains(&along)
    }

    /// Whether it touches or crosses a rule of the other direction.
    pub fn meets(&self, other: &Self) -> bool {
        let reaches = |rule: &Self, along| (rule.start - NEAR..=rule.end + NEAR).contains(&along);
        reaches(self, other.across) && reaches(other, self.across)
    }
}

/// The rules of a page. Each list is sorted by `across`.
#[derive(Clone, Default)]
pub struct Rules {
    pub level: Vec<Rule>,
    pub upright: Vec<Rule>,
}

impl Rules {
    /// Joins the lines that continue each other, since many writers draw each side of each cell.
    pub fn new(lines: &[Area]) -> Self {
        let (wide, tall): (Vec<&Area>, Vec<&Area>) =
            lines.iter().partition(|line| line.width() > line.height());
        let level =
            |line: &&Area| Rule { across: line.center().1, start: line.left, end: line.right };
        let upright =
            |line: &&Area| Rule { across: line.center().0, start: line.top, end: line.bottom };
        Self {
            level: joined(wide.iter().map(level).collect()),
            upright: joined(tall.iter().map(upright).collect()),
        }
    }

    /// The rules that have some part in the area.
    pub fn within(&self, area: Area) -> Self {
        let select = |rules, across, along: Range<f32>| {
            let rules = between(rules, across).iter();
            rules.filter(|rule| rule.start < along.end && rule.end > along.start).copied().collect()
        };
        Self {
            level: select(&self.level, area.top..area.bottom, area.left..area.right),
            upright: select(&self.upright, area.left..area.right, area.top..area.bottom),
        }
    }

    /// Whether an upright rule passes through this stretch at the height `y`.
    pub fn has_upright(&self, xs: Range<f32>, y: f32) -> bool {
        between(&self.upright, xs).iter().any(|rule| rule.covers(y))
    }

    /// Whether a level rule passes through this stretch at `x`.
    pub fn has_level(&self, ys: Range<f32>, x: f32) -> bool {
        between(&self.level, ys).iter().any(|rule| rule.covers(x))
    }
}

/// The rules of a sorted list whose `across` is in the range.
pub fn between(rules: &[Rule], range: Range<f32>) -> &[Rule] {
    let rules = &rules[rules.partition_point(|rule| rule.across < range.start)..];
    &rules[..rules.partition_point(|rule| rule.across <= range.end)]
}

fn joined(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| a.across.total_cmp(&b.across));
    let mut whole: Vec<Rule> = Vec::new();
    for group in rules.chunk_by_mut(|a, b| b.across - a.across < 1.0) {
        let first = whole.len();
        group.sort_by(|a, b| a.start.total_cmp(&b.start));
        for rule in group {
            match whole[first..].last_mut() {
                Some(last) if rule.start <= last.end + NEAR => last.end = last.end.max(rule.end),
                _ => whole.push(*rule),
            }
        }
    }
    whole.sort_by(|a, b| a.across.total_cmp(&b.across));
    whole
}
