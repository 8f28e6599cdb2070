//! Walks OpenDocument's paragraphs, lists, frames and tables, which all its kinds of file share.

use super::styles::{Counts, OUTLINE, Styles};
use crate::flow::{Flow, Item, LIST_LEVELS, Purpose};
use crate::notes::{self, Notes};
use crate::package::{Package, resolve};
use crate::runs::{Runs, Style};
use crate::table::{Cell, table};
use rustc_hash::FxHashMap;
use smartfetch_xml::{Content, Element};
use std::borrow::Cow;

/// A longer series of spaces is cut to this.
const MAX_SPACES: usize = 256;

/// What a repeated cell of a table in a text is charged beside its content.
const CELL_BYTES: usize = 128;

/// What is needed throughout a document.
pub struct Reader<'a> {
    pub package: &'a Package<'a>,
    pub styles: Styles<'a>,
    pub notes: Notes,
    is_typewritten: bool,
    /// How far each list has counted. A list that continues another has the same index.
    counts: Vec<Counts>,
    /// That index by a list's id, and for the last list of each style by the style's name.
    by_id: FxHashMap<Cow<'a, str>, usize>,
    by_style: FxHashMap<Cow<'a, str>, usize>,
    heading_counts: Counts,
    /// How many notes, frames and cells the reader is inside.
    nesting: usize,
}

/// The list that an item is in.
#[derive(Clone)]
struct List<'a> {
    style: Cow<'a, str>,
    counts: usize,
    level: usize,
}

/// The paragraph that is being read.
#[derive(Default)]
pub struct Paragraph {
    pub runs: Runs,
    /// The text boxes and charts that are anchored in it, which are written after it.
    pub attached: String,
}

impl<'a> Reader<'a> {
    pub fn new(package: &'a Package, styles: Styles<'a>) -> Self {
        let (notes, counts, by_id, by_style, heading_counts, nesting) = Default::default();
        let is_typewritten = styles.is_typewritten();
        Self {
            package,
            styles,
            notes,
            is_typewritten,
            counts,
            by_id,
            by_style,
            heading_counts,
            nesting,
        }
    }

    /// Reads the blocks in an element.
    pub fn blocks(&mut self, holder: Element<'a>, flow: &mut Flow) {
        holder.children().for_each(|block| self.block(block, flow));
    }

    /// Reads a block, or an element that holds blocks.
    pub fn block(&mut self, block: Element<'a>, flow: &mut Flow) {
        match block.name() {
            "p" | "h" => self.paragraph(block, None, flow),
            "list" => self.list(block, None, flow),
            "table" => flow.block(&self.table(block)),
            "frame" | "annotation" => {
                let mut paragraph = Paragraph::default();
                self.inline(block, Style::default(), &mut paragraph);
                flow.paragraph(Purpose::Body, None, paragraph.runs);
                flow.block(&paragraph.attached);
            }
            // Deleted text is kept only here, so without it the changes are shown as accepted.
            "tracked-changes" => {}
            name if name.ends_with("-source") => {}
            _ => self.blocks(block, flow),
        }
    }

    fn nested(&mut self, holder: Element<'a>, mut flow: Flow) -> Flow {
        self.nesting += 1;
        self.blocks(holder, &mut flow);
        self.nesting -= 1;
        flow
    }

    fn paragraph(&mut self, element: Element<'a>, mut item: Option<Item>, flow: &mut Flow) {
        let formatting = self.styles.of(element, "paragraph");
        let mut purpose = formatting.purpose.unwrap_or_default();
        if element.name() == "h" {
            let level = element.number("outline-level").unwrap_or(1).clamp(1, LIST_LEVELS);
            purpose = Purpose::Heading(level as u8);
            if item.is_none() && !element.attr_is("is-list-header", &["true"]) {
                let (counts, restart) = (&mut self.heading_counts, element.number("start-value"));
                let label = self.styles.next_label(OUTLINE, level - 1, counts, restart);
                item = Some(Item { level, label });
            }
        }
        if matches!(purpose, Purpose::Heading(_)) && self.nesting == 0 {
            flow.block(&self.notes.take());
        }
        // The looks of a heading or a quotation say nothing more than that it is one.
        let style = if purpose == Purpose::Body { formatting.run } else { Style::default() };
        let mut paragraph = Paragraph::default();
        self.inlines(element, style, &mut paragraph);
        flow.paragraph(purpose, item, paragraph.runs);
        flow.block(&paragraph.attached);
    }

