//! What a block's own text looks like.

use crate::html::Page;
use crate::html::blocks::Block;
use crate::html::hints::{Bucket, WordHash};
use crate::html::names::Tag;
use crate::html::tree::Span;

/// The start of a block tells its kind, and reading no further keeps long pages fast.
const SAMPLE_BYTES: usize = 160;

/// In so short a block a word is a label, and means something else than in a sentence.
const LABEL_WORDS: u32 = 6;

#[derive(Default)]
pub struct Wording {
    /// Into the shared list of words.
    pub words: Span,
    /// Equal for blocks with the same text.
    pub fingerprint: u64,
    pub sampled: u16,
    pub digits: u16,
    pub capitals: u16,
    pub commas: u16,
    pub stops: u16,
    pub has_price: bool,
    pub ending: Ending,
    pub links: u16,
    pub images: u16,
    pub breaks: u16,
    pub bold_words: u32,
    pub italic_words: u32,
    pub code_words: u32,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Word,
    Ellipsis,
    Colon,
    Question,
    Stop,
}

impl Wording {
    pub fn read(page: &Page, block: &Block, words: &mut Vec<Bucket>) -> Self {
        let tree = &page.tree;
        let mut wording = Self::default();
        let first_word = words.len();
        let mut last_text = "";
        let inline_ancestors =
            tree.lineage(tree.parent(block.start)).take_while(|&id| id > block.owner);
        for id in inline_ancestors.chain(page.visible(block.nodes())) {
            match tree.tag(id) {
                Tag::Text => {
                    let text = tree.text(id).trim_ascii();
                    if !text.is_empty() {
                        last_text = text;
                        wording.sample(text, words);
                    }
                }
                Tag::A => wording.links = wording.links.saturating_add(1),
                Tag::Img => wording.images = wording.images.saturating_add(1),
                Tag::Br => wording.breaks = wording.breaks.saturating_add(1),
                Tag::B | Tag::Strong => wording.bold_words += page.measures.words(id),
                Tag::I | Tag::Em | Tag::Small => wording.italic_words += page.measures.words(id),
                Tag::Code => wording.code_words += page.measures.words(id),
                _ => {}
            }
        }
        wording.ending = ending(last_text);
        wording.words = Span::new(first_word, words.len());
        let mix = |hash: u64, &word: &Bucket| {
            (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23)
        };
        wording.fingerprint = words[first_word..].iter().fold(block.bytes.into(), mix);
        wording
    }

    fn sample(&mut self, text: &str, words: &mut Vec<Bucket>) {
        let bytes = &text.as_bytes()[..text.len().min(SAMPLE_BYTES - usize::from(self.sampled))];
        self.sampled += bytes.len() as u16;
        for &byte in bytes {
            self.digits += u16::from(byte.is_ascii_digit());
            self.capitals += u16::from(byte.is_ascii_uppercase());
            self.commas += u16::from(byte == b',');
            self.stops += u16::from(byte == b'.');
        }
        self.has_price |= text.len() < 40 && text.contains(['$', '€', '£', '¥', '₹']);
        for_each_word(bytes, |word| words.push(word));
    }
}

/// Every digit counts as the same, so dates and counts of one shape share a bucket.
pub fn for_each_word(text: &[u8], mut visit: impl FnMut(Bucket)) {
    let mut word = None;
    for &byte in text {
        if byte.is_ascii_alphanumeric() || byte >= 0x80 {
            word = Some(word.unwrap_or(WordHash::EMPTY).with(if byte.is_ascii_digit() {
                b'0'
            } else {
                byte
            }));
        } else if let Some(word) = word.take() {
            visit(word.bucket());
        }
    }
    word.into_iter().for_each(|word| visit(word.bucket()));
}

/// The bucket that the model keeps for a word in a block of this length.
pub fn in_context(word: Bucket, block: &Block) -> Bucket {
    if block.words <= LABEL_WORDS { word ^ 0x5bd1 } else { word }
}

fn ending(text: &str) -> Ending {
    let text = text.trim_end_matches(['"', '”', '’', ')', ']', '\u{a0}']);
    match text.chars().next_back() {
        Some('…') => Ending::Ellipsis,
        Some('.') if text.ends_with("..") => Ending::Ellipsis,
        Some('.' | '!' | '。' | '！') => Ending::Stop,
        Some('?' | '？') => Ending::Question,
        Some(':' | '：') => Ending::Colon,
        _ => Ending::Word,
    }
}
