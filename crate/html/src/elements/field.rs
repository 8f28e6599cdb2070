//! Describes a form's fields as text: their kinds, names, values and options.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use smartfetch_document::text::collapse_whitespace;

/// Parts of the names and ids of fields whose value is a secret. A switch that shows a password
/// makes its field one of plain text, so the type does not tell.
const SECRET_NAMES: [&str; 4] = ["password", "passwd", "passphrase", "pwd"];

/// The text that stands for an `<input>` or a `<select>`, or `None` for one that shows nothing.
pub fn describe(page: &Page, id: NodeId) -> Option<String> {
    let tree = &page.tree;
    let stated =
        |name| tree.attr(id, name).map(collapse_whitespace).filter(|text| !text.is_empty());
    let name = stated(Attr::AriaLabel).or_else(|| stated(Attr::Placeholder));
    let kind = match tree.tag(id) {
        Tag::Select => "select".to_owned(),
        Tag::Input => stated(Attr::Type).map_or("text".into(), |kind| kind.to_ascii_lowercase()),
        _ => return None,
    };
    let is_checked = tree.attr(id, Attr::Checked).is_some();
    let value = match kind.as_str() {
        "hidden" => return None,
        "submit" | "button" | "reset" | "image" => return stated(Attr::Value).or(name),
        "checkbox" | "radio" => {
            let state = if is_checked { "[x]" } else { "[ ]" };
            return match name {
                Some(name) => Some(format!("{state} {name}")),
                None => is_labelled(page, id).then(|| state.to_owned()),
            };
        }
        "select" => Some(options(page, id)).filter(|options| !options.is_empty()),
        _ if is_secret(page, id) => None,
        _ => stated(Attr::Value),
    };
    let name = name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
    let value = value.map(|value| format!(": {value}")).unwrap_or_default();
    Some(format!("[{kind}{name}{value}]"))
}

fn is_secret(page: &Page, id: NodeId) -> bool {
    let names = [Attr::Type, Attr::Name, Attr::Id, Attr::Autocomplete, Attr::AriaLabel];
    let mut values = names.into_iter().filter_map(|name| page.tree.attr(id, name));
    values.any(|value| {
        let value = value.to_ascii_lowercase();
        SECRET_NAMES.iter().any(|secret| value.contains(secret))
    })
}

/// Whether a box to tick has words beside it. Themes use bare ones to open their menus and tabs.
fn is_labelled(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let has_words = |node: NodeId| {
        !tree.tag(node).is_block()
            && page.measures.words(node) > 0
            && page.role(node) != crate::Role::Hidden
    };
    let mut after = page.tree.end(id)..tree.end(tree.parent(id));
    after.find(|&node| !tree.is_blank(node)).is_some_and(has_words)
        || tree.previous_element(id).or(tree.previous(id)).is_some_and(has_words)
        || tree.lineage(id).take(3).any(|node| tree.tag(node) == Tag::Label && has_words(node))
}

fn options(page: &Page, select: NodeId) -> String {
    let tree = &page.tree;
    let describe = |option: NodeId| {
        // An option that lacks its end tag may hold the ones after it.
        let own = tree.subtree(option).skip(1).take_while(|&node| tree.tag(node) != Tag::Option);
        let text = collapse_whitespace(&own.map(|node| tree.text(node)).collect::<String>());
        let mark = if tree.attr(option, Attr::Selected).is_some() { " (selected)" } else { "" };
        (!text.is_empty()).then(|| text + mark)
    };
    tree.all(select, Tag::Option).filter_map(describe).collect::<Vec<_>>().join(", ")
}
