//! The language of a code block, from wherever its highlighter put it.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;

/// What stands before a language in a class: CommonMark's and Prism's, Prettify's, GitHub's two,
/// Sphinx's, SyntaxHighlighter's and Sandpack's.
const CLASS_PREFIXES: [&str; 7] =
    ["language-", "lang-", "highlight-source-", "highlight-text-", "highlight-", "brush:", "sp-"];

/// Only these count as a language where one stands as a bare class or as `lang`, since both have
/// other uses.
const WELL_KNOWN: &str = "bash c c# c++ clojure console cpp cs csharp css dart diff dockerfile elixir erlang go graphql haskell html http ini java javascript js json jsx kotlin lua makefile markdown mermaid nginx ocaml perl php powershell py python r rb ruby rust scala scss sh shell shellscript sql swift toml ts tsx typescript xml yaml yml zsh";

const NO_LANGUAGE: [&str; 8] =
    ["default", "none", "plain", "plaintext", "nohighlight", "undefined", "null", "auto"];

/// Sphinx and Rouge name the language on a wrapper up to seven levels above a numbered block.
const MAX_WRAPPERS: usize = 8;
const MAX_NAME_BYTES: usize = 24;

/// Finds a code block's language on the block, inside it or on its wrappers.
pub fn of_block(page: &Page, block: NodeId) -> Option<String> {
    let tree = &page.tree;
    let inner = tree
        .subtree(block)
        .take(12)
        .filter(|&node| node != block && matches!(tree.tag(node), Tag::Code | Tag::Pre));
    // A wrapper speaks for the block only if it holds little else than it, its numbers and a title.
    let own_nodes = tree.subtree(block).len();
    let words = page.measures.words(block);
    let is_wrapper = |&node: &NodeId| {
        !matches!(tree.tag(node), Tag::Body | Tag::Html | Tag::Main | Tag::Article)
            && page.measures.words(node) <= 3 * words + 12
            && tree.subtree(node).len() <= 4 * own_nodes + 2 * words as usize + 64
    };
    let mut candidates = inner.chain(tree.lineage(block).take(MAX_WRAPPERS).take_while(is_wrapper));
    let label = || page.roles.label(block).filter(|label| is_known(label));
    let name =
        candidates.find_map(|node| named_on(page, node)).or_else(label)?.to_ascii_lowercase();
    (!NO_LANGUAGE.contains(&name.as_str())).then_some(name)
}

pub fn is_known(name: &str) -> bool {
    WELL_KNOWN.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

/// Returns the language of code that this very element states. The `lang-de` of a translated page
/// is not one.
pub fn stated_on(page: &Page, id: NodeId) -> Option<&str> {
    let is_stated = |name: &&str| {
        let is_bare_class = page.tree.has_class(id, name) && *name != "mermaid";
        let is_spelled_out = || {
            name.len() > 3
                && !name.contains(['-', '_'])
                && page.tree.has_class_word(id, &["code", "highlight"])
        };
        !is_bare_class && (is_known(name) || is_spelled_out())
    };
    named_on(page, id).filter(is_stated)
}

fn named_on(page: &Page, id: NodeId) -> Option<&str> {
    let tree = &page.tree;
    let is_sphinx = tree.has_class(id, "notranslate");
    let prefixed = || {
        tree.classes(id).find_map(|class| {
            let (prefix, name) = CLASS_PREFIXES
                .iter()
                .find_map(|prefix| Some((*prefix, class.strip_prefix(prefix)?)))?;
            let name = match prefix {
                "highlight-source-" | "highlight-text-" => name.split('-').next()?,
                _ => name.trim_end_matches(';'),
            };
            let is_ambiguous = prefix == "sp-" || (prefix == "highlight-" && !is_sphinx);
            (is_safe(&name) && (!is_ambiguous || is_known(name))).then_some(name)
        })
    };
    // SyntaxHighlighter and Pandoc put the language in the class after these.
    let after_marker = || {
        let mut rest =
            tree.classes(id).skip_while(|class| !matches!(*class, "brush:" | "sourceCode"));
        rest.nth(1).map(|name| name.trim_end_matches(';')).filter(is_safe)
    };
    let bare = || {
        tree.classes(id)
            .chain(tree.attr(id, Attr::Lang))
            .find(|name| is_known(name))
            .filter(|name| name.len() > 1 || tree.tag(id) != Tag::Div)
    };
    tree.attr(id, Attr::DataLanguage)
        .filter(is_safe)
        .or_else(prefixed)
        .or_else(after_marker)
        .or_else(bare)
}

/// Whether the name can be written after a fence.
fn is_safe(name: &&str) -> bool {
    (1..=MAX_NAME_BYTES).contains(&name.len())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"+#-_.".contains(&b))
}
