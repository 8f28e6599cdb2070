//! Rebuilds TeX from MathML, and from MathJax's HTML and SVG, which name their parts after it.
//! <https://www.w3.org/TR/MathML3/chapter3.html>

use super::tex::{self, MAX_DEPTH};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, Tree};

const ELEMENTS: [&str; 31] = [
    "mi",
    "mo",
    "mn",
    "mrow",
    "ms",
    "mtext",
    "mspace",
    "mfrac",
    "msqrt",
    "mroot",
    "msub",
    "msup",
    "msubsup",
    "munder",
    "mover",
    "munderover",
    "mmultiscripts",
    "mprescripts",
    "none",
    "mtable",
    "mtr",
    "mlabeledtr",
    "mtd",
    "mfenced",
    "menclose",
    "mphantom",
    "mstyle",
    "mpadded",
    "maction",
    "texatom",
    "annotation-xml",
];

const VARIANTS: [(&str, &str); 6] = [
    ("bold", "mathbf"),
    ("bold-italic", "boldsymbol"),
    ("double-struck", "mathbb"),
    ("script", "mathcal"),
    ("fraktur", "mathfrak"),
    ("sans-serif", "mathsf"),
];

const ENCLOSURES: [(&str, &str); 6] = [
    ("top", "overline"),
    ("bottom", "underline"),
    ("radical", "sqrt"),
    ("box", "boxed"),
    ("circle", "boxed"),
    ("strike", "cancel"),
];

pub fn to_tex(tree: &Tree, id: NodeId) -> String {
    let is_drawn = tree.tag(id) != Tag::Math && !super::is_prefixed_math(tree, id);
    MathMl { tree, is_drawn }.convert(id, 0)
}

struct MathMl<'a> {
    tree: &'a Tree,
    /// Whether this is MathJax's output, which has extra wrappers and orders the parts as it draws
    /// them.
    is_drawn: bool,
}

