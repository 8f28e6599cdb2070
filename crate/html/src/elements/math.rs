//! Formulas as TeX, from the source that each renderer leaves in the page.

use crate::Page;
use crate::analyze::vocabulary::Hints;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, Tree};
use smartfetch_document::text::{collapse_whitespace, without_controls};

pub struct Formula {
    pub tex: String,
    pub is_display: bool,
}

pub fn is_formula(page: &Page, id: NodeId) -> bool {
    let is_candidate =
        page.has_hint(id, Hints::MATH | Hints::MATH_RENDERING) || page.tree.tag(id) == Tag::Script;
    is_candidate && !is_rendering(page, id) && is_alone(page, id) && formula(page, id).is_some()
}

/// MathJax 2 puts its output before the script that holds the source.
pub fn is_rendering(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let following = std::iter::successors(Some(id), |&node| tree.next_element(node)).skip(1);
    page.has_hint(id, Hints::MATH_RENDERING)
        && tree.classes(id).any(|class| class.starts_with("MathJax"))
        && following.take(2).any(|node| tree.tag(node) == Tag::Script)
}

/// A section about mathematics may have the class `math` too.
fn is_alone(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let is_renderer = tree.classes(id).any(|class| {
        ["katex", "MathJax", "mwe-math-element"].iter().any(|name| class.starts_with(name))
    });
    if is_renderer || matches!(tree.tag(id), Tag::Math | Tag::Script | Tag::Img | Tag::Other) {
        return true;
    }
    // Any other wrapper is a formula only by its text. Rendered ones inside it are found in turn.
    tree.child_elements(id).next().is_none() || tree.classes(id).any(|class| class == "notranslate")
}

pub fn formula(page: &Page, id: NodeId) -> Option<Formula> {
    let tree = &page.tree;
    let math = tree.all(id, Tag::Math).next();
    let is_display = tree.tag(id).is_block()
        || tree.classes(id).any(|class| matches!(class, "katex-display" | "display"))
        || tree.attr(id, Attr::Type).is_some_and(|kind| kind.contains("mode=display"))
        || [Some(id), math]
            .into_iter()
            .flatten()
            .any(|node| matches!(tree.attr(node, Attr::Display), Some("block" | "true")));
    let is_tex = |&node: &NodeId| {
        tree.attr(node, Attr::Encoding).is_some_and(|name| {
            name.to_ascii_lowercase().contains("tex") && !name.starts_with("text/")
        })
    };
    let annotation = tree.all(id, Tag::Annotation).find(is_tex).map(|node| tree.raw_text(node));
    let attribute = || {
        tree.subtree(id)
            .take(4)
            .chain(math)
            .find_map(|node| tree.attr(node, Attr::Tex))
            .map(str::to_owned)
    };
    let (source, is_display) =
        match annotation.or_else(attribute).or_else(|| math.map(|math| from_mathml(tree, math))) {
            Some(source) => (source, is_display),
            None if tree.tag(id) == Tag::Img => (tree.attr(id, Attr::Alt)?.to_owned(), is_display),
            None if tree.tag(id) == Tag::Script => (
                tree.attr(id, Attr::Type)
                    .filter(|kind| kind.starts_with("math/tex"))
                    .map(|_| tree.raw_text(id))?,
                is_display,
            ),
            None => undelimited(tree, id)?,
        };
    let tex = one_line(&source);
    (!tex.is_empty()).then_some(Formula { tex, is_display })
}

/// TeX that waits in the text for a script to render it.
fn undelimited(tree: &Tree, id: NodeId) -> Option<(String, bool)> {
    let text: String = tree.children(id).map(|child| tree.text(child)).collect();
    let text = text.trim();
    let delimiters =
        [("\\[", "\\]", true), ("$$", "$$", true), ("\\(", "\\)", false), ("$", "$", false)];
    let delimited = delimiters.iter().find_map(|(open, close, is_display)| {
        Some((text.strip_prefix(open)?.strip_suffix(close)?.to_owned(), *is_display))
    });
    delimited.or_else(|| text.starts_with("\\begin{").then(|| (text.to_owned(), true)))
}

/// Comments go first, because on one line they would swallow the rest.
fn one_line(source: &str) -> String {
    let comment_start = |line: &str| {
        line.match_indices('%').map(|(at, _)| at).find(|&at| !line[..at].ends_with('\\'))
    };
    let mut lines: Vec<&str> = source.trim().lines().collect();
    for line in lines.iter_mut().rev().skip(1) {
        *line = &line[..comment_start(line).unwrap_or(line.len())];
    }
    let tex = without_controls(&collapse_whitespace(&lines.join(" "))).into_owned();
    // MediaWiki wraps every formula in a style command.
    let bare = ["{\\displaystyle ", "{\\textstyle "]
        .iter()
        .find_map(|open| tex.strip_prefix(open)?.strip_suffix('}'));
    bare.map_or(tex.as_str(), str::trim).to_owned()
}

/// For MathML that carries no TeX.
fn from_mathml(tree: &Tree, id: NodeId) -> String {
    let name = tree.attr(id, Attr::ElementName).unwrap_or("");
    if tree.tag(id) == Tag::Annotation || matches!(name, "annotation-xml" | "mphantom") {
        return String::new();
    }
    if tree.child_elements(id).next().is_none() {
        let text = tree
            .raw_text(id)
            .replace(['\u{2061}', '\u{2062}'], "")
            .replace('{', "\\{")
            .replace('}', "\\}");
        return if name == "mtext" { format!("\\text{{{text}}}") } else { text.trim().to_owned() };
    }
    let parts: Vec<String> =
        tree.child_elements(id).map(|child| from_mathml(tree, child)).collect();
    let group = |part: &String| {
        if part.chars().count() == 1 { part.clone() } else { format!("{{{part}}}") }
    };
    match (name, &parts[..]) {
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("mroot", [base, index]) => format!("\\sqrt[{index}]{{{base}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
        ("msup" | "mover", [base, above]) => format!("{base}^{}", group(above)),
        ("msub" | "munder", [base, below]) => format!("{base}_{}", group(below)),
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{base}_{}^{}", group(below), group(above))
        }
        ("mfenced", _) => format!("({})", parts.join(",")),
        ("mtable", _) => format!("\\begin{{matrix}}{}\\end{{matrix}}", parts.join(" \\\\ ")),
        ("mtr", _) => parts.join(" & "),
        _ => parts.concat(),
    }
}
