//! What stands in or beside a code block and is not code: numbers, labels, buttons and pop-ups.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::elements::language;
use crate::measure::Holds;
use crate::vocabulary::Hints;
use smartfetch_document::text::single_line;

/// The hints of an element that may be a code block's title or toolbar.
pub const LABEL: Hints = Hints::CODE_LABEL
    .union(Hints::COPY)
    .union(Hints::HEADER)
    .union(Hints::TITLE)
    .union(Hints::NAVIGATION)
    .union(Hints::CONTROL)
    .union(Hints::CAPTION);

/// The first words of the controls in a code block's toolbar.
const ACTIONS: [&str; 10] =
    ["copy", "copied", "try", "run", "edit", "open", "play", "download", "share", "view"];

const MAX_TOOLBAR_WORDS: u32 = 16;
const MAX_UNNAMED_LABEL_WORDS: u32 = 4;

/// How deep in its `<pre>` the code is looked for, and among how many children of each wrapper.
const MAX_WRAPPERS: usize = 6;
const MAX_PARTS: usize = 8;

pub fn is_numbers_only(page: &Page, id: NodeId) -> bool {
    let is_numeric =
        |c: char| c.is_ascii_digit() || c.is_whitespace() || matches!(c, '.' | ':' | '|');
    let mut texts = page.tree.subtree(id).map(|node| page.tree.text(node));
    page.may_scan(id) && texts.all(|text| text.chars().all(is_numeric))
}

/// Whether the element is a column of line numbers beside a code block.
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
        let pieces = tree.subtree(id).flat_map(|node| tree.text(node).split_whitespace());
        let numbers: Vec<u64> = pieces.filter_map(|number| number.parse().ok()).collect();
        let is_one_line = numbers == [1] && tree.all(id, Tag::Span).next().is_some();
        is_one_line
            || (numbers.len() > 1
                && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1)))
    };
    // Prism puts `line-numbers` on the code itself.
    let is_code_itself = tree.tag(id) == Tag::Pre || (holds_code(id) && tree.tag(id) != Tag::Td);
    is_beside_code && is_numbers_only(page, id) && ((is_named && !is_code_itself) || counts_up())
}

/// Whether an element inside a code block is a line number, button or pop-up.
#[inline(never)]
pub fn is_decoration(page: &Page, id: NodeId) -> bool {
    let (tree, hints) = (&page.tree, page.naming.hints(id));
    match tree.tag(id) {
        Tag::Svg | Tag::Script | Tag::Select | Tag::Textarea => return true,
        Tag::Button => return !is_token_button(page, id),
        Tag::Td | Tag::Th if tree.next_element(id).is_some() && is_numbers_only(page, id) => {
            // The empty side of a diff is as good as a gutter, and its mark is read all the same.
            return !page.has_hint(id, Hints::CODE_LINE);
        }
        Tag::Code => return false,
        _ => {}
    }
    let is_unselectable = || tree.style(id, "user-select") == Some("none");
    if (hints.contains(Hints::LINE_NUMBER) || is_unselectable())
        && !hints.contains(Hints::CODE_LINE)
    {
        return is_numbers_only(page, id);
    }
    let is_popup = || {
        (tree.tag(id).is_block() && !hints.contains(Hints::CODE_LINE) && !holds_code(page, id))
            || tree.attr_is(id, Attr::AriaRole, "tooltip")
            || tree.classes(id).any(|class| class.contains("popup"))
    };
    is_unnamed_line_number(page, id)
        || (hints.contains(Hints::COPY) && says_copy(page, id))
        || (hints.contains(Hints::POPUP) && is_popup())
        // Twoslash repeats an error in this element, to make room for it.
        || tree.attr(id, Attr::Class) == Some("error-behind")
}

fn says_copy(page: &Page, id: NodeId) -> bool {
    let text = page.short_text(id).unwrap_or_default().to_ascii_lowercase();
    text.starts_with("copy") || text.starts_with("copied")
}

/// Whether the element is a line number that no class marks: a number in an element of its own,
/// before the rest of its line.
fn is_unnamed_line_number(page: &Page, id: NodeId) -> bool {
    let (tree, line) = (&page.tree, page.tree.parent(id));
    let is_number =
        |node| tree.end(node) == node + 2 && tree.text(node + 1).trim().parse::<u32>().is_ok();
    if id != line + 1 || !is_number(id) || id + 2 >= tree.end(line) {
        return false;
    }
    let is_in_own_column = tree.tag(line) == Tag::Div
        && tree.children(line).take(3).count() == 2
        && tree.tag(id + 2) == Tag::Div;
    // Or the neighbouring line starts with the neighbouring number, in the same kind of box.
    let number = |node: NodeId| tree.text(node + 1).trim().parse::<u32>().unwrap_or(0);
    let continues = |other: NodeId| {
        other + 2 < tree.end(other)
            && is_number(other + 1)
            && number(other + 1).abs_diff(number(id)) == 1
            && tree.attr(other + 1, Attr::Class) == tree.attr(id, Attr::Class)
    };
    // Pygments calls a number `mi` or `m`, Pandoc `dv`, and Prism a `token`.
    let is_token = tree.has_class_word(id, &["mi", "m", "number", "literal", "dv", "token"])
        || tree.style(id, "color").is_some() && tree.attr(id, Attr::Class).is_none();
    let neighbours =
        || [tree.previous_element(line), tree.next_element(line)].into_iter().flatten();
    is_in_own_column || (!is_token && tree.tag(line) != Tag::Code && neighbours().any(continues))
}

