//! Reads a code block's text, with the line breaks that its markup makes.

use super::diff::{self, Change, Sign};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::elements::language;
use crate::measure::Holds;
use crate::vocabulary::Hints;
use crate::{Page, Role};

/// A code block as it is written.
pub struct CodeBlock {
    /// The code, without blank lines at either end.
    pub text: String,
    pub language: Option<String>,
}

pub fn read(page: &Page, id: NodeId) -> CodeBlock {
    let tag = page.tree.tag(id);
    let is_preformatted = tag.is_preformatted() || super::keeps_white_space(page, id);
    let mut lines = CodeLines {
        page,
        text: String::new(),
        ended_by_markup: false,
        breaks_at_tags: !is_preformatted && page.measures.holds(id, Holds::BREAK),
        changes: Vec::new(),
    };
    lines.children(id);
    let CodeLines { text, changes, .. } = lines;
    let signed = diff::with_signs(&text, changes);
    let language =
        if signed.is_some() { Some("diff".into()) } else { language::of_block(page, id) };
    // Outside `<pre>`, the source's own indentation is around each line.
    let is_indented = signed.is_none()
        && !is_preformatted
        && !page.measures.holds(id, Holds::BLOCK)
        && text.starts_with('\n');
    let mut text = signed.unwrap_or(text);
    text.truncate(text.trim_end().len());
    let first_line =
        text[..text.len() - text.trim_start().len()].rfind('\n').map_or(0, |blank| blank + 1);
    text.drain(..first_line);
    CodeBlock { text: if is_indented { dedented(&text) } else { text }, language }
}

fn dedented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    text.lines().map(|line| &line[common.min(indent(line))..]).collect::<Vec<_>>().join("\n")
}

struct CodeLines<'a> {
    page: &'a Page,
    text: String,
    /// Whether the last line ended because its element did. A newline right after is then the
    /// same break.
    ended_by_markup: bool,
    /// Whether white space collapses in this block. A newline beside a `<br>` is then the same
    /// break.
    breaks_at_tags: bool,
    changes: Vec<Change>,
}

