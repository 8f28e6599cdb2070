//! Turns a page so that its text is upright.

use crate::extraction::{Font, FormField, PdfPage, Run};
use crate::tags::Tags;
use rustc_hash::FxHashSet;
use smartfetch_document::text::is_unspaced;

const FIELD_SIZE: f32 = 10.0;

/// Whether text is raised or lowered from its line.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Script {
    #[default]
    Level,
    Raised,
    Lowered,
}

/// A run of text, placed as it is read.
#[derive(Clone, Copy, Default)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub font: Font,
    pub script: Script,
    pub follows_space: bool,
    pub is_field: bool,
    pub link: Option<&'a str>,
    pub element: u32,
    /// Its place in the order of drawing.
    pub order: u32,
}

impl Piece<'_> {
    /// About as many as Latin text of this width would have.
    pub fn characters(&self) -> usize {
        if self.text.is_ascii() {
            return self.text.len();
        }
        self.text.chars().map(|c| 1 + usize::from(is_unspaced(c))).sum()
    }

    pub fn area(&self) -> Area {
        let (top, bottom) = (self.baseline - 0.7 * self.size, self.baseline + 0.1 * self.size);
        Area { left: self.left, top, right: self.right, bottom }
    }
}

/// A rectangle of the page.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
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
}

/// Text that runs in another direction than most of its page.
pub struct Turned<'a> {
    pub piece: Piece<'a>,
    pub turns: u8,
    /// Where it is among the upright text.
    pub center: (f32, f32),
}

/// A page, turned so that most of its text is upright.
pub struct Sheet<'a> {
    pub height: f32,
    pub pieces: Vec<Piece<'a>>,
    pub turned: Vec<Turned<'a>>,
    pub rules: Vec<Area>,
    /// The addresses of links that cover no text.
    pub bare_links: Vec<&'a str>,
}

impl<'a> Sheet<'a> {
    pub fn new(page: &'a PdfPage, fonts: &[Font], tags: &Tags) -> Self {
        let mut bytes = [0; 8];
        page.runs.iter().for_each(|run| bytes[usize::from(run.6 & 7)] += run.0.len());
        let main = (0..4u8).rev().max_by_key(|&turns| bytes[usize::from(turns)]).unwrap_or(0);
        let turn = |turns: u8, x: f32, y: f32| match turns & 3 {
            0 => (x, y),
            1 => (y, page.width - x),
            2 => (page.width - x, page.height - y),
            _ => (page.height - y, x),
        };
        let area = |[left, top, right, bottom]: [f32; 4]| {
            let corner = |(x, y)| Area { left: x, top: y, right: x, bottom: y };
            corner(turn(main, left, top)).union(corner(turn(main, right, bottom)))
        };
        let (mut pieces, mut turned) = (Vec::with_capacity(page.runs.len()), Vec::new());
        let mut seen_links = FxHashSet::default();
        for (order, run) in page.runs.iter().enumerate() {
            let &Run(ref text, x, y, width, size, face, turns, link, element) = run;
            let (left, baseline) = turn(turns, x, y);
            let mut font = fonts.get(face as usize / 2).copied().unwrap_or_default();
            font.is_bold |= face % 2 == 1;
            font.is_fixed |= tags.of(element).is_code;
            let link =
                (link as usize).checked_sub(1).and_then(|index| followable(page.links.get(index)?));
            seen_links.extend(link);
            let piece = Piece {
                text: text.trim(),
                left,
                right: left + width.max(0.0),
                baseline,
                size: size.max(0.1),
                font,
                follows_space: text.starts_with(' '),
                link,
                element,
                order: order as u32,
                ..Piece::default()
            };
            if piece.text.is_empty() {
                continue;
            } else if turns == main {
                pieces.push(piece);
            } else {
                let (dx, dy) =
                    [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][usize::from(turns & 3)];
                let center = turn(main, x + dx * width / 2.0, y + dy * width / 2.0);
                turned.push(Turned { piece, turns, center });
            }
        }
        lower_drop_capitals(&mut pieces);
        if !page.fields.is_empty() {
            add_fields(&mut pieces, &page.fields, area);
        }
        Self {
            height: if main % 2 == 0 { page.height } else { page.width },
            pieces,
            turned,
            rules: page.rules.iter().copied().map(area).collect(),
            bare_links: page
                .links
                .iter()
                .filter_map(|url| followable(url))
                .filter(|url| seen_links.insert(url))
                .collect(),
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
    fields: &'a [FormField],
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
