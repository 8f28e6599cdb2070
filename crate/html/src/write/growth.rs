//! Bounds what the writer repeats: a base URL in each link, a merged cell, a column's name.

use crate::Page;
use std::cell::Cell;

/// Repetition may add this much to any page, and `BYTES_PER_SOURCE_BYTE` more for each of its
/// bytes.
const FREE_BYTES: usize = 512 << 10;
const BYTES_PER_SOURCE_BYTE: usize = 2;

/// The bytes that the output may still gain over its source.
pub struct GrowthLimit {
    room: Cell<usize>,
}

impl GrowthLimit {
    pub fn new(page: &Page) -> Self {
        Self { room: Cell::new(FREE_BYTES + BYTES_PER_SOURCE_BYTE * page.tree.text.len()) }
    }

    /// Takes these bytes from the room, and returns whether any is left.
    pub fn allows(&self, bytes: usize) -> bool {
        self.room.update(|room| room.saturating_sub(bytes));
        self.room.get() > 0
    }
}
