//! Recognises a page that waits for its scripts to draw the content.

use crate::analyze::blocks::Block;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT};
use crate::measure::Holds;
use crate::vocabulary::Hints;
use crate::{Page, Role};
use rustc_hash::FxHashSet;
use smartfetch_document::search::{has, pieces_after};

/// The most words that a shell has, outside its header and footer, and the most of them in links.
const MAX_WORDS: u32 = 8;
const MAX_LINK_WORDS: u32 = 24;

const MAX_REQUEST_BYTES: usize = 400;

/// The ids of the elements that frameworks draw into: React's, Vue's, Next.js's, Nuxt's, Gatsby's,
/// Docusaurus's, Svelte's, Swagger UI's and Quasar's.
const MOUNT_IDS: &[&str] = &[
    "root",
    "app",
    "__next",
    "__nuxt",
    "___gatsby",
    "__docusaurus",
    "svelte",
    "swagger-ui",
    "q-app",
];

/// The phrases with which a page asks for scripts. An asterisk stands for "JavaScript" or another
/// name for them.
const SCRIPT_REQUESTS: [&str; 25] = [
    "enable *",
    "enabling *",
    "activate *",
    "allow *",
    "turn on *",
    "turn * on",
    "switch on *",
    "switch * on",
    "requires *",
    "require *",
    "needs *",
    "need *",
    "without *",
    "support *",
    "relies on *",
    "* not supported",
    "* enabled",
    "* disabled",
    "* required",
    "* needed",
    "* off",
    "* unavailable",
    "* not available",
    "* not enabled",
    "* blocked",
];

/// Words that are skipped between the name and its state, as in "JavaScript seems to be turned
/// off".
const FILLERS: [&str; 15] = [
    "is",
    "are",
    "be",
    "been",
    "has",
    "must",
    "to",
    "seems",
    "appears",
    "currently",
    "turned",
    "switched",
    "either",
    "needs",
    "the",
];

/// A request for scripts speaks of the reader or of this page with one of these words. An article
/// about the language does not.
const PARTIES: [&str; 9] =
    ["you", "your", "please", "sorry", "we", "our", "this", "site", "browser"];

/// Whether the page has next to no text, and signs that a script would add it.
pub fn is_shell(page: &Page, source: &str) -> bool {
    let tree = &page.tree;
    let (mut words, mut link_words, mut edge_words, mut has_placeholder) = (0, 0, 0, false);
    for block in page.blocks.iter().filter(|block| !block.is_furniture) {
        let text = page.join_text(page.visible(block.nodes())).to_lowercase();
        if page.role(block.owner) == Role::Code {
            return false;
        } else if is_placeholder(&text) || (text.contains("javascript") && is_fallback(page, block))
        {
            has_placeholder = true;
        } else if tree.lineage(block.start).take(8).any(|id| is_edge(page, id)) {
            edge_words += block.words;
        } else {
            // A picture with no words around it is content too.
            words += block.words.max(1) - block.link_words;
            link_words += block.link_words;
        }
    }
    let has_script = has(source, "<script") || has(source, "<SCRIPT");
    let has_request = tree.all(ROOT, Tag::Noscript).any(|id| {
        page.is_short(id) && {
            let text = tree.raw_text(id).to_lowercase();
            text.contains("javascript") || is_placeholder(&text)
        }
    });
    let is_waiting = || has_placeholder || (0..tree.len()).any(|id| is_mount(page, id));
    match words + link_words + edge_words {
        0 => has_script || has_request || (has_placeholder && !is_article(page)),
        _ => {
            words <= MAX_WORDS
                && link_words <= MAX_LINK_WORDS
                && (has_script || has_request)
                && is_waiting()
        }
    }
}

/// Whether the page has an empty root for a script to draw into, and its own style sheet hides
/// all its text. Storybook's page holds its error messages so, ready to be shown.
pub fn only_hides_placeholders(page: &Page, source: &str) -> bool {
    let tree = &page.tree;
    let is_empty_root = |id| {
        let is_root = |name: &str| MOUNT_IDS.contains(&name) || name.ends_with("-root");
        page.measures.words(id) == 0 && tree.attr(id, Attr::Id).is_some_and(is_root)
    };
    if !tree.all(ROOT, Tag::Div).any(is_empty_root) || !has(source, "<script") {
        return false;
    }
    let selectors = hiding_selectors(source);
    let is_hidden = |id| {
        let is_page = matches!(tree.tag(id), Tag::Html | Tag::Body | Tag::Main);
        !is_page
            && (tree.classes(id).any(|class| selectors.contains(&('.', class)))
                || tree.attr(id, Attr::Id).is_some_and(|name| selectors.contains(&('#', name))))
    };
    let mut blocks = page.blocks.iter().filter(|block| !block.is_furniture).peekable();
    blocks.peek().is_some() && blocks.all(|block| tree.lineage(block.start).any(is_hidden))
}