impl CodeLines<'_> {
    fn children(&mut self, parent: NodeId) {
        let (page, tree) = (self.page, &self.page.tree);
        let tag = tree.tag(parent);
        let holds_no_text = matches!(tag, Tag::Table | Tag::Tbody | Tag::Tr) || tag.is_list();
        for id in tree.children(parent) {
            if tree.tag(id) != Tag::Text {
                self.element(id);
                continue;
            }
            let lays_out_cell = || {
                tag.is_cell()
                    && tree.text(id).contains('\n')
                    && (id == parent + 1 || id + 1 == tree.end(parent))
            };
            if page.role(id) != Role::Hidden
                && !((holds_no_text || lays_out_cell()) && tree.is_blank(id))
            {
                self.push(tree.text(id));
            }
        }
    }

    fn element(&mut self, id: NodeId) {
        let (page, tree) = (self.page, &self.page.tree);
        // A cell of the gutter may hold the sign.
        let reach = if page.role(id) == Role::Hidden && tree.tag(id).is_cell() { 4 } else { 1 };
        let sign = tree.subtree(id).take(reach).find_map(|node| diff::sign(page, node));
        if sign.is_some()
            && tree.tag(id).is_block()
            && !tree.tag(id).is_cell()
            && !self.is_in_line(id)
        {
            self.end_line();
        }
        let start = self.text.len();
        match tree.tag(id) {
            _ if page.role(id) == Role::Hidden => {}
            Tag::Br if self.breaks_at_tags => {
                if self.ended_by_markup || !self.text.ends_with('\n') {
                    self.text.push('\n');
                }
                self.ended_by_markup = true;
            }
            Tag::Br => self.push("\n"),
            Tag::Tr => return self.row(id, sign),
            Tag::Td | Tag::Th => self.children(id),
            _ if self.is_message(id) => self.message(id),
            tag if tag.is_block() => {
                let is_bare =
                    !page.measures.holds(id, Holds::BLOCK) && tree.attr(id, Attr::Class).is_none();
                self.line(id, !self.is_in_line(id) && (self.is_line(id) || is_bare));
            }
            _ if self.is_line(id) && self.is_followed_by_line(id) => self.line(id, true),
            _ => self.children(id),
        }
        self.note_change(start, sign);
    }

    fn note_change(&mut self, start: usize, sign: Option<Sign>) {
        if let Some(sign) = sign {
            self.changes.push(Change { range: start..self.text.len(), sign });
        }
    }

    /// Reads a table's row as a line. A diff in two columns has the old and the new line in one
    /// row, or the same line twice.
    fn row(&mut self, row: NodeId, sign: Option<Sign>) {
        let (page, tree) = (self.page, &self.page.tree);
        self.end_line();
        let start = self.text.len();
        let is_code =
            |&cell: &NodeId| page.role(cell) != Role::Hidden && page.measures.words(cell) > 0;
        let is_signed =
            |cell| tree.subtree(cell).take(4).any(|node| diff::sign(page, node).is_some());
        let is_shown = |&cell: &NodeId| page.role(cell) != Role::Hidden;
        let cells: Vec<NodeId> = tree.child_elements(row).collect();
        let (left, right) = cells.split_at(cells.len() / 2);
        let sides = [left, right].map(|side| side.last().copied().filter(is_shown));
        let (is_changed, is_twice) = match sides {
            [Some(old), Some(new)] if cells.len() >= 4 && cells.len().is_multiple_of(2) => (
                is_signed(old) && is_signed(new) && (is_code(&old) || tree.end(old) > old + 1),
                !page.measures.holds(row, Holds::TABLE) && tree.raw_text(old) == tree.raw_text(new),
            ),
            _ => (false, false),
        };
        self.ended_by_markup = false;
        if is_changed || !is_twice {
            left.iter().for_each(|&cell| self.element(cell));
        }
        if is_changed {
            self.end_line();
        }
        right.iter().for_each(|&cell| self.element(cell));
        self.finish_line(start, true);
        self.note_change(start, sign);
    }

    fn is_line(&self, id: NodeId) -> bool {
        self.page.has_hint(id, Hints::CODE_LINE) || self.page.tree.tag(id) == Tag::Pre
    }

    /// Whether the element lies inside a line's element or fills a cell, and so starts no line of
    /// its own.
    fn is_in_line(&self, id: NodeId) -> bool {
        let tree = &self.page.tree;
        tree.lineage(id).skip(1).take(2).any(|node| self.page.has_hint(node, Hints::CODE_LINE))
            || (tree.tag(tree.parent(id)).is_cell()
                && tree.end(id) + 1 >= tree.end(tree.parent(id))
                && id <= tree.parent(id) + 2)
    }

    /// Whether the next line's span follows with no newline between them, so that a style sheet
    /// makes the break.
    fn is_followed_by_line(&self, id: NodeId) -> bool {
        let (tree, next) = (&self.page.tree, self.page.tree.end(id));
        next < tree.end(tree.parent(id)) && self.page.has_hint(next, Hints::CODE_LINE)
    }

    /// Whether the element is a compiler's error, which Twoslash shows under the line that has it.
    fn is_message(&self, id: NodeId) -> bool {
        let tree = &self.page.tree;
        let class = |node| tree.attr(node, Attr::Class).unwrap_or("");
        (class(id) == "error"
            && tree.next_element(id).is_some_and(|node| class(node) == "error-behind"))
            || class(id).starts_with("twoslash-meta-line twoslash-error-line")
    }

    fn message(&mut self, id: NodeId) {
        let tree = &self.page.tree;
        self.end_line();
        let start = self.text.len();
        self.text += "//";
        for word in tree.subtree(id).flat_map(|node| tree.text(node).split_whitespace()) {
            self.text.extend([" ", word]);
        }
        self.finish_line(start, false);
    }

    fn line(&mut self, id: NodeId, counts_when_empty: bool) {
        if self.page.tree.tag(id).is_block()
            && (counts_when_empty || self.page.measures.words(id) > 0)
            && !self.is_in_line(id)
        {
            self.end_line();
        }
        let start = self.text.len();
        self.ended_by_markup = false;
        self.children(id);
        self.finish_line(start, counts_when_empty);
    }

    fn finish_line(&mut self, start: usize, counts_when_empty: bool) {
        if self.text.len() > start {
            self.end_line();
        } else if counts_when_empty {
            self.text.push('\n');
            self.ended_by_markup = true;
        }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
            self.ended_by_markup = true;
        }
    }

    fn push(&mut self, mut piece: &str) {
        if std::mem::take(&mut self.ended_by_markup) {
            piece = piece.strip_prefix('\n').unwrap_or(piece);
            self.ended_by_markup = self.breaks_at_tags && piece.is_empty();
        }
        if piece.is_ascii() && !piece.contains('\r') {
            return self.text.push_str(piece);
        }
        // Editors indent with no-break spaces and fill empty lines with a zero-width one, and
        // neither compiles.
        let copied = piece.chars().filter(|&c| c != '\r' && piece != "\u{200b}");
        self.text.extend(copied.map(|c| if c == '\u{a0}' { ' ' } else { c }));
    }
}
