//! Lends a page's text to the layout, as pieces that it can sort, split and take away.

use super::Page;
use super::orientation::Direction;
use crate::extraction::Overlay;
use crate::geometry::{Area, Rules};
use crate::piece::Piece;
use crate::tags::Tags;
use rustc_hash::FxHashSet;

/// The font size of a form field's value, if no label is beside it.
const FIELD_SIZE: f32 = 10.0;

/// Text that runs in another direction than most of its page.
#[derive(Clone, Copy)]
pub struct Turned<'a> {
    /// Its place is measured with its own text upright.
    pub piece: Piece<'a>,
    pub direction: Direction,
    /// Where it is among the upright text.
    pub center: (f32, f32),
    /// Whether level rules pass above and below it, as they do around a table's cell.
    pub is_in_frame: bool,
}

/// What is on a page, turned so that most of its text is upright.
pub struct PageContent<'a> {
    pub width: f32,
    pub height: f32,
    pub pieces: Vec<Piece<'a>>,
    pub turned: Vec<Turned<'a>>,
    pub rules: &'a Rules,
    /// The bounds of curved and slanted shapes, which are the sign of a figure.
    pub curves: Vec<Area>,
    /// The addresses of links that cover no text.
    pub bare_links: Vec<&'a str>,
}

impl Page<'_> {
    pub fn content(&self, tags: &Tags) -> PageContent<'_> {
        let Self { source, orientation, .. } = self;
        let (mut pieces, mut turned) = (Vec::with_capacity(self.runs.len()), Vec::new());
        let mut seen_links = FxHashSet::default();
        for (order, run) in (0..).zip(&self.runs) {
            let mut font = run.pen.style;
            font.is_fixed |= tags.of(run.pen.element).is_code;
            let link =
                run.link.and_then(|index| followable(&source.links[usize::from(index)].text));
            seen_links.extend(link);
            let piece = Piece {
                text: run.text.trim(),
                left: run.left,
                right: run.right,
                baseline: run.baseline,
                size: run.pen.size,
                font,
                stroke: run.stroke,
                follows_space: run.follows_space,
                link,
                element: run.pen.element,
                order,
                ..Piece::default()
            };
            if piece.text.is_empty() {
                continue;
            } else if run.pen.direction == orientation.main {
                pieces.push(piece);
            } else {
                let (x, y) = run.center;
                let is_in_frame =
                    self.rules.has_level(0.0..y, x) && self.rules.has_level(y..f32::MAX, x);
                turned.push(Turned {
                    piece,
                    direction: run.pen.direction,
                    center: run.center,
                    is_in_frame,
                });
            }
        }
        lower_drop_capitals(&mut pieces);
        if !source.fields.is_empty() {
            add_fields(&mut pieces, &source.fields, |sides| orientation.area(sides));
        }
        let addresses = source.links.iter().filter_map(|link| followable(&link.text));
        let whole = orientation.area([0.0, 0.0, source.width, source.height]);
        PageContent {
            width: whole.width(),
            height: whole.height(),
            pieces,
            turned,
            rules: &self.rules,
            curves: source.drawing.curves.iter().map(|&sides| orientation.area(sides)).collect(),
            bare_links: addresses.filter(|url| seen_links.insert(url)).collect(),
        }
    }
}

/// Scripts and local files are of no use to a reader.
fn followable(url: &str) -> Option<&str> {
    let scheme = url.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
    let is_refused = matches!(scheme.as_deref(), Some("javascript" | "vbscript" | "data" | "file"));
    (!is_refused).then_some(url)
}

/// A letter that is several lines high belongs to the first of them.
fn lower_drop_capitals(pieces: &mut [Piece]) {
    for index in 1..pieces.len() {
        let (capital, next) = (pieces[index - 1], pieces[index]);
        let is_letter =
            capital.text.chars().count() == 1 && capital.text.starts_with(char::is_uppercase);
        let is_beside = (next.left - capital.right).abs() < next.size
            && (0.8 * next.size..capital.size).contains(&(capital.baseline - next.baseline));
        if is_letter && is_beside && capital.size > 1.8 * next.size {
            pieces[index - 1] =
                Piece { text: capital.text, left: capital.left, right: next.left, ..next };
        }
    }
}

/// A value is put on the line of its label, and after it in the order of drawing.
fn add_fields<'a>(
    pieces: &mut Vec<Piece<'a>>,
    fields: &'a [Overlay],
    area: impl Fn([f32; 4]) -> Area,
) {
    const MAX_NEIGHBOURS: usize = 64;
    let mut drawn = pieces.clone();
    drawn.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    for field in fields {
        let Area { left, top, right, bottom } = area(field.area);
        let bottom = bottom.min(top + 2.4 * FIELD_SIZE);
        let level = drawn[drawn.partition_point(|piece| piece.baseline < top + 2.0)..].iter();
        let level = level.take(MAX_NEIGHBOURS).take_while(|piece| piece.baseline <= bottom + 2.0);
        let distance =
            |piece: &&Piece| (left - piece.right).max(piece.left - right).max(0.0) as u32;
        let alone =
            Piece { baseline: (top + bottom) / 2.0 + 3.0, size: FIELD_SIZE, ..Piece::default() };
        let Piece { baseline, size, order, element, .. } =
            *level.min_by_key(distance).unwrap_or(&alone);
        let right = right.min(left + field.text.len() as f32 * size / 2.0);
        let (text, follows_space, is_field) = (field.text.as_str(), true, true);
        pieces.push(Piece {
            text,
            left,
            right,
            baseline,
            size,
            order,
            element,
            follows_space,
            is_field,
            ..alone
        });
    }
}
