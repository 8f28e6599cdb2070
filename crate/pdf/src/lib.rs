//! Finds the structure of a PDF in the positions of its text, and writes it as a document.

mod block;
mod bookmarks;
mod extraction;
mod headings;
mod inline;
mod layout;
mod line;
mod margins;
mod piece;
mod survey;
mod table;
mod tags;
mod write;

pub use extraction::{Extraction, MAX_CHARACTERS, PdfFailure};
pub use write::{Written, page_anchor};

use smartfetch_document::Format;

pub fn write(extraction: &Extraction, format: Format) -> Written {
    let tags = tags::Tags::new(&extraction.elements);
    let sheets =
        || extraction.pages.iter().map(|page| piece::Sheet::new(page, &extraction.fonts, &tags));
    let survey = survey::Survey::new(sheets());
    let margins = margins::Margins::new(sheets(), survey.body_size);
    let context = layout::Context { survey: &survey, tags: &tags, format };
    let bookmarks = bookmarks::by_page(&extraction.bookmarks, extraction.pages.len());
    let lay_out = |(index, mut sheet)| {
        margins.remove(index, &mut sheet);
        layout::blocks_of(sheet, &bookmarks[index], &context)
    };
    let mut pages: Vec<_> = sheets().enumerate().map(lay_out).collect();
    headings::find(&mut pages, &survey);
    write::write(extraction, pages, format)
}