/// The classes and ids that a rule in one of the page's `<style>` elements does not display, each
/// with its sign. The conditions before a selector's last part are taken to hold.
fn hiding_selectors(source: &str) -> FxHashSet<(char, &str)> {
    let sheets = pieces_after(source, "<style").filter_map(|rest| rest.split("</style").next());
    let rules = sheets.flat_map(|sheet| sheet.split('}')).filter_map(|rule| rule.rsplit_once('{'));
    let hides = |declaration: &str| {
        declaration.split_once(':').is_some_and(|(property, value)| {
            property.trim() == "display" && value.trim().starts_with("none")
        })
    };
    let hiding = rules.filter(|(_, declarations)| declarations.split(';').any(hides));
    let subjects = hiding.flat_map(|(selectors, _)| selectors.split(',')).filter_map(|selector| {
        let subject = selector.trim_end().rsplit([' ', '>', '\n', '\t']).next()?;
        let subject = subject.split(":not(").next()?;
        let (tag, name) = subject.split_once(['.', '#'])?;
        Some((char::from(subject.as_bytes()[tag.len()]), name))
    });
    subjects.collect()
}

fn is_article(page: &Page) -> bool {
    page.blocks.iter().any(|block| block.inherited.intersects(Hints::MAIN | Hints::ARTICLE))
}

/// Whether the element is a site's header, footer or sidebar. Its tag must agree, since `<body>`
/// may have such a class too.
fn is_edge(page: &Page, id: NodeId) -> bool {
    matches!(page.tree.tag(id), Tag::Header | Tag::Footer | Tag::Aside | Tag::Other)
        && page.has_hint(id, Hints::HEADER | Hints::FOOTER | Hints::NAVIGATION | Hints::SIDEBAR)
}

/// Whether the block stands where a script would take it away, which tells so in any language.
fn is_fallback(page: &Page, block: &Block) -> bool {
    let tree = &page.tree;
    let is_named = |id| {
        let mut names = tree.classes(id).chain(tree.attr(id, Attr::Id));
        tree.tag(id) == Tag::Noscript
            || (tree.tag(id) != Tag::Body
                && names.any(|name| {
                    ["noscript", "no-js", "nojs", "no-script"]
                        .iter()
                        .any(|part| name.contains(part))
                }))
            || (has_mount_name(page, id) && !page.measures.holds(id, Holds::MAIN | Holds::HEADING))
    };
    block.bytes as usize <= MAX_REQUEST_BYTES && tree.lineage(block.start).take(4).any(is_named)
}

fn has_mount_name(page: &Page, id: NodeId) -> bool {
    page.tree.attr(id, Attr::Id).is_some_and(|name| MOUNT_IDS.contains(&name))
}

/// Whether the element is empty and a script will fill it: a framework's root, or a custom element
/// on its own.
fn is_mount(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let is_custom = || {
        let is_aside = Hints::COOKIE
            | Hints::POPUP
            | Hints::ICON
            | Hints::CONTROL
            | Hints::SHARE
            | Hints::WIDGET;
        tree.attr(id, Attr::ElementName).is_some_and(|name| name.contains('-'))
            && page.role(id) == Role::Plain
            && !page.has_hint(id, is_aside)
            && matches!(
                tree.tag(page.measures.owner(id)),
                Tag::Body | Tag::Main | Tag::Div | Tag::Section | Tag::Article
            )
            && !tree
                .lineage(id)
                .take(8)
                .any(|node| is_edge(page, node) || tree.tag(node) == Tag::Nav)
    };
    page.measures.words(id) == 0 && (has_mount_name(page, id) || is_custom())
}

/// Whether a text, given in lower case, says "Loading…" or asks the reader to turn scripts on.
pub fn is_placeholder(text: &str) -> bool {
    let bare = text.trim_matches(|c: char| !c.is_alphanumeric());
    let is_wait = ["loading", "please wait"].iter().any(|start| {
        bare == *start
            || (bare.starts_with(start)
                && text.len() < 40
                && (text.ends_with('…') || text.ends_with("...")))
    });
    is_wait || (text.len() <= MAX_REQUEST_BYTES && asks_for_scripts(text))
}

fn asks_for_scripts(text: &str) -> bool {
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let mut plain = String::from(" ");
    for &word in &words {
        match word {
            "javascript" | "js" | "scripts" | "scripting" => plain += "* ",
            _ if plain.ends_with("* ") && FILLERS.contains(&word) => {}
            _ => plain.extend([word, " "]),
        }
    }
    let is_lesson = ["how to ", "to enable ", "to turn ", "to disable "]
        .iter()
        .any(|start| text.starts_with(start));
    let is_personal = words.len() <= 6 || words.iter().any(|word| PARTIES.contains(word));
    plain.contains('*')
        && is_personal
        && !is_lesson
        && SCRIPT_REQUESTS.iter().any(|request| plain.contains(&format!(" {request} ")))
}
