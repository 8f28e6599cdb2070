//! Recognises pages that stand in for the content: empty shells, frames, bot checks and login forms.

use crate::analyze::blocks::Block;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::ROOT;
use crate::elements::embed;
use crate::signals::quality::Signal;
use crate::signals::{metadata, shell};
use crate::{Page, Role};
use url::Url;

/// No page with more visible words than this is judged.
const MAX_WORDS: u32 = 300;

/// The most words of its own, outside links and navigation, that each kind of page has.
const MAX_CHALLENGE_WORDS: u32 = 100;
const MAX_LOGIN_WORDS: u32 = 70;
const MAX_BARE_WORDS: u32 = 8;

const MAX_FRAMING_WORDS: u32 = 12;

const MAX_FRAMES: usize = 4;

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

pub fn judge(page: &Page, source: &str) -> Option<Signal> {
    if !is_small(page) {
        return None;
    }
    let clues = Clues::of(page);
    let has_challenge_script = || CHALLENGE_SCRIPTS.iter().any(|mark| source.contains(mark));
    let is_challenge = CHALLENGE_TITLES.iter().any(|it| clues.title.starts_with(it))
        || clues.says(CHALLENGE_SENTENCES)
        || (clues.own_words <= MAX_BARE_WORDS && clues.link_words == 0 && has_challenge_script());
    if is_challenge && clues.own_words <= MAX_CHALLENGE_WORDS && !clues.has_code {
        Some(Signal::BotChallenge)
    } else if clues.is_login(page) {
        Some(Signal::LoginRequired)
    } else {
        shell::is_shell(page, source).then_some(Signal::JavascriptRequired)
    }
}

/// Where the content is, if the page does little else than frame it.
pub fn framed_urls(page: &Page) -> Vec<Url> {
    let is_own = |block: &&Block| {
        !block.is_furniture
            && !page.tree.lineage(block.start).take(4).any(|it| page.tree.tag(it) == Tag::Noframes)
    };
    let own_words =
        || page.blocks.iter().filter(is_own).map(|it| it.words - it.link_words).sum::<u32>();
    if !is_small(page) || own_words() > MAX_FRAMING_WORDS {
        return Vec::new();
    }
    let frames = page.visible(0..page.tree.len()).filter(|&id| {
        page.role(id) == Role::Embed && matches!(page.tree.tag(id), Tag::Iframe | Tag::Frame)
    });
    let address = |id| {
        embed::of(page, id).map(|it| it.address).filter(|it| it.len() <= metadata::MAX_LINK_BYTES)
    };
    frames
        .filter_map(|id| page.base.join(&address(id)?).ok())
        .filter(metadata::is_web)
        .take(MAX_FRAMES)
        .collect()
}

fn is_small(page: &Page) -> bool {
    page.blocks.iter().map(|block| block.words.max(1)).sum::<u32>() <= MAX_WORDS
}

struct Clues {
    /// These two are in lower case.
    title: String,
    paragraphs: Vec<String>,
    /// Neither counts navigation, or a placeholder such as "Loading…".
    own_words: u32,
    link_words: u32,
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
            has_code: page.blocks.iter().any(|it| page.role(it.owner) == Role::Code),
        };
        for block in &page.blocks {
            let text = page.join_text(page.visible(block.nodes())).to_ascii_lowercase();
            if !block.is_furniture && !shell::is_placeholder(&text) {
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
            || tree.all(ROOT, Tag::H1).any(|id| {
                page.short_text(id).is_some_and(|text| is_named(&text.to_ascii_lowercase()))
            });
        let has_form = if is_titled {
            has_field("password") || has_field("email")
        } else {
            has_field("password") && self.own_words <= MAX_BARE_WORDS
        };
        let is_told = self.says(LOGIN_SENTENCES) && self.own_words <= MAX_LOGIN_WORDS / 3;
        self.own_words + self.link_words <= MAX_LOGIN_WORDS
            && !self.has_code
            && (has_form || is_told)
    }
}
