//! Bounds the work of unpacking, since a small archive can stand for terabytes.

use crate::entry::Failure;
use std::cell::Cell;
use std::io::{self, Read};

/// What an archive and all the archives in it may unpack to, together.
pub const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// How many more bytes may be unpacked.
pub struct Budget(Cell<u64>);

impl Budget {
    /// A budget with this many bytes left.
    pub fn new(bytes: u64) -> Self {
        Self(Cell::new(bytes))
    }

    /// What is left, for a member that is handed on.
    pub fn left(&self) -> u64 {
        self.0.get()
    }

    /// Charges all that is read from `reader`, which fails once the budget is spent.
    pub(crate) fn meter<'a>(&'a self, reader: impl Read + 'a) -> impl Read + 'a {
        Metered { budget: self, reader }
    }
}

struct Metered<'a, R> {
    budget: &'a Budget,
    reader: R,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.budget.left() == 0 {
            return Err(io::Error::other(Failure::TooLarge));
        }
        let count = self.reader.read(buffer)?;
        self.budget.0.set(self.budget.left().saturating_sub(count as u64));
        Ok(count)
    }
}
