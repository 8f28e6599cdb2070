//! Warnings that the content may not be what the model came for.

use crate::Page;
use serde::{Deserialize, Serialize};

/// A warning about a page, named in the frontmatter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// The content has only a few words.
    VeryShortContent,
    /// The page tells the reader to subscribe or log in to read on.
    PossiblePaywall,
    /// No main content was found, and the page is nearly all markup.
    HighBoilerplateRatio,
    /// The page is a shell: its scripts would draw the content.
    JavascriptRequired,
    /// The page is a check that the visitor is a person.
    BotChallenge,
    /// The page only asks the reader to log in.
    LoginRequired,
    /// The page only asks for consent to cookies.
    ConsentRequired,
}

impl Signal {
    /// Whether it says that the content was not read at all.
    pub fn is_verdict(self) -> bool {
        matches!(
            self,
            Self::JavascriptRequired
                | Self::BotChallenge
                | Self::LoginRequired
                | Self::ConsentRequired
        )
    }
}

const SHORT_CONTENT_WORDS: std::ops::Range<u32> = 1..60;
const BOILERPLATE_RATIO: usize = 10;
const BOILERPLATE_MAX_WORDS: u32 = 1200;

/// A page with more content than this is not behind a wall, whatever it offers to subscribers.
const TEASER_MAX_WORDS: u32 = 600;
const WALL_MAX_WORDS: u32 = 80;

/// A paywall's sentence either starts with a demand and names an account and a reward, or starts
/// with a subject and makes a statement. These are the lists of each.
const WALL_DEMANDS: &[&str] = &[
    "subscribe",
    "sign in",
    "log in",
    "login",
    "sign up",
    "register",
    "create a",
    "become a",
    "upgrade",
    "you must",
    "you need to",
    "to continue",
    "to keep reading",
    "to read",
    "unlock",
    "continue reading",
];
const WALL_ACCOUNTS: &[&str] = &[
    "subscri",
    "sign in",
    "signed in",
    "log in",
    "logged in",
    "login",
    "sign up",
    "register",
    "account",
    "member",
    "upgrade",
];
const WALL_REWARDS: &[&str] = &[
    "to continue",
    "continue reading",
    "keep reading",
    "read the full",
    "read the rest",
    "read this",
    "to read more",
    "unlock this",
    "unlock the",
    "access this",
    "view this",
    "see this",
    "full article",
    "full story",
    "full access",
];
const WALL_SUBJECTS: &[&str] = &["this ", "the rest of this", "you have ", "you've ", "you’ve "];
const WALL_STATEMENTS: &[&str] = &[
    "for subscribers",
    "to subscribers",
    "subscribers only",
    "subscriber-only",
    "members only",
    "member-only",
    "for paid",
    "for paying",
    "requires a subscription",
    "free article",
    "article limit",
];

/// Returns the warnings that any text with this many words gets.
pub fn of_text(word_count: u32) -> Vec<Signal> {
    Vec::from_iter(SHORT_CONTENT_WORDS.contains(&word_count).then_some(Signal::VeryShortContent))
}

/// Returns the warnings for a page, given the number of words that were selected and the size of
/// its HTML.
pub fn of_page(
    page: &Page,
    word_count: u32,
    extracted_main: bool,
    html_bytes: usize,
) -> Vec<Signal> {
    let mut signals = of_text(word_count);
    if word_count <= TEASER_MAX_WORDS && page.paragraphs(3..=WALL_MAX_WORDS).any(is_wall) {
        signals.push(Signal::PossiblePaywall);
    }
    let is_mostly_markup = html_bytes >= BOILERPLATE_RATIO * page.text_bytes().max(1);
    if !extracted_main && is_mostly_markup && word_count < BOILERPLATE_MAX_WORDS {
        signals.push(Signal::HighBoilerplateRatio);
    }
    signals
}

/// Whether a paragraph is a paywall's, which addresses the reader from the start of a sentence. An
/// article about paywalls quotes or describes one further in.
fn is_wall(mut paragraph: String) -> bool {
    paragraph.make_ascii_lowercase();
    paragraph.split(['.', '!', '?']).any(|sentence| {
        let sentence = sentence.trim_start().trim_start_matches("please ");
        let opens = |phrases: &[&str]| phrases.iter().any(|phrase| sentence.starts_with(phrase));
        let has = |phrases: &[&str]| phrases.iter().any(|phrase| sentence.contains(phrase));
        (opens(WALL_DEMANDS) && has(WALL_ACCOUNTS) && has(WALL_REWARDS))
            || (opens(WALL_SUBJECTS) && has(WALL_STATEMENTS))
    })
}