    fn list(&mut self, element: Element<'a>, outer: Option<&List<'a>>, flow: &mut Flow) {
        let style = element.attr("style-name").or(outer.map(|outer| outer.style.clone()));
        let style = style.unwrap_or_default();
        let named = element.attr("continue-list").and_then(|id| self.by_id.get(&id));
        let last =
            self.by_style.get(&style).filter(|_| element.attr_is("continue-numbering", &["true"]));
        let counts =
            outer.map(|outer| outer.counts).or(named.or(last).copied()).unwrap_or_else(|| {
                self.counts.push(Counts::default());
                self.counts.len() - 1
            });
        self.by_id.extend(element.attr("id").map(|id| (id, counts)));
        self.by_style.insert(style.clone(), counts);
        let level = outer.map_or(0, |outer| (outer.level + 1).min(LIST_LEVELS - 1));
        let list = List { style, counts, level };
        element.children().for_each(|item| self.list_item(item, &list, flow));
    }

    fn list_item(&mut self, item: Element<'a>, list: &List<'a>, flow: &mut Flow) {
        let is_marked =
            item.name() == "list-item" && !self.styles.is_unmarked(&list.style, list.level);
        let mut needs_marker = is_marked;
        for block in item.children() {
            let is_plain = || self.styles.of(block, "paragraph").purpose.is_none();
            match block.name() {
                "list" => self.list(block, Some(list), flow),
                "p" | "h" if std::mem::take(&mut needs_marker) => {
                    let (counts, restart) =
                        (&mut self.counts[list.counts], item.number("start-value"));
                    let label = self.styles.next_label(&list.style, list.level, counts, restart);
                    self.paragraph(block, Some(Item { level: list.level, label }), flow);
                }
                "p" if is_marked && is_plain() => {
                    let mut paragraph = Paragraph::default();
                    self.inlines(block, self.styles.of(block, "paragraph").run, &mut paragraph);
                    flow.continuation(list.level, paragraph.runs);
                    flow.block(&paragraph.attached);
                }
                _ => self.block(block, flow),
            }
        }
    }

    /// Reads the text and the inline elements in an element.
    pub fn inlines(&mut self, holder: Element<'a>, mut style: Style, into: &mut Paragraph) {
        style.code = style.code.filter(|_| !self.is_typewritten);
        for content in holder.contents() {
            match content {
                Content::Text(text) => {
                    into.runs.text(&text.replace(['\r', '\n', '\t'], " "), style)
                }
                Content::Element(inline) => self.inline(inline, style, into),
            }
        }
    }

