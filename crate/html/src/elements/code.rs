//! Finds code blocks in highlighters' markup, and reads them as a reader would copy them.

use crate::Page;
use crate::analyze::measure::Holds;
use crate::analyze::vocabulary::Hints;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;

pub fn is_block(page: &Page, id: NodeId) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    match tree.tag(id) {
        tag if tag.is_preformatted() => true,
        _ if page.has_hint(id, Hints::CODE_EDITOR) => true,
        _ if measures.holds(id, Holds::PRE | Holds::TABLE) => false,
        // Lines as rows, or one cell of lines beside one of numbers.
        Tag::Table => tree.all(id, Tag::Td).take(3).any(|cell| {
            let is_code_cell = page.has_hint(cell, Hints::CODE_LINE)
                && tree.classes(cell).any(|class| class.contains("code"));
            is_code_cell
                || (tree.attr(cell, Attr::Class) == Some("code")
                    && tree.subtree(cell).any(|node| page.has_hint(node, Hints::CODE_LINE)))
        }),
        Tag::Code => {
            let is_multiline = || {
                measures.holds(id, Holds::BREAK | Holds::BLOCK)
                    || tree.raw_text(id).trim().contains('\n')
            };
            let stands_alone = measures.words(id) == measures.words(measures.owner(id));
            (stands_alone || keeps_white_space(page, id)) && is_multiline()
        }
        Tag::Div => {
            keeps_white_space(page, id)
                && tree.attr(id, Attr::Style).is_some_and(|style| style.contains("monospace"))
        }
        _ => false,
    }
}

fn keeps_white_space(page: &Page, id: NodeId) -> bool {
    page.tree.attr(id, Attr::Style).is_some_and(|style| {
        style.contains("white-space:pre") || style.contains("white-space: pre")
    })
}

fn is_numbers_only(page: &Page, id: NodeId) -> bool {
    let is_numeric =
        |c: char| c.is_ascii_digit() || c.is_whitespace() || matches!(c, '.' | ':' | '|');
    page.may_scan(id)
        && page.tree.subtree(id).all(|node| page.tree.text(node).chars().all(is_numeric))
}

/// A column of line numbers beside a code block.
pub fn is_gutter(page: &Page, id: NodeId) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    let is_named = page.has_hint(id, Hints::LINE_NUMBER);
    let is_cell_of_code = tree.tag(id) == Tag::Td && measures.holds(id, Holds::PRE);
    if !is_named && !is_cell_of_code {
        return false;
    }
    let holds_code = |node| tree.tag(node) == Tag::Pre || measures.holds(node, Holds::PRE);
    let is_beside_code = tree.next_element(id).is_some_and(holds_code)
        || (!holds_code(id) && holds_code(tree.parent(id)));
    let counts_up = || {
        let text = tree.raw_text(id);
        let numbers: Vec<u64> =
            text.split_whitespace().filter_map(|number| number.parse().ok()).collect();
        let is_one_line = numbers == [1] && tree.all(id, Tag::Span).next().is_some();
        is_one_line
            || (numbers.len() > 1
                && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1)))
    };
    // Prism puts `line-numbers` on the code itself.
    let is_code_itself = tree.tag(id) == Tag::Pre || (holds_code(id) && tree.tag(id) != Tag::Td);
    is_beside_code && is_numbers_only(page, id) && ((is_named && !is_code_itself) || counts_up())
}

