//! Recognises pages that stand in for the content: empty shells, bot checks and login forms.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT};
use crate::signals::metadata;
use crate::signals::quality::Signal;

/// No page with more visible words than this is judged.
const MAX_WORDS: u32 = 300;

/// The most words of its own, outside links and navigation, that each kind of page has.
const MAX_CHALLENGE_WORDS: u32 = 100;
const MAX_LOGIN_WORDS: u32 = 70;
const MAX_SHELL_WORDS: u32 = 8;

const CHALLENGE_TITLES: &[&str] = &[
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
const CHALLENGE_SENTENCES: &[&str] = &[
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
/// In the scripts of the challenge pages of Cloudflare, DataDome, Imperva, PerimeterX and AWS.
const CHALLENGE_SCRIPTS: &[&str] =
    &["_cf_chl_opt", "captcha-delivery.com", "_Incapsula_Resource", "px-captcha", "gokuProps"];

const LOGIN_TITLES: &[&str] =
    &["log in", "login", "log on", "sign in", "sign-in", "signin", "authentication required"];
const LOGIN_SENTENCES: &[&str] = &[
    "you must be logged in to view",
    "you must be signed in to view",
    "you must log in to",
    "you must sign in to",
    "you need to log in to",
    "you need to sign in",
    "log in to continue",
    "sign in to continue",
    "log in to view",
    "sign in to view",
    "login required",
];

/// The ids of the elements that common frameworks draw into.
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

pub fn judge(page: &Page, source: &str) -> Option<Signal> {
    if page.blocks.iter().map(|block| block.words).sum::<u32>() > MAX_WORDS {
        return None;
    }
    let clues = Clues::of(page);
    let has_challenge_script = || CHALLENGE_SCRIPTS.iter().any(|mark| source.contains(mark));
    let is_challenge = CHALLENGE_TITLES.iter().any(|it| clues.title.starts_with(it))
        || clues.says(CHALLENGE_SENTENCES)
        || (clues.own_words <= MAX_SHELL_WORDS && clues.link_words == 0 && has_challenge_script());
    if is_challenge && clues.own_words <= MAX_CHALLENGE_WORDS && !clues.has_code {
        Some(Signal::BotChallenge)
    } else if clues.is_login(page) {
        Some(Signal::LoginRequired)
    } else {
        clues.is_shell(page, source).then_some(Signal::JavascriptRequired)
    }
}

struct Clues {
    /// These two are in lower case.
    title: String,
    paragraphs: Vec<String>,
    /// Neither counts navigation, or a placeholder such as "Loading…".
    own_words: u32,
    link_words: u32,
    has_placeholder: bool,
    has_code: bool,
}

impl Clues {
    fn of(page: &Page) -> Self {
        let title = metadata::title(&page.tree).unwrap_or_default();
        let mut clues = Self {
            title: title.trim().to_ascii_lowercase().replace('’', "'"),
            paragraphs: Vec::new(),
            own_words: 0,
            link_words: 0,
            has_placeholder: false,
            has_code: page.blocks.iter().any(|it| page.role(it.owner) == crate::Role::Code),
        };
        for block in &page.blocks {
            let text = page.join_text(page.visible(block.nodes())).to_ascii_lowercase();
            if is_placeholder(&text) {
                clues.has_placeholder = true;
            } else if !block.is_furniture {
                // A picture with no words around it is content too.
                clues.own_words += block.words.max(1) - block.link_words;
                clues.link_words += block.link_words;
            }
            clues.paragraphs.push(text);
        }
        clues
    }

    /// A wall addresses the reader from the start of a sentence.
    fn says(&self, phrases: &[&str]) -> bool {
        let mut sentences = self
            .paragraphs
            .iter()
            .flat_map(|text| [text.as_str()].into_iter().chain(text.split(". ").skip(1)));
        sentences.any(|sentence| {
            phrases.iter().any(|phrase| sentence.trim_start_matches("please ").starts_with(phrase))
        })
    }

    fn is_login(&self, page: &Page) -> bool {
        let tree = &page.tree;
        let has_field = |kind: &str| {
            page.visible(0..tree.len())
                .any(|id| tree.tag(id) == Tag::Input && tree.attr_is(id, Attr::Type, kind))
        };
        let is_named =
            |text: &str| LOGIN_TITLES.iter().any(|it| text.starts_with(it) || text.ends_with(it));
        let is_titled = is_named(&self.title)
            || tree.all(ROOT, Tag::H1).any(|id| is_named(&page.text_of(id).to_ascii_lowercase()));
        let has_form = if is_titled {
            has_field("password") || has_field("email")
        } else {
            has_field("password") && self.own_words <= MAX_SHELL_WORDS
        };
        let is_told = self.says(LOGIN_SENTENCES) && self.own_words <= MAX_LOGIN_WORDS / 3;
        self.own_words + self.link_words <= MAX_LOGIN_WORDS
            && !self.has_code
            && (has_form || is_told)
    }

    fn is_shell(&self, page: &Page, source: &str) -> bool {
        let tree = &page.tree;
        let words = self.own_words + self.link_words;
        let is_mount = |id: NodeId| {
            let is_named = tree.attr(id, Attr::Id).is_some_and(|name| MOUNT_IDS.contains(&name))
                || tree.attr_is(id, Attr::ElementName, "app-root");
            is_named && page.measures.words(id) == 0
        };
        let has_script = || source.contains("<script") || source.contains("<SCRIPT");
        let is_waiting = || self.has_placeholder || (0..tree.len()).any(is_mount);
        let pleads = || {
            tree.all(ROOT, Tag::Noscript)
                .any(|id| is_placeholder(&tree.raw_text(id).to_ascii_lowercase()))
        };
        match words {
            0 => has_script() || self.has_placeholder || pleads(),
            1..=MAX_SHELL_WORDS => !self.has_code && is_waiting() && (has_script() || pleads()),
            _ => false,
        }
    }
}

/// "Loading…", or a plea to turn scripts on.
fn is_placeholder(text: &str) -> bool {
    let pleas = ["enable", "require", "need", "turn on", "disabled", "without"];
    let bare = text.trim_matches(|c: char| !c.is_alphanumeric());
    let is_wait = ["loading", "please wait"].iter().any(|it| {
        bare == *it
            || (bare.starts_with(it)
                && text.len() < 40
                && (text.ends_with('…') || text.ends_with("...")))
    });
    is_wait
        || (text.len() < 250
            && text.contains("javascript")
            && pleas.iter().any(|it| text.contains(it)))
}
