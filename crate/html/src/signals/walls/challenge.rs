//! Recognises a bot check: by its markup in any language, or by the usual English wordings.

use super::short_page::{ShortPage, has_any_in_any_case};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT};
use crate::vocabulary::Hints;
use smartfetch_document::search::{has, pieces_after};

/// The most words outside links and navigation of a page that is known only by its puzzle.
const MAX_WORDS: u32 = 150;

/// The same for a page that is known only by its wording, which an article could quote.
const MAX_WORDS_IF_WORDED: u32 = 100;

/// A page with no more words than these is blank but for its script.
const MAX_BARE_WORDS: u32 = 8;

/// A check stands alone. With more links it is a guarded form on one of the site's own pages.
const MAX_LINKS: usize = 12;

const TITLES: &[&str] = &[
    "just a moment",
    "attention required",
    "checking your browser",
    "making sure you're not a bot",
    "pardon our interruption",
    "access to this page has been denied",
    "are you a robot",
    "are you a human",
    "robot check",
    "robot or human",
    "human verification",
    "client challenge",
    "ddos-guard",
    "vercel security checkpoint",
];
const SENTENCES: &[&str] = &[
    "verify you are human",
    "verify you are a human",
    "verify that you are human",
    "verifying you are human",
    "confirm you are human",
    "confirm you are a human",
    "prove you are human",
    "checking your browser",
    "checking if the site connection is secure",
    "enable javascript and cookies to continue",
    "enable js and disable any ad blocker",
    "complete the security check",
    "press & hold",
    "our systems have detected unusual traffic",
    "sorry, you have been blocked",
    "request unsuccessful. incapsula",
];

/// Marks in the source that only a vendor's own check page has.
const CHECK_PAGE_MARKS: &[&str] = &[
    "_cf_chl_opt",                  // Cloudflare
    "captcha-delivery.com",         // DataDome
    "px-captcha",                   // PerimeterX
    "gokuProps",                    // AWS WAF
    "anubis_challenge",             // Anubis
    "sec-if-cpt-container",         // Akamai
    "/.well-known/ddos-guard/",     // DDoS-Guard
    "/.well-known/sgcaptcha/",      // SiteGround
    "/.well-known/vercel/security", // Vercel
];

/// Imperva's script, which it also adds to ordinary pages.
const GUARD_SCRIPT_MARK: &str = "_Incapsula_Resource";

/// Parts of the names and addresses of puzzles. Besides the general word, which reCAPTCHA, hCaptcha
/// and most others have, these are Cloudflare's, GeeTest's, ALTCHA's and Arkose's.
const PUZZLE_NAMES: [&str; 5] = ["captcha", "turnstile", "geetest", "altcha", "arkoselabs"];

/// Whether the page's markup or wording shows that it is a bot check.
pub fn is_challenge(short: &ShortPage, source: &str) -> bool {
    let is_worded =
        TITLES.iter().any(|title| short.title.starts_with(title)) || short.says(SENTENCES);
    let is_bare = short.own_words <= MAX_BARE_WORDS && short.link_words == 0;
    let shows_puzzle =
        || short.own_words <= MAX_WORDS && short.visible().any(|id| is_puzzle(short, id));
    (is_worded && short.own_words <= MAX_WORDS_IF_WORDED)
        || (is_bare && has(source, GUARD_SCRIPT_MARK))
        || (has_no_other_purpose(short)
            && (CHECK_PAGE_MARKS.iter().any(|mark| has(source, mark)) || shows_puzzle()))
}

/// Whether the page loads a puzzle's script and has something to start it with. Shells and short
/// pages load such scripts too, so this is weaker than [`is_challenge`].
pub fn loads_puzzle(short: &ShortPage, source: &str) -> bool {
    let tree = &short.page.tree;
    let starts_check = |id| {
        let mut names = [Attr::Id, Attr::Class].into_iter().filter_map(|name| tree.attr(id, name));
        matches!(tree.tag(id), Tag::Button | Tag::Form | Tag::Input | Tag::Canvas)
            || (tree.tag(id) == Tag::A && tree.attr(id, Attr::Href).is_none_or(|href| href == "#"))
            || names.any(|name| has_any_in_any_case(name, &["verif", "challenge"]))
    };
    // reCAPTCHA's `render` parameter asks for a score in the background, with no puzzle.
    let is_puzzle_script = |tag: &str| {
        (has_any_in_any_case(tag, &PUZZLE_NAMES) || tag.contains("challenge"))
            && (!tag.contains("render=") || tag.contains("render=explicit"))
            && !tag.contains("/scripts/jsd/")
    };
    let has_puzzle_script = || {
        let source = source.to_ascii_lowercase();
        pieces_after(&source, "<script")
            .filter_map(|rest| rest.split('>').next())
            .any(is_puzzle_script)
    };
    short.own_words <= MAX_WORDS
        && has_no_other_purpose(short)
        && short.visible().any(starts_check)
        && has_puzzle_script()
}

/// Whether the page is neither a text of the site nor a form that takes more than a puzzle's answer.
fn has_no_other_purpose(short: &ShortPage) -> bool {
    let (page, tree) = (short.page, &short.page.tree);
    let takes_answer = |id| {
        let names = [Attr::Name, Attr::Id, Attr::Class].map(|name| tree.attr(id, name));
        let is_in_puzzle = || tree.lineage(id).any(|node| is_puzzle(short, node));
        names
            .into_iter()
            .flatten()
            .any(|name| has_any_in_any_case(name, &["captcha", "answer", "code"]))
            || (short.fields().nth(1).is_none() && is_in_puzzle())
    };
    tree.all(ROOT, Tag::A).count() <= MAX_LINKS
        && !page.blocks.iter().any(|block| block.inherited.contains(Hints::ARTICLE))
        && short.fields().all(takes_answer)
}

/// Whether the element is a puzzle's box, frame or picture, or the form that sends its answer.
fn is_puzzle(short: &ShortPage, id: NodeId) -> bool {
    let tree = &short.page.tree;
    let names: &[Attr] = match tree.tag(id) {
        Tag::Form => &[Attr::Action, Attr::Id, Attr::Class],
        Tag::Img | Tag::Iframe => &[Attr::Src, Attr::Id],
        Tag::Input => &[Attr::Name],
        Tag::Div | Tag::Span | Tag::Canvas | Tag::Other => {
            &[Attr::Id, Attr::Class, Attr::ElementName]
        }
        _ => return false,
    };
    // Both are on ordinary pages: a badge for scoring in the background, and a frame that has it.
    let is_background =
        |value: &str| has_any_in_any_case(value, &["grecaptcha-", "size=invisible"]);
    let mut values = names.iter().filter_map(|&name| tree.attr(id, name));
    values.any(|value| has_any_in_any_case(value, &PUZZLE_NAMES) && !is_background(value))
}
