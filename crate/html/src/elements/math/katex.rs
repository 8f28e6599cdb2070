//! Rebuilds TeX from KaTeX's HTML, whose text is in the order of drawing: a denominator comes
//! before its numerator.

use super::tex::{self, MAX_DEPTH};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, Tree};

const FONTS: [&str; 7] =
    ["mathbb", "mathbf", "mathcal", "mathfrak", "mathscr", "mathsf", "boldsymbol"];

/// Signs that are drawn as outlines, by how those start.
const OUTLINES: [(&str, &str); 19] = [
    ("M377 20c", "→"),
    ("M0 241v40h399891", "→"),
    ("M400000 241H110", "←"),
    ("M529 0h5", "^"),
    ("M1181 0h2", "^"),
    ("M529,159", "ˇ"),
    ("M1181,", "ˇ"),
    ("M200 55", "~"),
    ("M344 55", "~"),
    ("M786 5", "~"),
    ("M6 548", "⏞"),
    ("M0 6l6-6h17", "⏟"),
    ("M863,9", "("),
    ("M76,0", ")"),
    ("M403 1759", "["),
    ("M347 1759", "]"),
    ("M145 15", "|"),
    ("M384 0 H504", "⎪"),
    ("M145 0 H188", "∣"),
];

pub fn to_tex(tree: &Tree, id: NodeId) -> String {
    convert(tree, id, 0)
}

fn convert(tree: &Tree, id: NodeId, depth: usize) -> String {
    let is = |name| is_part(tree, id, name);
    if tree.tag(id) == Tag::Text || depth > MAX_DEPTH {
        return tex::symbols(&tree.raw_text(id));
    }
    if tree.tag(id) == Tag::Svg {
        let shape = tree.attr(id, Attr::Shape).unwrap_or("");
        return OUTLINES
            .iter()
            .find(|outline| shape.starts_with(outline.0))
            .map_or("", |outline| outline.1)
            .into();
    }
    let inner = |node| convert(tree, node, depth + 1);
    let all = || tex::row(&tree.children(id).map(inner).collect::<Vec<_>>());
    let layers = layers(tree, id);
    match layers[..] {
        _ if tree.style(id, "color") == Some("transparent") => String::new(),
        _ if is("newline") => " \\\\ ".into(),
        _ if is("tag") => format!(" \\qquad {}", all()),
        _ if is("text") => tex::words(&tree.raw_text(id)),
        _ if is("overline-line") || is("underline-line") => "‾".into(),
        _ if is("llap") && tree.end(id) - id < 16 && tree.raw_text(id) == "/" => "\u{338}".into(),
        _ if is("mtable") => table(tree, id, depth),
        [below, .., above] if is("mfrac") => {
            tex::fraction(&inner(above), &inner(below), layers.len() > 2)
        }
        [below, above] if is("msupsub") => tex::scripts(&inner(below), &inner(above)),
        [above] if is("msupsub") && lift(tree, above) > 0.0 => tex::scripts("", &inner(above)),
        [below] if is("msupsub") => tex::scripts(&inner(below), ""),
        [radicand, ..] if is("sqrt") => {
            let index = tree.children(id).find(|&child| is_part(tree, child, "root"));
            tex::root(&inner(radicand), index.map(inner).as_deref())
        }
        [_, ..] if is("delimsizing") => {
            tex::bracket(&layers.iter().map(|&layer| inner(layer)).collect::<String>())
        }
        [_, _, ..] => stack(tree, id, &layers, depth),
        _ if is("mop")
            && tree.end(id) - id < 24
            && !tree.subtree(id).any(|node| tree.has_class(node, "vlist")) =>
        {
            tex::name(&tree.raw_text(id))
        }
        _ => match FONTS.into_iter().find(|font| is(font)) {
            Some(font) => tex::command(font, &all()),
            None => all(),
        },
    }
}

/// Newer versions put `katex-` before some names.
fn is_part(tree: &Tree, id: NodeId, name: &str) -> bool {
    tree.classes(id).any(|class| class.strip_prefix("katex-").unwrap_or(class) == name)
}

/// The boxes that an element stacks, from the bottom up.
fn layers(tree: &Tree, id: NodeId) -> Vec<NodeId> {
    let table = tree.children(id).take(2).find(|&child| tree.has_class(child, "vlist-t"));
    let list = table.and_then(|element| {
        tree.subtree(element).take(3).find(|&node| tree.has_class(node, "vlist"))
    });
    list.into_iter().flat_map(|list| tree.child_elements(list)).collect()
}

/// How far a layer is above the baseline. Its first child is a strut that it hangs from.
fn lift(tree: &Tree, layer: NodeId) -> f32 {
    let length = |node, property| tree.style(node, property)?.strip_suffix("em")?.parse().ok();
    let strut = tree.children(layer).next().and_then(|strut| length(strut, "height"));
    -length(layer, "top").unwrap_or(0.0f32) - strut.unwrap_or(0.0)
}

/// Accents, limits and labels stand around the layer on the baseline.
fn stack(tree: &Tree, id: NodeId, layers: &[NodeId], depth: usize) -> String {
    let mut layers = layers.to_vec();
    if is_part(tree, id, "x-arrow") {
        layers.sort_by(|&one, &other| lift(tree, one).total_cmp(&lift(tree, other)));
    }
    let distance = |&index: &usize| match layers[index] {
        layer if is_part(tree, id, "x-arrow") => u32::from(!tree.has_class(layer, "svg-align")),
        layer => (lift(tree, layer).abs() * 100.0) as u32,
    };
    let is_accent = is_part(tree, id, "accent") && !is_part(tree, id, "accentunder");
    let middle = if is_accent { 0 } else { (0..layers.len()).min_by_key(distance).unwrap_or(0) };
    let parts: Vec<String> = layers.iter().map(|&layer| convert(tree, layer, depth + 1)).collect();
    let is_struck =
        |&layer: &NodeId| tree.subtree(layer).take(4).any(|node| is_part(tree, node, "cancel-pad"));
    if layers.iter().any(is_struck) {
        return tex::command("cancel", &tex::row(&parts));
    }
    tex::stacked(&parts[middle], &tex::row(&parts[..middle]), &tex::row(&parts[middle + 1..]))
}

/// A table is drawn column by column, each from the top down.
fn table(tree: &Tree, id: NodeId, depth: usize) -> String {
    let mut rows: Vec<String> = Vec::new();
    let columns = tree.child_elements(id).map(|column| layers(tree, column));
    for column in columns.filter(|column| !column.is_empty()) {
        for (index, cell) in column.into_iter().enumerate() {
            let cell = convert(tree, cell, depth + 1);
            match rows.get_mut(index) {
                Some(row) => row.extend([" & ", &cell]),
                None => rows.push(cell),
            }
        }
    }
    tex::matrix(&rows)
}
