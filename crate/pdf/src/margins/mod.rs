//! Finds what is repeated from page to page and is no part of the text: running heads and feet,
//! page numbers, and stamps.

mod counts;
mod lines;
mod stamps;

use crate::ledger::Ledger;
use crate::page::PageContent;
use lines::RunningLines;
use stamps::Stamps;

/// What is to be left out of each page.
pub struct Margins {
    lines: RunningLines,
    stamps: Stamps,
}

impl Margins {
    pub fn new<'a>(pages: impl Iterator<Item = PageContent<'a>>, body_size: f32) -> Self {
        let mut stamps = Stamps::new(body_size);
        let lines = RunningLines::new(pages.inspect(|content| stamps.count(content)), body_size);
        Self { lines, stamps }
    }

    pub fn remove(&self, page: usize, content: &mut PageContent, ledger: &mut Ledger) {
        self.lines.remove(page, content, ledger);
        self.stamps.remove(page, content, ledger);
    }
}