/// Whether an element inside a code block is a line number, button, label or pop-up.
pub fn is_decoration(page: &Page, id: NodeId) -> bool {
    let (tree, hints) = (&page.tree, page.naming.hints(id));
    let tag = tree.tag(id);
    if matches!(tag, Tag::Svg | Tag::Script | Tag::Select | Tag::Textarea)
        || (tag == Tag::Button && !is_token_button(page, id))
    {
        return true;
    }
    let is_unselectable = || {
        tree.attr(id, Attr::Style)
            .is_some_and(|style| style.replace(' ', "").contains("user-select:none"))
    };
    if (hints.contains(Hints::LINE_NUMBER) || is_unselectable())
        && tag != Tag::Code
        && !hints.contains(Hints::CODE_LINE)
    {
        return is_numbers_only(page, id);
    }
    if is_unnamed_line_number(page, id) {
        return true;
    }
    let parent = tree.parent(id);
    let is_beside_code = || {
        let is_code = |node| tree.tag(node) == Tag::Code;
        !tree.subtree(id).any(is_code)
            && tree
                .child_elements(parent)
                .take(4)
                .any(|child| tree.subtree(child).take(4).any(is_code))
    };
    let is_label = hints.intersects(
        Hints::CODE_LABEL
            | Hints::COPY
            | Hints::HEADER
            | Hints::TITLE
            | Hints::NAVIGATION
            | Hints::CONTROL,
    );
    (is_label && tree.tag(parent) == Tag::Pre && is_beside_code())
        || (hints.contains(Hints::COPY)
            && page
                .short_text(id)
                .is_some_and(|text| text.to_ascii_lowercase().starts_with("copy")))
        || (hints.contains(Hints::POPUP) && tree.classes(id).any(|class| class.contains("popup")))
}

/// A number in a box of its own, beside a box with the rest of the line.
fn is_unnamed_line_number(page: &Page, id: NodeId) -> bool {
    let (tree, line) = (&page.tree, page.tree.parent(id));
    id == line + 1
        && tree.tag(line) == Tag::Div
        && tree.end(id) == id + 2
        && tree.text(id + 1).parse::<u32>().is_ok()
        && tree.children(line).take(3).count() == 2
        && tree.tag(id + 2) == Tag::Div
}

/// Some sites make each identifier a button that opens its type.
fn is_token_button(page: &Page, id: NodeId) -> bool {
    !page.has_hint(id, Hints::COPY)
        && page.tree.lineage(id).take(3).any(|node| page.has_hint(node, Hints::CODE_LINE))
        && !page.text_of(id).to_ascii_lowercase().starts_with("copy")
}

/// The code's text, with no blank lines at either end.
pub fn text(page: &Page, id: NodeId) -> String {
    let mut reader = Reader { page, text: String::new(), ended_by_markup: false };
    reader.children(id);
    let mut text = reader.text;
    text.truncate(text.trim_end().len());
    let first_line =
        text[..text.len() - text.trim_start().len()].rfind('\n').map_or(0, |blank| blank + 1);
    text.drain(..first_line);
    text
}

struct Reader<'a> {
    page: &'a Page,
    text: String,
    /// The last line ended because its element did, so a newline right after is the same break.
    ended_by_markup: bool,
}

impl Reader<'_> {
    fn children(&mut self, parent: NodeId) {
        let tree = &self.page.tree;
        let holds_no_text = matches!(tree.tag(parent), Tag::Table | Tag::Tbody | Tag::Tr)
            || tree.tag(parent).is_list();
        for id in tree.children(parent).filter(|&id| self.page.role(id) != crate::Role::Hidden) {
            match tree.tag(id) {
                Tag::Text if holds_no_text && tree.text(id).trim().is_empty() => {}
                Tag::Text => self.push(tree.text(id)),
                Tag::Br => self.push("\n"),
                Tag::Tr => self.line(id, true),
                Tag::Td | Tag::Th => self.children(id),
                tag if tag.is_block() => self.line(
                    id,
                    !self.is_in_line(id)
                        && (self.is_line(id)
                            || !self.page.measures.holds(id, Holds::BLOCK)
                                && tree.attr(id, Attr::Class).is_none()),
                ),
                _ if self.is_line(id) && self.is_followed_by_line(id) => self.line(id, true),
                _ => self.children(id),
            }
        }
    }

    fn is_line(&self, id: NodeId) -> bool {
        self.page.has_hint(id, Hints::CODE_LINE) || self.page.tree.tag(id) == Tag::Pre
    }

    fn is_in_line(&self, id: NodeId) -> bool {
        let tree = &self.page.tree;
        tree.lineage(id).skip(1).take(2).any(|node| self.page.has_hint(node, Hints::CODE_LINE))
    }

    /// With no newline between two line spans, a style sheet makes the break.
    fn is_followed_by_line(&self, id: NodeId) -> bool {
        let (tree, next) = (&self.page.tree, self.page.tree.end(id));
        next < tree.end(tree.parent(id)) && self.page.has_hint(next, Hints::CODE_LINE)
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
