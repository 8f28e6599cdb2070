//! Walks the paragraphs, runs and tables of a Word document.

use super::numbering::Numbering;
use super::styles::{Formatting, Styles, run_style};
use super::symbols::symbol;
use crate::flow::{Flow, Purpose};
use crate::notes::{self, Notes};
use crate::package::{Package, Relationships};
use crate::runs::{Runs, Style};
use crate::table::{Cell, table};
use crate::{drawing, math};
use rustc_hash::FxHashMap;
use smartfetch_xml::Element;

/// Word makes these bookmarks for itself, and no reader would look for them.
const OWN_BOOKMARKS: [&str; 5] = ["_Toc", "_GoBack", "_Hlk", "OLE_LINK", "__RefHeading"];

/// A footnote, endnote or comment, with the relationships of the part that it is in.
pub struct NoteSource<'a> {
    pub element: Element<'a>,
    pub related: &'a Relationships,
}

/// The paragraph that is being read.
#[derive(Default)]
struct Paragraph {
    runs: Runs,
    /// The style of its runs, where they have none of their own.
    style: Style,
    /// The text boxes and charts that are anchored in it, which are written after it.
    attached: String,
    /// The instruction of each field that has begun and not ended.
    fields: Vec<String>,
}

/// What is needed throughout a document.
pub struct Reader<'a> {
    package: &'a Package<'a>,
    /// The relationships of the part that is being read.
    related: &'a Relationships,
    styles: Styles,
    numbering: Numbering,
    /// The notes that have not been cited, by the element that cites them and their id.
    uncited: FxHashMap<(&'a str, i64), NoteSource<'a>>,
    notes: Notes,
    is_in_note: bool,
}

impl<'a> Reader<'a> {
    pub fn new(
        package: &'a Package,
        related: &'a Relationships,
        styles: Styles,
        numbering: Numbering,
    ) -> Self {
        let (uncited, notes, is_in_note) = Default::default();
        Self { package, related, styles, numbering, uncited, notes, is_in_note }
    }

    /// Makes a note known, for an element named `mark` to cite.
    pub fn add_note(&mut self, mark: &'a str, note: NoteSource<'a>) {
        self.uncited.extend(note.element.number("id").map(|id| ((mark, id), note)));
    }

    /// Reads the main text, with its notes.
    pub fn body(&mut self, body: Element<'a>, flow: &mut Flow) {
        self.blocks(body, flow, true);
        flow.block(&self.notes.take());
    }

    /// Reads blocks that stand apart from the main text.
    pub fn html_of(&mut self, holder: Element<'a>, related: &'a Relationships) -> String {
        let (outer, mut flow) = (std::mem::replace(&mut self.related, related), Flow::default());
        self.blocks(holder, &mut flow, false);
        self.related = outer;
        flow.into_html()
    }

    fn blocks(&mut self, holder: Element<'a>, flow: &mut Flow, is_main: bool) {
        let mut paragraph = Paragraph::default();
        for block in holder.children() {
            match block.name() {
                "p" => self.paragraph(block, &mut paragraph, flow, is_main),
                "tbl" => flow.block(&self.table(block)),
                "oMath" | "oMathPara" => flow.block(&math::equation(block)),
                "altChunk" => {
                    self.package.gap(self.related.part(block, "id").unwrap_or("altChunk"))
                }
                "AlternateContent" if let Some(chosen) = drawing::alternative(block) => {
                    self.blocks(chosen, flow, is_main);
                }
                "sdt" | "sdtContent" | "customXml" | "ins" | "moveTo" => {
                    self.blocks(block, flow, is_main);
                }
                _ => {}
            }
        }
        if !paragraph.runs.is_blank() {
            flow.paragraph(Purpose::Body, None, paragraph.runs);
        }
    }

    fn paragraph(
        &mut self,
        element: Element<'a>,
        into: &mut Paragraph,
        flow: &mut Flow,
        is_main: bool,
    ) {
        let properties = element.child("pPr");
        let style = properties.and_then(|own| own.child("pStyle")?.attr("val")).unwrap_or_default();
        let formatting = Formatting::of(element).over(self.styles.get(&style));
        let purpose = formatting.purpose.unwrap_or_default();
        let is_heading = matches!(purpose, Purpose::Heading(_));
        if is_heading && is_main {
            flow.block(&self.notes.take());
        }
        // The looks of a heading or a quotation say nothing more than that it is one.
        into.style = if purpose == Purpose::Body { formatting.run } else { Style::default() };
        self.inlines(element, into, into.style);
        // Where the paragraph's end was deleted, what is left of it joins the next one.
        let mark = properties.and_then(|properties| properties.child("rPr"));
        if mark.is_some_and(|mark| mark.child("del").or(mark.child("moveFrom")).is_some()) {
            return;
        }
        let item =
            formatting.list.and_then(|list| self.numbering.next(list, formatting.level, &style));
        flow.paragraph(purpose, item, std::mem::take(&mut into.runs));
        flow.block(&std::mem::take(&mut into.attached));
    }

