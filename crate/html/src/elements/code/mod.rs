//! Finds code blocks in highlighters' markup, and reads them as a reader would copy them.

mod decoration;
mod diff;
mod lines;

pub use decoration::{is_decoration, is_gutter, labels, title};
pub use lines::{CodeBlock, read};

use super::language;
use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use crate::vocabulary::Hints;
use smartfetch_document::search::has;

/// Classes that always mean a block of code, where a word such as `highlight` only suggests one.
/// After the common names come Pandoc's `sourceCode`, the `verbatim` and `lstlisting` of LaTeX
/// converters, DocBook's `programlisting`, highlight.js's and Mermaid's.
const BLOCK_CLASSES: [&str; 11] = [
    "code",
    "code-block",
    "codeblock",
    "code_block",
    "code-snippet",
    "sourcecode",
    "verbatim",
    "lstlisting",
    "programlisting",
    "hljs",
    "mermaid",
];

/// Text in which fewer of a hundred characters are brackets and operators is taken for prose.
const MIN_SIGN_PERCENT: usize = 3;

/// Whether the element is a block of code, with or without a `<pre>`.
pub fn is_block(page: &Page, id: NodeId) -> bool {
    match page.tree.tag(id) {
        tag if tag.is_preformatted() => true,
        _ if page.has_hint(id, Hints::CODE_EDITOR) => true,
        Tag::Table => is_table_of_lines(page, id),
        _ if page.measures.holds(id, Holds::PRE | Holds::TABLE) => false,
        Tag::Code | Tag::Tt | Tag::Samp => is_set_as_block(page, id),
        Tag::Div | Tag::Other => is_box_of_code(page, id),
        _ => false,
    }
}

/// Whether a table is code with a row for each line, or with one cell of lines beside one of
/// numbers.
fn is_table_of_lines(page: &Page, table: NodeId) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    let leading = || tree.subtree(table).take(64);
    let cells = || leading().filter(|&node| tree.tag(node) == Tag::Td);
    let is_code_cell = |cell| {
        (page.has_hint(cell, Hints::CODE_LINE) && tree.has_class_word(cell, &["code"]))
            || (tree.attr(cell, Attr::Class) == Some("code")
                && tree.subtree(cell).take(8).any(|node| page.has_hint(node, Hints::CODE_LINE)))
    };
    let has_code_cell = || {
        let mut cells = tree.all(table, Tag::Td).take(3);
        !measures.holds(table, Holds::PRE | Holds::TABLE) && cells.any(is_code_cell)
    };
    let is_named = |node| {
        page.has_hint(node, Hints::CODE)
            && !tree.has_class_word(node, &["language", "lang", "listing"])
    };
    let is_in_code = || {
        is_named(table)
            || (is_named(tree.parent(table))
                && measures.words(tree.parent(table)) == measures.words(table))
    };
    if has_code_cell() {
        return true;
    }
    if !is_in_code() || measures.holds(table, Holds::HEADING) || !page.may_scan(table) {
        return false;
    }
    let rows = super::table::rows(page, table);
    let is_numbered = |&row: &NodeId| {
        let mut cells = tree.child_elements(row);
        cells.next().is_some_and(|first| decoration::is_numbers_only(page, first))
            && cells.next().is_some()
    };
    let is_one_cell = |&row: &NodeId| tree.child_elements(row).nth(1).is_none();
    let is_diff = tree.has_class_word(table, &["diff"]);
    let has_header = rows.first().is_some_and(|&row| super::table::is_header_row(page, row));
    let is_one_column = || !measures.holds(table, Holds::PRE) && rows.iter().all(is_one_cell);
    cells().next().is_some()
        && rows.len() > 1
        && (is_diff || !has_header)
        && (2 * rows.iter().filter(|row| is_numbered(row)).count() > rows.len() || is_one_column())
}

