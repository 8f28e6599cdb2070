//! Formulas as TeX: the source that a renderer leaves in the page, or else rebuilt from its output.

mod katex;
mod mathml;
mod tex;

use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT, Tree};
use crate::vocabulary::Hints;
use crate::{Page, parse};
use smartfetch_document::search::has_any;
use smartfetch_document::text::{collapse_whitespace, without_controls};
use smartfetch_document::write::tex::{looks_like_tex, undelimited, without_comments};

/// A formula's TeX, on one line and without delimiters.
pub struct Formula {
    pub tex: String,
    pub is_display: bool,
}

/// Whether the element is MathJax 2's output, which stands before the script that holds its source.
pub fn is_rendering(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let following = std::iter::successors(Some(id), |&node| tree.next_element(node)).skip(1);
    page.has_hint(id, Hints::MATH_RENDERING)
        && tree.classes(id).any(|class| class.starts_with("MathJax"))
        && following.take(2).any(|node| tree.tag(node) == Tag::Script)
}

/// The formula that this element is, if it is one and nothing more.
#[inline(never)]
pub fn formula(page: &Page, id: NodeId) -> Option<Formula> {
    let tree = &page.tree;
    let is_named = page.has_hint(id, Hints::MATH | Hints::MATH_RENDERING);
    let source = match tree.tag(id) {
        Tag::Script => tree.raw_text(id),
        Tag::Img => of_image(page, id)?.to_owned(),
        Tag::Html | Tag::Body | Tag::Pre | Tag::Li | Tag::Td | Tag::Th | Tag::Button => {
            return None;
        }
        _ if let Some(source) = in_attribute(page, id) => source.to_owned(),
        _ if is_rendering(page, id) => return None,
        _ if (is_named || is_prefixed_math(tree, id)) && is_renderer(tree, id) => {
            page.may_scan(id).then(|| of_rendering(tree, id))??
        }
        _ if is_named => of_wrapper(page, id)?,
        _ => return None,
    };
    let (source, is_display) = match undelimited(source.trim()) {
        Some((inner, is_display)) => (inner, is_display || is_displayed(tree, id)),
        None => (&source[..], is_displayed(tree, id)),
    };
    let tex = one_line(source);
    (!tex.is_empty()).then_some(Formula { tex, is_display })
}

fn is_displayed(tree: &Tree, id: NodeId) -> bool {
    let is_block = |node| {
        matches!(tree.attr(node, Attr::Display), Some("block" | "true"))
            || tree.has_class(node, "katex-display")
    };
    let is_in_own_box = tree.tag(id) == Tag::Img
        && tree
            .lineage(id)
            .take(3)
            .any(|node| tree.tag(node) == Tag::Div && tree.has_class(node, "math"));
    tree.tag(id).is_block()
        || is_in_own_box
        || tree.has_class_word(id, &["display", "block"]) && !tree.has_class_word(id, &["inline"])
        || tree.attr(id, Attr::Type).is_some_and(|kind| kind.contains("mode=display"))
        || tree.subtree(id).take(6).any(is_block)
}

/// Whether the element is MathML's root with a prefix, as XHTML's `<m:math>` is.
fn is_prefixed_math(tree: &Tree, id: NodeId) -> bool {
    tree.attr(id, Attr::ElementName).is_some_and(|name| name.ends_with(":math"))
}

/// Whether the element is the output of MathML, KaTeX, MathJax or MediaWiki (`mwe-`). The class
/// `math` is not enough, since a section about mathematics may have it.
fn is_renderer(tree: &Tree, id: NodeId) -> bool {
    let is_its_class = |class: &str| {
        matches!(class, "katex" | "katex-display" | "mjx-chtml")
            || class.starts_with("MathJax")
            || class.starts_with("mwe-math-element")
    };
    tree.tag(id) == Tag::Math
        || is_prefixed_math(tree, id)
        || tree.attr_is(id, Attr::ElementName, "mjx-container")
        || tree.classes(id).any(is_its_class)
}

/// Returns the TeX in one of the element's attributes. Names such as `data-formula` have other
/// uses, so the element must also look like a formula.
fn in_attribute(page: &Page, id: NodeId) -> Option<&str> {
    let tree = &page.tree;
    let is_named = page.has_hint(id, Hints::MATH);
    let generic = || tree.attr(id, Attr::DataValue).or(tree.attr(id, Attr::Tooltip));
    let source = tree.attr(id, Attr::Tex).or_else(|| is_named.then(generic)?)?;
    let is_flag = matches!(source.trim(), "" | "true" | "false" | "inline" | "display" | "block");
    let first = tree.subtree(id).take(3).find(|&node| is_renderer(tree, node));
    let is_all_rendering =
        first.is_some_and(|first| page.measures.words(first) == page.measures.words(id));
    let is_stand_in = page.is_short(id) && (is_named || looks_like_tex(source));
    (!is_flag && (is_all_rendering || is_stand_in)).then_some(source)
}