    fn inlines(&mut self, holder: Element<'a>, into: &mut Paragraph, style: Style) {
        for inline in holder.children() {
            match inline.name() {
                "r" => self.inlines(inline, into, self.style_of(inline, into.style)),
                "t" => into.runs.text(&inline.text().replace(['\r', '\n'], " "), style),
                "tab" | "ptab" => into.runs.text("\t", style),
                "br" | "cr" => into.runs.text("\n", style),
                "noBreakHyphen" => into.runs.text("-", style),
                "sym" => {
                    let value = |name| inline.attr(name).unwrap_or_default();
                    let code = u32::from_str_radix(&value("char"), 16).unwrap_or(0xfffd);
                    into.runs.text(&symbol(&value("font"), code).to_string(), style);
                }
                "hyperlink" | "fldSimple" => {
                    let anchor = inline.attr("anchor").unwrap_or_default();
                    let target = match inline.attr("instr") {
                        Some(instruction) => field_link(&instruction),
                        None => link(self.related.url(inline, "id").unwrap_or(""), &anchor),
                    };
                    into.runs
                        .link(target.filter(|url| self.package.may_copy(url.len())).as_deref());
                    self.inlines(inline, into, style);
                    into.runs.link(None);
                }
                "fldChar" => field_mark(inline, into),
                "instrText" if let Some(field) = into.fields.last_mut() => *field += &inline.text(),
                "bookmarkStart" => {
                    let name = inline.attr("name").filter(|name| !is_own_bookmark(name));
                    name.inspect(|name| into.runs.anchor(name));
                }
                "footnoteReference" | "endnoteReference" | "commentReference" => {
                    into.runs.object(&self.cite(inline).unwrap_or_default());
                }
                "oMath" | "oMathPara" => into.runs.object(&math::equation(inline)),
                "drawing" | "pict" | "object" => self.drawing(inline, inline, into),
                "AlternateContent" if let Some(chosen) = drawing::alternative(inline) => {
                    self.inlines(chosen, into, style);
                }
                "del" | "moveFrom" | "rt" => {}
                name if name.ends_with("Pr") => {}
                _ => self.inlines(inline, into, style),
            }
        }
    }

    fn style_of(&self, run: Element, inherited: Style) -> Style {
        let properties = run.child("rPr");
        let named = properties.and_then(|own| own.child("rStyle")?.attr("val"));
        let named = named.map(|id| self.styles.get(&id)).unwrap_or_default();
        let mut style =
            properties.map(run_style).unwrap_or_default().over(named.run).over(inherited);
        if self.styles.is_typewritten && named.purpose != Some(Purpose::Code) {
            style.code = None;
        }
        style
    }

    /// Returns the mark for a note. Notes cite no others, which bounds the recursion.
    fn cite(&mut self, mark: Element<'a>) -> Option<String> {
        let key = (mark.name(), mark.number("id").filter(|_| !self.is_in_note)?);
        let NoteSource { element, related } = self.uncited.remove(&key)?;
        self.is_in_note = true;
        let html = self.html_of(element, related);
        self.is_in_note = false;
        Some(match element.name() {
            "comment" => {
                self.notes.cite(&notes::comment(&element.attr("author").unwrap_or_default(), &html))
            }
            _ => self.notes.cite(&html),
        })
    }

    /// Reads the text boxes, charts and pictures in `holder`, which is a part of `whole`.
    fn drawing(&mut self, whole: Element, holder: Element<'a>, into: &mut Paragraph) {
        for part in holder.children() {
            match part.name() {
                "txbxContent" => into.attached += &self.html_of(part, self.related),
                "blip" | "imagedata" => drawing::picture(whole, part, self.related, &mut into.runs),
                "textpath" => into.runs.text(&part.attr("string").unwrap_or_default(), into.style),
                "AlternateContent" if let Some(chosen) = drawing::alternative(part) => {
                    self.drawing(whole, chosen, into);
                }
                _ => match drawing::graphic(self.package, self.related, part) {
                    Some(html) => into.attached += &html,
                    None => self.drawing(whole, part, into),
                },
            }
        }
    }