/// Whether a style or its place in the page makes this inline `<code>` a block.
fn is_set_as_block(page: &Page, id: NodeId) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    if tree.style(id, "display") == Some("block")
        || tree.has_class_word(id, &["block", "codeblock"]) && !tree.has_class_word(id, &["inline"])
    {
        return true;
    }
    let is_between_blocks = || {
        let mut after = tree.end(id);
        after += usize::from(after < tree.len() && tree.is_blank(after));
        (after >= tree.end(tree.parent(id)) || tree.tag(after).is_block())
            && tree.previous_element(id).is_some_and(|before| tree.tag(before).is_block())
    };
    let owner = measures.owner(id);
    let stands_alone = measures.words(id) == measures.words(owner) || is_between_blocks();
    let has_language = || {
        matches!(tree.tag(owner), Tag::Div | Tag::Section | Tag::Article | Tag::Main | Tag::Figure)
            && language::stated_on(page, id).is_some()
    };
    (stands_alone && has_language())
        || ((stands_alone || keeps_white_space(page, id)) && is_multiline(page, id))
}

/// Whether a `<div>` is a block of code, by its name, its style and its text.
fn is_box_of_code(page: &Page, id: NodeId) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    let is_monospace = || {
        let font = tree.style(id, "font-family").unwrap_or("").to_ascii_lowercase();
        ["mono", "courier", "consolas"].iter().any(|name| font.contains(name))
            || tree.has_class_word(id, &["mono", "monospace"])
    };
    let is_named = page.has_hint(id, Hints::CODE);
    let is_candidate = is_named
        || tree.attr(id, Attr::DataLanguage).is_some()
        || tree.attr(id, Attr::Style).is_some_and(|style| has(style, "white-space"));
    if !is_candidate
        || measures.words(id) == 0
        || measures.holds(id, Holds::HEADING | Holds::FIELD | Holds::IMAGE)
    {
        return false;
    }
    let first_child = tree.children(id).take(2).find(|&child| !tree.is_blank(child));
    let starts_with_line = first_child.is_some_and(|node| page.has_hint(node, Hints::CODE_LINE));
    if starts_with_line || (keeps_white_space(page, id) && is_monospace()) {
        return is_named || is_monospace() || language::stated_on(page, id).is_some();
    }
    let has_language = language::stated_on(page, id).is_some();
    let is_block_class =
        |class: &str| BLOCK_CLASSES.iter().any(|known| known.eq_ignore_ascii_case(class));
    let is_called_block = tree.classes(id).any(is_block_class);
    let is_called_code = is_called_block
        || is_monospace()
        || tree.has_class_word(
            id,
            &["code", "highlight", "syntax", "fragment", "terminal", "console"],
        );
    // A frame around a title and the code leaves the choice to the elements inside it.
    let is_line_part = |node| match tree.tag(node) {
        Tag::Div => {
            tree.parent(node) == id && !page.has_hint(node, decoration::LABEL | Hints::CODE)
        }
        Tag::Button => false,
        Tag::Code => measures.words(node) == measures.words(id),
        tag => !tag.is_block(),
    };
    if !(has_language || is_called_code)
        || !page.may_scan(id)
        || !tree.subtree(id).skip(1).all(is_line_part)
    {
        return false;
    }
    let text = tree.raw_text(id);
    let signs = text.bytes().filter(|byte| b"=(){}[];<>_\\|".contains(byte)).count();
    let letters = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count();
    let has_signs = 100 * signs >= MIN_SIGN_PERCENT * letters;
    if has_language && is_called_code {
        measures.words(id) > 1 || has_signs
    } else if is_multiline(page, id) {
        let is_indented = || keeps_white_space(page, id) || text.trim().contains(":\n ");
        has_signs || is_called_block || (has_language && (is_indented() || !text.contains(". ")))
    } else {
        (has_signs && has_language) || (is_called_block && measures.words(id) > 1)
    }
}

fn is_multiline(page: &Page, id: NodeId) -> bool {
    page.measures.holds(id, Holds::BREAK | Holds::BLOCK)
        || (page.may_scan(id) && page.tree.raw_text(id).trim().contains('\n'))
}

fn keeps_white_space(page: &Page, id: NodeId) -> bool {
    page.tree.style(id, "white-space").is_some_and(|value| value.starts_with("pre"))
        || page.tree.classes(id).any(|class| class.starts_with("whitespace-pre"))
}