fn of_image(page: &Page, id: NodeId) -> Option<&str> {
    let tree = &page.tree;
    if let Some(source) = tree.attr(id, Attr::Tex).filter(|source| source.len() > 1) {
        return Some(source);
    }
    let alt = tree.attr(id, Attr::Alt)?.trim();
    let is_named = tree.lineage(id).take(3).any(|node| {
        page.has_hint(node, Hints::MATH) && (node == id || page.measures.words(node) <= 1)
    });
    let is_from_renderer = || {
        let address = tree.attr(id, Attr::Src).unwrap_or("");
        has_any(address, &["latex", "/math/", "equation?", "cht=tx", "tex.cgi"])
    };
    let words =
        alt.split(' ').filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
    let is_prose = || !alt.contains(['\\', '=', '^']) && words.count() > 0;
    let has_command = alt.contains('\\') && alt.contains(['{', '^', '=']) && looks_like_tex(alt);
    let is_tex = undelimited(alt).is_some()
        || has_command
        || ((is_named || (!alt.is_empty() && is_from_renderer())) && !is_prose());
    is_tex.then_some(alt)
}

/// Returns the most exact TeX that a renderer's output holds, or that can be rebuilt from it.
fn of_rendering(tree: &Tree, id: NodeId) -> Option<String> {
    let math =
        tree.subtree(id).find(|&node| tree.tag(node) == Tag::Math || is_prefixed_math(tree, node));
    let is_tex = |&node: &NodeId| {
        tree.attr(node, Attr::Encoding).is_some_and(|name| {
            name.to_ascii_lowercase().contains("tex") && !name.starts_with("text/")
        })
    };
    let leading =
        |name| tree.subtree(id).take(4).chain(math).find_map(|node| tree.attr(node, name));
    let stated = |source: &String| !source.trim().is_empty();
    let annotation = tree.subtree(id).find(is_tex).map(|node| tree.raw_text(node));
    let in_markup = || {
        let inner = parse(leading(Attr::MathMl)?);
        inner.all(ROOT, Tag::Math).next().map(|math| mathml::to_tex(&inner, math))
    };
    let rebuilt = || {
        let tex = match tree.subtree(id).take(8).find(|&node| tree.has_class(node, "katex-html")) {
            Some(html) => katex::to_tex(tree, html),
            None => mathml::to_tex(tree, id),
        };
        Some(tex).filter(stated)
    };
    let described = || [Attr::Alt, Attr::AriaLabel, Attr::Title].into_iter().find_map(leading);
    annotation
        .filter(stated)
        .or_else(|| leading(Attr::Tex).map(str::to_owned))
        .or_else(|| math.map(|math| mathml::to_tex(tree, math)))
        .or_else(in_markup)
        .or_else(|| tree.child_elements(id).next().is_none().then(|| tree.raw_text(id)))
        .or_else(rebuilt)
        .or_else(|| described().map(str::to_owned))
}

/// Returns TeX that stands as text in an element of its own, for a script to render.
fn of_wrapper(page: &Page, id: NodeId) -> Option<String> {
    let tree = &page.tree;
    // Sphinx puts an equation's number beside its text.
    let is_number = |child| tree.has_class(child, "eqno");
    if !tree.child_elements(id).all(is_number) {
        return None;
    }
    let text: String = tree.children(id).map(|child| tree.text(child)).collect();
    let is_marked = tree.has_class_word(id, &["math", "katex"])
        && (tree.has_class_word(id, &["inline", "display"]) || looks_like_tex(&text))
        && !text.contains('$')
        && !text.contains("\\(");
    let tex = undelimited(text.trim()).map(|(inner, _)| inner).or(is_marked.then_some(&text))?;
    let number = tree.child_elements(id).next().and_then(|number| page.short_text(number));
    Some(match number.as_ref().and_then(|text| text.strip_prefix('(')?.split(')').next()) {
        Some(number) => format!("{tex}\n\\tag{{{number}}}"),
        None => text,
    })
}

fn one_line(source: &str) -> String {
    let tex = without_controls(&collapse_whitespace(&without_comments(source.trim()))).into_owned();
    // MediaWiki wraps every formula in a style command.
    let bare = ["{\\displaystyle ", "{\\textstyle "]
        .iter()
        .find_map(|open| tex.strip_prefix(open)?.strip_suffix('}'));
    bare.map_or(tex.as_str(), str::trim).to_owned()
}
