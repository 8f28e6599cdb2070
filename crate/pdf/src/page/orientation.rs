//! Finds which way a page's text runs, and turns the page so that most of it is upright.

use crate::extraction::{GlyphString, PdfPage};
use crate::geometry::Area;

/// The tangent of the angle, about 9 degrees, up to which a baseline counts as level or upright.
const MAX_SKEW: f32 = 0.158;

/// The way in which text runs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Direction {
    /// Text at a slant, such as a watermark, is in no line with the rest.
    pub is_slanted: bool,
    /// The nearest number of clockwise quarter turns.
    turns: u8,
}

impl Direction {
    pub fn of(dx: f32, dy: f32) -> Self {
        let turns = match (dx.abs() >= dy.abs(), dx >= 0.0, dy >= 0.0) {
            (true, true, _) => 0,
            (false, _, true) => 1,
            (true, false, _) => 2,
            (false, _, false) => 3,
        };
        Self { turns, is_slanted: dx.abs().min(dy.abs()) > MAX_SKEW * dx.abs().max(dy.abs()) }
    }
}

/// A page's size as it is shown, and the direction of most of its text.
pub struct Orientation {
    width: f32,
    height: f32,
    pub main: Direction,
}

impl Orientation {
    pub fn of(page: &PdfPage) -> Self {
        let mut lengths = [0; 4];
        for GlyphString(codes, shifts, [.., dx, dy], ..) in &page.strings {
            let Direction { turns, is_slanted } = Direction::of(*dx, *dy);
            if !is_slanted {
                lengths[usize::from(turns)] += codes.len().saturating_sub(shifts.len());
            }
        }
        // A figure may have more turned labels than its page has upright text.
        lengths[0] *= 2;
        let turns = (0..4u8).rev().max_by_key(|&turns| lengths[usize::from(turns)]).unwrap_or(0);
        Self {
            width: page.width,
            height: page.height,
            main: Direction { turns, is_slanted: false },
        }
    }

    pub fn shown(&self) -> Area {
        Area { left: 0.0, top: 0.0, right: self.width, bottom: self.height }
    }

    /// Where a point of the shown page is once the page is upright.
    pub fn point(&self, point: (f32, f32)) -> (f32, f32) {
        self.turn(self.main.turns, point)
    }

    /// Where a box of the shown page is once the page is upright.
    pub fn area(&self, [left, top, right, bottom]: [f32; 4]) -> Area {
        Area::of_point(self.point((left, top))).union(Area::of_point(self.point((right, bottom))))
    }

    /// The same page, turned so that text in this direction is upright.
    pub fn facing(&self, main: Direction) -> Self {
        Self { main, ..*self }
    }

    /// Where a point is for a reader of text that runs along the unit vector `(dx, dy)`.
    pub fn along(
        &self,
        direction: Direction,
        (dx, dy): (f32, f32),
        (x, y): (f32, f32),
    ) -> (f32, f32) {
        if direction.is_slanted {
            (x * dx + y * dy, y * dx - x * dy)
        } else {
            self.turn(direction.turns, (x, y))
        }
    }

    fn turn(&self, turns: u8, (x, y): (f32, f32)) -> (f32, f32) {
        match turns {
            0 => (x, y),
            1 => (y, self.width - x),
            2 => (self.width - x, self.height - y),
            _ => (self.height - y, x),
        }
    }
}