/// Whether a button is part of the code. Some sites make each identifier a button that opens its
/// type.
fn is_token_button(page: &Page, id: NodeId) -> bool {
    !page.has_hint(id, Hints::COPY)
        && page.tree.lineage(id).take(3).any(|node| page.has_hint(node, Hints::CODE_LINE))
        && !says_copy(page, id)
}

fn holds_code(page: &Page, id: NodeId) -> bool {
    let is_code = |node| {
        page.tree.tag(node) == Tag::Code
            || page.has_hint(node, Hints::CODE_LINE | Hints::CODE_EDITOR)
    };
    page.tree.subtree(id).take(16).any(is_code)
}

/// Finds the labels and toolbars inside a code block, which stand beside the wrappers that lead to
/// its code.
pub fn labels(page: &Page, block: NodeId) -> Vec<NodeId> {
    let (tree, measures) = (&page.tree, &page.measures);
    let (mut labels, mut wrapper) = (Vec::new(), block);
    for _ in 0..MAX_WRAPPERS {
        let children = || tree.children(wrapper).filter(|&child| !tree.is_blank(child));
        let parts: Vec<NodeId> = children().take(MAX_PARTS + 1).collect();
        let is_body = |&&part: &&NodeId| {
            holds_code(page, part)
                && !(page.has_hint(part, LABEL)
                    && parts.last() != Some(&part)
                    && measures.words(part) < 4)
        };
        let body = parts.iter().filter(is_body).max_by_key(|&&part| measures.words(part)).copied();
        // Where there is text beside the code, as in a terminal session, all may be code.
        let is_framed = parts.len() <= MAX_PARTS
            && tree.tag(wrapper) != Tag::Code
            && parts.iter().all(|&part| tree.tag(part) != Tag::Text);
        let ends = parts.iter().take(2).copied().chain(children().last());
        for part in if is_framed { parts.clone() } else { ends.collect() } {
            let is_label = Some(part) != body
                && tree.tag(part) != Tag::Text
                && (1..=MAX_TOOLBAR_WORDS).contains(&measures.words(part))
                && measures.words(part) < measures.words(wrapper)
                && !page.has_hint(part, Hints::CODE_LINE)
                && (is_plain_label(page, part)
                    || (is_framed && body.is_some_and(|body| is_beside(page, part, body))));
            if is_label && !labels.contains(&part) {
                labels.push(part);
            }
        }
        match body {
            Some(body) if !page.has_hint(body, Hints::CODE_LINE) => wrapper = body,
            _ => break,
        }
    }
    labels
}

/// Returns what the labels say besides their controls: a file's name or a caption, or else a
/// language.
pub fn title(page: &Page, labels: &[NodeId]) -> Option<String> {
    let tree = &page.tree;
    let is_in_button = |id| tree.lineage(id).take(4).any(|node| tree.tag(node) == Tag::Button);
    let is_action = |text: &str| {
        let first = text.split(' ').next().unwrap_or("").trim_end_matches('!');
        ACTIONS.iter().any(|action| action.eq_ignore_ascii_case(first))
    };
    let nodes =
        labels.iter().filter(|&&label| page.may_scan(label)).flat_map(|&label| tree.subtree(label));
    let texts = nodes.filter(|&id| !is_in_button(id)).map(|id| tree.text(id).trim());
    let (languages, words): (Vec<&str>, Vec<&str>) = texts
        .filter(|text| text.contains(char::is_alphabetic) && !is_action(text))
        .partition(|text| language::is_known(text));
    if words.is_empty() {
        return languages.first().map(|&name| name.to_owned());
    }
    Some(single_line(&words.join(" ")))
}

/// Whether the element is a label by a name or a button that no highlighter's token would have.
fn is_plain_label(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let is_named = tree.has_class_word(id, &["lang", "language", "label", "badge"]);
    if tree.tag(id).is_block() && page.has_hint(id, LABEL) {
        return !tree.has_class_word(id, &["diff", "hunk"]);
    }
    (tree.tag(id).is_block() && page.measures.holds(id, Holds::BUTTON) && !holds_code(page, id))
        || (is_named && tree.tag(id) != Tag::Code && names_language(page, id))
}

/// Whether an element that stands beside the code's own wrapper `body` is a label or a toolbar.
fn is_beside(page: &Page, id: NodeId, body: NodeId) -> bool {
    let tree = &page.tree;
    let is_only_body = tree.tag(body) == Tag::Code || !page.has_hint(body, Hints::CODE_LINE);
    let is_heading_box = tree.tag(id).is_block()
        && id < body
        && page.measures.words(id) <= MAX_UNNAMED_LABEL_WORDS
        && !tree.has_class_word(id, &["prompt", "comment", "output"]);
    let is_unselectable =
        tree.has_class(id, "select-none") || tree.style(id, "user-select") == Some("none");
    let most_words = if id > body { MAX_UNNAMED_LABEL_WORDS } else { 2 };
    let is_action = tree.tag(id) == Tag::A && page.measures.words(id) <= most_words;
    let is_control = is_action || page.measures.holds(id, Holds::BUTTON);
    !holds_code(page, id)
        && (page.has_hint(id, LABEL)
            || names_language(page, id)
            || (is_only_body && (is_heading_box || is_control || is_unselectable)))
}

fn names_language(page: &Page, id: NodeId) -> bool {
    page.short_text(id).is_some_and(|text| language::is_known(&text))
}