    fn table(&mut self, element: Element<'a>) -> String {
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        // For each column, the row and the index of the last cell that started in it.
        let mut above: FxHashMap<usize, (usize, usize)> = FxHashMap::default();
        for row in
            members(element, "tr").into_iter().filter(|row| row.at(&["trPr", "del"]).is_none())
        {
            let skipped = row.at(&["trPr", "gridBefore"]).and_then(|skip| skip.number::<u8>("val"));
            let mut column = usize::from(skipped.unwrap_or(0));
            let mut cells =
                Vec::from_iter((column > 0).then(|| Cell::new(Flow::default(), column, 1)));
            for cell in members(row, "tc") {
                let property = |name| cell.at(&["tcPr", name]);
                let goes_on =
                    |name| property(name).is_some_and(|merge| !merge.attr_is("val", &["restart"]));
                let span = property("gridSpan").and_then(|span| span.number::<u8>("val"));
                let columns = usize::from(span.unwrap_or(1));
                let is_empty = cell.find("t").is_none();
                match (above.get(&column), cells.last_mut()) {
                    _ if property("cellDel").is_some() => continue,
                    (Some(&(row, index)), _)
                        if goes_on("vMerge") && is_empty && row < rows.len() =>
                    {
                        rows[row][index].rows += 1;
                    }
                    (_, Some(left)) if goes_on("hMerge") && is_empty => left.columns += columns,
                    _ => {
                        let mut flow = Flow::in_cell();
                        self.blocks(cell, &mut flow, false);
                        above.insert(column, (rows.len(), cells.len()));
                        cells.push(Cell::new(flow, columns, 1));
                    }
                }
                column += columns;
            }
            rows.push(cells);
        }
        table(&rows)
    }
}

/// The rows of a table or the cells of a row, seen through the content controls around them.
fn members<'a>(holder: Element<'a>, name: &str) -> Vec<Element<'a>> {
    let inside = |child: Element<'a>| match child.name() {
        "sdt" | "sdtContent" | "customXml" => members(child, name),
        other => Vec::from_iter((other == name).then_some(child)),
    };
    holder.children().flat_map(inside).collect()
}

/// A field is a start mark, an instruction, a separator, the text that it shows, and an end mark.
fn field_mark(mark: Element, into: &mut Paragraph) {
    let target = into.fields.last().and_then(|instruction| field_link(instruction));
    match mark.attr("fldCharType").as_deref() {
        Some("begin") => into.fields.push(String::new()),
        Some("separate") if target.is_some() => into.runs.link(target.as_deref()),
        Some("end") if into.fields.pop().is_some() && target.is_some() => into.runs.link(None),
        _ => {}
    }
    if let Some(checkbox) = mark.find("checkBox") {
        let state = checkbox.child("checked").or(checkbox.child("default"));
        let is_checked = state.is_some_and(|state| !state.attr_is("val", &["0", "false"]));
        into.runs.text(if is_checked { "☒" } else { "☐" }, Style::default());
    }
}

/// The target of an instruction such as `HYPERLINK "https://example.com" \l "anchor"`.
fn field_link(instruction: &str) -> Option<String> {
    let arguments = instruction.trim().strip_prefix("HYPERLINK")?.trim_start();
    let first = |text: &'_ str| match text.trim_start().strip_prefix('"') {
        Some(quoted) => quoted.split('"').next().unwrap_or("").to_owned(),
        None => text
            .split_whitespace()
            .next()
            .filter(|word| !word.starts_with('\\'))
            .unwrap_or("")
            .into(),
    };
    link(&first(arguments), &first(arguments.split_once("\\l ").map_or("", |(_, anchor)| anchor)))
}

fn link(url: &str, anchor: &str) -> Option<String> {
    match (url, anchor) {
        ("", _) if anchor.is_empty() || is_own_bookmark(anchor) => None,
        (_, "") => Some(url.into()),
        _ => Some(format!("{url}#{anchor}")),
    }
}

fn is_own_bookmark(name: &str) -> bool {
    OWN_BOOKMARKS.iter().any(|start| name.starts_with(start))
}
