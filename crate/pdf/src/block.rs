//! The parts of a page, in reading order. Their text is already in the output format.

/// A part of a page.
pub struct PageBlock {
    /// The baseline of its first line.
    pub baseline: f32,
    pub content: Content,
}

impl PageBlock {
    /// All the text that it holds.
    pub fn texts(&self) -> Vec<&str> {
        match &self.content {
            Content::Paragraph(Paragraph { text, .. })
            | Content::Heading(Heading { title: Title { text, .. }, .. })
            | Content::Preformatted(text) => vec![text],
            Content::Table(cells) => cells.rows.iter().flatten().map(String::as_str).collect(),
        }
    }
}

/// What a block holds.
pub enum Content {
    Paragraph(Paragraph),
    Heading(Heading),
    /// Code, or other text that keeps its alignment.
    Preformatted(String),
    Table(Cells),
}

/// The written cells of a table.
pub struct Cells {
    pub rows: Vec<Vec<String>>,
    pub has_header: bool,
    /// The x between each column and the next.
    pub dividers: Vec<f32>,
    /// Whether the first row differs from the rest as only a header does.
    pub is_header_distinct: bool,
}

/// Running text, or an item of a list.
pub struct Paragraph {
    pub text: String,
    /// How many lists it is in.
    pub list_depth: usize,
    /// What it would be as a heading, if it is short and even enough to be one.
    pub title: Option<Title>,
}

/// The title of a section.
pub struct Heading {
    pub title: Title,
    pub level: u8,
    pub source: HeadingSource,
}

/// What says that a line is a heading.
#[derive(Clone, Copy, PartialEq)]
pub enum HeadingSource {
    Bookmark,
    Tag,
    Look,
}

/// A few words, and how they look.
#[derive(Default)]
pub struct Title {
    pub plain: String,
    pub text: String,
    pub look: Look,
}

/// What tells the headings of one level from those of another.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Look {
    pub half_points: u16,
    pub is_bold: bool,
    pub is_capitals: bool,
    pub is_upright: bool,
}