impl MathMl<'_> {
    /// Returns the element's name without MathJax's prefix or a namespace's.
    fn own_name(&self, id: NodeId) -> &str {
        let tree = self.tree;
        let name = tree.attr(id, Attr::MathNode).or(tree.attr(id, Attr::ElementName));
        let name = name.or_else(|| tree.classes(id).next()).unwrap_or("");
        name.strip_prefix("mjx-").or(name.rsplit(':').next()).unwrap_or(name)
    }

    fn element(&self, id: NodeId) -> Option<&'static str> {
        let name = self.own_name(id);
        ELEMENTS.into_iter().find(|known| known.eq_ignore_ascii_case(name))
    }

    fn operands(&self, id: NodeId) -> Vec<NodeId> {
        let tree = self.tree;
        if !self.is_drawn {
            return tree.children(id).filter(|&child| !tree.is_blank(child)).collect();
        }
        let (mut found, mut node) = (Vec::new(), id + 1);
        while node < tree.end(id) {
            let is_operand = self.element(node).is_some();
            found.extend(is_operand.then_some(node));
            node = if is_operand { tree.end(node) } else { node + 1 };
        }
        found
    }

    /// A token's characters, which MathJax may give only as numbers.
    fn text(&self, id: NodeId) -> String {
        let tree = self.tree;
        let mut text = String::new();
        for node in tree.subtree(id) {
            let in_class = || tree.classes(node).find_map(|class| class.strip_prefix("mjx-c"));
            let number = tree.attr(node, Attr::Glyph).or_else(in_class);
            let has_own_text = tree.end(node) > node + 1 && tree.tag(node + 1) == Tag::Text;
            if let Some(number) = number
                && !has_own_text
            {
                text.extend(u32::from_str_radix(number, 16).ok().and_then(char::from_u32));
            }
            text += tree.text(node);
        }
        text
    }

    fn convert(&self, id: NodeId, depth: usize) -> String {
        let (tree, name) = (self.tree, self.element(id).unwrap_or(""));
        match name {
            "annotation-xml" | "mphantom" => return String::new(),
            _ if tree.attr(id, Attr::Encoding).is_some() => return String::new(),
            _ if tree.tag(id) == Tag::Annotation => return String::new(),
            "mspace" => return " ".into(),
            "mtext" | "ms" => return tex::words(&self.text(id)),
            "mo" if self.is_drawn => return tex::bracket(&self.text(id)),
            "mi" | "mo" | "mn" => return self.styled(id, tex::name(&self.text(id))),
            _ if tree.tag(id) == Tag::Text || depth > MAX_DEPTH => {
                return tex::symbols(&self.text(id));
            }
            _ => {}
        }
        let operands = self.operands(id);
        let mut parts: Vec<String> =
            operands.iter().map(|&operand| self.convert(operand, depth + 1)).collect();
        let name = if self.is_drawn { self.reorder(id, name, &operands, &mut parts) } else { name };
        let scripted = |base, below, above| tex::base(base) + &tex::scripts(below, above);
        match (name, &parts[..]) {
            ("mfrac", [above, below]) => tex::fraction(above, below, self.has_bar(id, &operands)),
            ("mroot", [radicand, index]) => tex::root(radicand, Some(index)),
            ("msqrt", _) => tex::root(&tex::row(&parts), None),
            ("msub", [base, below]) => scripted(base, below, ""),
            ("msup", [base, above]) => scripted(base, "", above),
            ("msubsup", [base, below, above]) => scripted(base, below, above),
            ("munder", [base, below]) => tex::stacked(base, below, ""),
            ("mover", [base, above]) => tex::stacked(base, "", above),
            ("munderover", [base, below, above]) => tex::stacked(base, below, above),
            ("mmultiscripts", [_, ..]) => self.multiscripts(&operands, &parts),
            ("mfenced", _) if !self.is_drawn => self.fenced(id, parts),
            ("menclose", _) => {
                let notation = tree.attr(id, Attr::Notation).unwrap_or("");
                let commands = ENCLOSURES.iter().filter(|(name, _)| notation.contains(name));
                commands.fold(tex::row(&parts), |tex, (_, name)| tex::command(name, &tex))
            }
            ("mtable", _) => tex::matrix(&parts),
            ("mtr", _) => parts.join(" & "),
            ("mlabeledtr", [label, cells @ ..]) => format!("{} \\qquad {label}", cells.join(" & ")),
            ("maction", [shown, ..]) => shown.clone(),
            _ => self.styled(id, tex::row(&parts)),
        }
    }

    fn styled(&self, id: NodeId, tex: String) -> String {
        match VARIANTS.iter().find(|(name, _)| self.tree.attr_is(id, Attr::MathVariant, name)) {
            Some((_, command)) => tex::command(command, &tex),
            None => tex,
        }
    }

    fn has_bar(&self, id: NodeId, operands: &[NodeId]) -> bool {
        let tree = self.tree;
        if tree.attr(id, Attr::MathNode).is_some() {
            // The bar is a `<rect>` after the two parts.
            return tree.end(operands[1]) < tree.end(id);
        }
        let is_zero = |thickness: &str| {
            thickness.trim().trim_end_matches(|c: char| c.is_alphabetic() || c == '%').parse()
                == Ok(0.0)
        };
        !tree.attr(id, Attr::LineThickness).is_some_and(is_zero)
            && tree.attr(id + 1, Attr::Atop).is_none()
    }

    /// Puts drawn parts in MathML's order, and returns the element that they then make.
    fn reorder(
        &self,
        id: NodeId,
        name: &'static str,
        operands: &[NodeId],
        parts: &mut Vec<String>,
    ) -> &'static str {
        let lift = |index: usize| self.lift(operands[index], id);
        match (name, parts.len()) {
            ("msqrt" | "mroot", _) => {
                let is_surd = |part: &String| part.contains(['⎷', '\u{e001}']) || part == "√";
                let is_index_first = parts.get(1).is_some_and(is_surd);
                parts.retain(|part| !is_surd(part));
                if name == "mroot" && is_index_first {
                    parts.reverse();
                }
                name
            }
            ("mover" | "munderover", 2) if self.tree.attr(id, Attr::MathNode).is_none() => {
                if lift(0) > lift(1) {
                    parts.reverse();
                }
                if lift(1) < 0.0 && lift(0) == 0.0 { "munder" } else { "mover" }
            }
            ("msubsup", 2) if lift(1) < lift(0) => "msub",
            ("msubsup", 2) => "msup",
            ("msubsup" | "munderover", 3) => {
                if lift(1) >= lift(2) {
                    parts.swap(1, 2);
                }
                name
            }
            _ => name,
        }
    }

    /// Greater for a part that is drawn higher up.
    fn lift(&self, operand: NodeId, within: NodeId) -> f32 {
        let tree = self.tree;
        let of_node = |node| match self.own_name(node) {
            "over" | "sup" => Some(1.0),
            "under" | "sub" => Some(-1.0),
            _ if let Some(transform) = tree.attr(node, Attr::Transform) => {
                transform.split([',', ')']).nth(1)?.trim().parse().ok()
            }
            _ => tree.style(node, "top")?.strip_suffix("em")?.parse().ok().map(|top: f32| -top),
        };
        tree.lineage(operand).take_while(|&node| node != within).find_map(of_node).unwrap_or(0.0)
    }

    fn multiscripts(&self, operands: &[NodeId], parts: &[String]) -> String {
        let divider =
            operands.iter().skip(1).position(|&node| self.element(node) == Some("mprescripts"));
        let (after, before) = parts[1..].split_at(divider.unwrap_or(parts.len() - 1));
        let pairs = |scripts: &[String]| -> Vec<String> {
            scripts.chunks_exact(2).map(|pair| tex::scripts(&pair[0], &pair[1])).collect()
        };
        let before: String =
            pairs(before.get(1..).unwrap_or(&[])).iter().flat_map(|pair| ["{}", pair]).collect();
        before + &tex::base(&parts[0]) + &pairs(after).join("{}")
    }

    fn fenced(&self, id: NodeId, parts: Vec<String>) -> String {
        let attribute = |name, default| self.tree.attr(id, name).unwrap_or(default);
        let mut separators =
            attribute(Attr::Separators, ",").chars().filter(|c| !c.is_whitespace());
        let (mut row, mut separator) = (vec![tex::symbols(attribute(Attr::Open, "("))], None);
        for part in parts {
            row.extend(separator.map(String::from));
            row.push(part);
            separator = separators.next().or(separator);
        }
        row.push(tex::symbols(attribute(Attr::Close, ")")));
        tex::row(&row)
    }
}
