//! Lays out pages that are drawn here, with no PDF and no shim.

mod headings;
mod margins;
mod tables;
mod text;

use crate::extraction::{Element, Extraction, Font, GlyphString, PdfPage};
use smartfetch_document::Format;

const SIZE: f32 = 10.0;

/// The indexes of the fonts of a [`File`].
const PLAIN: u32 = 0;
const BOLD: u32 = 1;
const FIXED: u32 = 2;

const PROSE: &str = "The sea leaves the bay twice a day, and one can then walk across it.";

/// A file that is being drawn. Its pages are 600 by 800 points, and y grows downward.
struct File(Extraction);

impl File {
    fn new() -> Self {
        let font = |name: &str| Font { name: name.into(), ..Font::default() };
        let fonts = ["Serif", "Serif-Bold", "F7"].map(font).into();
        let mut file = Self(Extraction { fonts, ..Extraction::default() });
        file.page();
        file
    }

    fn page(&mut self) -> &mut Self {
        self.0.pages.push(PdfPage { width: 600.0, height: 800.0, ..PdfPage::default() });
        self
    }

    fn last_page(&mut self) -> &mut PdfPage {
        self.0.pages.last_mut().unwrap()
    }

    fn last_string(&mut self) -> &mut GlyphString {
        self.last_page().strings.last_mut().unwrap()
    }

    /// Every glyph is half an em wide, but for a few narrow ones in the proportional fonts.
    fn styled(&mut self, x: f32, y: f32, text: &str, font: u32, size: f32) -> &mut Self {
        let glyphs = &mut self.0.fonts[font as usize].glyphs;
        let code = |c: char| {
            let index =
                glyphs.iter().position(|(text, _)| text.starts_with(c)).unwrap_or_else(|| {
                    glyphs.push((
                        c.into(),
                        if font != FIXED && " ilI.,".contains(c) { 0.25 } else { 0.5 },
                    ));
                    glyphs.len() - 1
                });
            char::from_u32('#' as u32 + index as u32).unwrap()
        };
        let codes = text.chars().map(code).collect();
        let string =
            GlyphString(codes, Vec::new(), [x, y, 1.0, 0.0], [size, size, 0.0], 2 * font, 0);
        self.last_page().strings.push(string);
        self
    }

    fn text(&mut self, x: f32, y: f32, text: &str) -> &mut Self {
        self.styled(x, y, text, PLAIN, SIZE)
    }

    /// Draws the cells of `row`, which bars divide, at these left edges.
    fn row(&mut self, xs: &[f32], y: f32, row: &str) -> &mut Self {
        for (&x, cell) in xs.iter().zip(row.split('|')).filter(|(_, cell)| !cell.is_empty()) {
            self.text(x, y, cell);
        }
        self
    }

    fn level(&mut self, left: f32, right: f32, ys: &[f32]) -> &mut Self {
        self.last_page().drawing.rules.extend(ys.iter().map(|&y| [left, y, right, y]));
        self
    }

    fn upright(&mut self, xs: &[f32], top: f32, bottom: f32) -> &mut Self {
        self.last_page().drawing.rules.extend(xs.iter().map(|&x| [x, top, x, bottom]));
        self
    }

    /// Adds an element to the structure tree, and gives its number.
    fn element(&mut self, role: &str, parent: u32) -> u32 {
        self.0.elements.push(Element(role.into(), parent));
        self.0.elements.len() as u32
    }

    /// Puts the latest string in a new element.
    fn tagged(&mut self, role: &str, parent: u32) -> &mut Self {
        self.last_string().5 = self.element(role, parent);
        self
    }

    /// The Markdown, without the first page's mark. No page may have lost text.
    fn markdown(&self) -> String {
        let written = crate::write(&self.0, Format::Markdown);
        assert_eq!(written.remark, None, "{}", written.text);
        written.text.replacen("[Page 1]", "", 1).trim().to_owned()
    }

    fn lines_starting_with(&self, start: &str) -> Vec<String> {
        let markdown = self.markdown();
        let lines =
            markdown.lines().filter(|line| line.starts_with(start) && !line.starts_with("| ---"));
        lines.map(str::to_owned).collect()
    }
}
