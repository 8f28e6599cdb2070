//! Recognises pages that stand in for the content: empty shells, frames and walls.

use crate::analyze::blocks::Block;
use crate::dom::names::Tag;
use crate::elements::embed;
use crate::signals::quality::Signal;
use crate::signals::walls::{ShortPage, challenge, consent, login};
use crate::signals::{metadata, shell};
use crate::{Page, Role};
use url::Url;

/// A page with more visible words is no bot check, login page or frame around another.
const MAX_WORDS: u32 = 300;

/// A request for consent and a shell's hidden placeholders can be longer, up to this.
const MAX_WORDY_WORDS: u32 = 800;

/// A page with more visible text is content, even if that has few spaces and so counts few words.
const MAX_TEXT_BYTES: usize = 256 << 10;

/// The most words of its own that a page has if it only frames another.
const MAX_FRAMING_WORDS: u32 = 12;

const MAX_FRAMES: usize = 4;

/// Tells why the page is not the content that was asked for, if it is not. `source` is its HTML.
pub fn judge(page: &Page, source: &str) -> Option<Signal> {
    let words = visible_words(page);
    if words > MAX_WORDY_WORDS || page.text_bytes() > MAX_TEXT_BYTES {
        return None;
    }
    let is_shell = shell::only_hides_placeholders(page, source)
        || (words <= MAX_WORDS && shell::is_shell(page, source));
    let has_code = page.blocks.iter().any(|block| page.role(block.owner) == Role::Code);
    if has_code || (words > MAX_WORDS && !consent::offers_choice(page)) {
        return is_shell.then_some(Signal::JavascriptRequired);
    }
    let short = ShortPage::of(page);
    if words <= MAX_WORDS && challenge::is_challenge(&short, source) {
        Some(Signal::BotChallenge)
    } else if words <= MAX_WORDS && login::is_login(&short) {
        Some(Signal::LoginRequired)
    } else if consent::is_consent_wall(&short, is_shell) {
        Some(Signal::ConsentRequired)
    } else if is_shell {
        Some(Signal::JavascriptRequired)
    } else {
        challenge::loads_puzzle(&short, source).then_some(Signal::BotChallenge)
    }
}

/// The addresses of the content, if the page does little else than frame it.
pub fn framed_urls(page: &Page) -> Vec<Url> {
    let is_own = |block: &&Block| {
        !block.is_furniture
            && !page.tree.lineage(block.start).take(4).any(|id| page.tree.tag(id) == Tag::Noframes)
    };
    let own_words = || {
        page.blocks.iter().filter(is_own).map(|block| block.words - block.link_words).sum::<u32>()
    };
    if visible_words(page) > MAX_WORDS || own_words() > MAX_FRAMING_WORDS {
        return Vec::new();
    }
    let frames = page.visible(0..page.tree.len()).filter(|&id| {
        page.role(id) == Role::Embed && matches!(page.tree.tag(id), Tag::Iframe | Tag::Frame)
    });
    let address = |id| {
        let address = embed::of(page, id)?.address;
        (address.len() <= metadata::MAX_LINK_BYTES).then_some(address)
    };
    frames
        .filter_map(|id| page.base.join(&address(id)?).ok())
        .filter(metadata::is_web)
        .take(MAX_FRAMES)
        .collect()
}

fn visible_words(page: &Page) -> u32 {
    page.blocks.iter().map(|block| block.words.max(1)).sum()
}
