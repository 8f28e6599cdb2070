//! Finds the text that is stamped on many pages, outside their lines: a watermark, and the running
//! head along the side of a page that is turned for a wide table.

use crate::ledger::Ledger;
use crate::page::{PageContent, Turned};
use crate::piece::Piece;
use rustc_hash::FxHashMap;

/// How far from a page's side a turned running head may be, as a share of the width.
const SIDE_ZONE: f32 = 0.14;

/// A text without its digits, which may count the pages, and its rounded place.
type Key = (String, i32, i32);

/// The first and the latest page that a text is on, and how many pages it is on.
struct Occurrences {
    first: usize,
    latest: usize,
    count: usize,
}

/// The texts that may be stamps.
pub struct Stamps {
    body_size: f32,
    pages: usize,
    seen: FxHashMap<Key, Occurrences>,
}

impl Stamps {
    pub fn new(body_size: f32) -> Self {
        Self { body_size, pages: 0, seen: FxHashMap::default() }
    }

    /// Takes the pages in order.
    pub fn count(&mut self, content: &PageContent) {
        let upright =
            content.pieces.iter().filter_map(|piece| self.upright_key(piece, content.height));
        let turned = content.turned.iter().filter_map(|text| self.turned_key(text, content.width));
        let page = self.pages;
        for key in upright.chain(turned).collect::<Vec<_>>() {
            let seen =
                self.seen.entry(key).or_insert(Occurrences { first: page, latest: page, count: 1 });
            seen.count += usize::from(std::mem::replace(&mut seen.latest, page) != page);
        }
        self.pages += 1;
    }

    /// A stamp may matter, as "Draft" does, so it stays on its first page, apart from the text.
    pub fn remove(&self, page: usize, content: &mut PageContent, ledger: &mut Ledger) {
        let PageContent { pieces, turned, width, height, .. } = content;
        let seen = |key: Option<Key>| self.seen.get(&key?);
        turned.retain(|text| {
            let least = if text.direction.is_slanted { 2 } else { 3 };
            let is_repeat = seen(self.turned_key(text, *width))
                .is_some_and(|seen| seen.count >= least && seen.first < page);
            if is_repeat {
                ledger.omit(text.piece.text);
            }
            !is_repeat
        });
        pieces.retain(|piece| {
            let stamp = seen(self.upright_key(piece, *height))
                .filter(|seen| seen.count > 1 && 2 * seen.count > self.pages);
            match stamp {
                Some(seen) if seen.first < page => ledger.omit(piece.text),
                Some(_) => turned.push(Turned {
                    piece: *piece,
                    direction: Default::default(),
                    center: (-1.0, -1.0),
                    is_in_frame: false,
                }),
                None => {}
            }
            stamp.is_none()
        });
    }

    /// Large text at the top of a page is a title, even if it recurs.
    fn upright_key(&self, piece: &Piece, height: f32) -> Option<Key> {
        (piece.size > 2.0 * self.body_size && piece.baseline > 0.25 * height)
            .then(|| (piece.text.to_owned(), piece.left as i32, piece.baseline as i32))
    }

    fn turned_key(&self, text: &Turned, width: f32) -> Option<Key> {
        let (x, y) = text.center;
        if text.direction.is_slanted {
            return (text.piece.size > 1.5 * self.body_size)
                .then(|| (text.piece.text.to_owned(), x as i32, y as i32));
        }
        // Left and right pages have the same head at opposite ends, so its height is not compared.
        (x.min(width - x) < SIDE_ZONE * width && !text.is_in_frame)
            .then(|| (text.piece.text.replace(|c: char| c.is_ascii_digit(), ""), x as i32, 0))
    }
}