    fn inline(&mut self, inline: Element<'a>, style: Style, into: &mut Paragraph) {
        match inline.name() {
            "s" => {
                into.runs.text(&" ".repeat(inline.number("c").unwrap_or(1).min(MAX_SPACES)), style)
            }
            "tab" => into.runs.text("\t", style),
            "line-break" => into.runs.text("\n", style),
            "span" => self.inlines(inline, self.styles.of(inline, "text").run.over(style), into),
            "a" => {
                // The links of a table of contents lead to marks that only the editor knows.
                let target = inline.attr("href").filter(|target| !target.starts_with("#_"));
                into.runs.link(target.as_deref());
                self.inlines(inline, style, into);
                into.runs.link(None);
            }
            "bookmark" | "bookmark-start" => {
                let name = inline.attr("name").filter(|name| !name.starts_with('_'));
                name.inspect(|name| into.runs.anchor(name));
            }
            "note" => {
                let html = self.nested(inline, Flow::default()).into_html();
                into.runs.object(&self.notes.cite(&html));
            }
            "annotation" => {
                let html = self.nested(inline, Flow::default()).into_html();
                let author = inline.child("creator").map(Element::text).unwrap_or_default();
                into.runs.object(&self.notes.cite(&notes::comment(&author, &html)));
            }
            "frame" => self.frame(inline, into),
            "ruby-text" | "number" => {}
            _ if inline.prefix() == "draw" => {
                into.attached += &self.nested(inline, Flow::default()).into_html();
            }
            _ => self.inlines(inline, style, into),
        }
    }

    /// A frame holds several forms of one thing, the best first.
    fn frame(&mut self, frame: Element<'a>, into: &mut Paragraph) {
        if frame.child("text-box").or(frame.child("table")).is_some() {
            into.attached += &self.nested(frame, Flow::default()).into_html();
        } else if frame.child("object").and_then(|object| self.object(object, into)).is_none()
            && frame.child("image").is_some()
        {
            let description = frame.child("desc").or(frame.child("title")).map(Element::text);
            into.runs.image(&description.unwrap_or_default());
        }
    }

    /// Reads an embedded formula, or the values of an embedded chart or spreadsheet.
    fn object(&mut self, object: Element, into: &mut Paragraph) -> Option<()> {
        let path = object.attr("href").map(|folder| resolve("", &format!("{folder}/content.xml")));
        let xml = path.and_then(|path| self.package.optional(&path));
        let root = xml.as_ref().map_or(object.child("math"), |xml| xml.root())?;
        if root.name() == "math" {
            into.runs.object(&format!("<math>{}</math>", root.inner_source()));
            return Some(());
        }
        // An object's own objects are not opened, since they could lead back to it.
        let body = root.child("body").filter(|body| body.find("object").is_none())?;
        let mut reader = Reader::new(self.package, Styles::default());
        into.attached += if body.child("chart").is_some() { "<p>Chart:</p>" } else { "" };
        into.attached += &reader.nested(body, Flow::default()).into_html();
        Some(())
    }

    fn table(&mut self, element: Element<'a>) -> String {
        let mut rows = Vec::new();
        for row in rows_of(element) {
            let mut cells = Vec::new();
            for cell in row.all("table-cell") {
                let count = |name| cell.number(name).unwrap_or(1usize);
                let content = self.nested(cell, Flow::in_cell());
                let read = Cell::new(
                    content,
                    count("number-columns-spanned"),
                    count("number-rows-spanned"),
                );
                cells.extend(self.repeated(read, count("number-columns-repeated"), cell));
            }
            rows.extend(self.repeated(cells, row.number("number-rows-repeated").unwrap_or(1), row));
        }
        table(&rows)
    }

    /// The copies of a cell or a row, as far as there is room. An empty one is given a few times.
    fn repeated<T: Clone>(&self, read: T, count: usize, source: Element) -> Vec<T> {
        let count = if source.find("p").is_none() { count.min(64) } else { count };
        let cost = CELL_BYTES + 64 * source.inner_source().len();
        let copies = (1..count).take_while(|_| self.package.may_copy(cost)).count();
        vec![read; 1 + copies]
    }
}

/// The rows of a table, seen through the groups that they may be in.
pub fn rows_of(holder: Element) -> Vec<Element> {
    let is_group = |child: Element<'_>| {
        matches!(child.name(), "table-header-rows" | "table-rows" | "table-row-group")
    };
    let mut rows = Vec::new();
    for child in holder.children() {
        if child.name() == "table-row" {
            rows.push(child);
        } else if is_group(child) {
            rows.extend(rows_of(child));
        }
    }
    rows
}
