//! What a block's own text looks like.

use super::model::BUCKETS;
use crate::Page;
use crate::analyze::blocks::Block;
use crate::analyze::hints::{Bucket, WordHash};
use crate::dom::names::Tag;
use crate::dom::tree::Span;

/// Only this much of a block's text is read. Its start tells its kind, and stopping there keeps
/// long pages fast.
const SAMPLE_BYTES: usize = 160;

/// In a block with no more words, a word is a label, and has another weight than in a sentence.
const LABEL_WORDS: u32 = 6;

/// Counts and marks in the text of one block.
#[derive(Default)]
pub struct Wording {
    /// The place of the block's words in the page's shared list of words.
    pub words: Span,
    /// A hash that is equal for blocks with the same text.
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

/// What a block's text ends with.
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
    #[inline(never)]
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
        let (mut digits, mut capitals, mut commas, mut stops) = (0u8, 0u8, 0u8, 0u8);
        for &byte in bytes {
            digits += u8::from(byte.is_ascii_digit());
            capitals += u8::from(byte.is_ascii_uppercase());
            commas += u8::from(byte == b',');
            stops += u8::from(byte == b'.');
        }
        self.digits += u16::from(digits);
        self.capitals += u16::from(capitals);
        self.commas += u16::from(commas);
        self.stops += u16::from(stops);
        self.has_price |= text.len() < 40
            && (digits > 0 || text.len() <= 3)
            && text.contains(['$', '€', '£', '¥', '₹']);
        for_each_word(bytes, |word| words.push(word));
    }
}

/// Visits the bucket of each word. All digits hash alike, so that dates and counts of one shape
/// share a bucket.
pub fn for_each_word(text: &[u8], mut visit: impl FnMut(Bucket)) {
    // What each byte adds to a word, or 0 if it ends one.
    const IN_WORD: [u8; 256] = {
        let (mut table, mut index) = ([0; 256], 0);
        while index < table.len() {
            table[index] = match index as u8 {
                b'0'..=b'9' => b'0',
                byte @ (b'a'..=b'z' | b'A'..=b'Z' | 0x80..) => byte,
                _ => 0,
            };
            index += 1;
        }
        table
    };
    let mut bytes = text.iter().map(|&byte| IN_WORD[usize::from(byte)]);
    while let Some(first) = bytes.find(|&byte| byte != 0) {
        let rest = bytes.by_ref().take_while(|&byte| byte != 0);
        visit(rest.fold(WordHash::EMPTY.with(first), WordHash::with).bucket());
    }
}

/// A set of words, with a bit for each bucket.
pub struct BucketSet(Box<[u64; BUCKETS / 64]>);

impl Default for BucketSet {
    fn default() -> Self {
        Self(Box::new([0; _]))
    }
}

impl BucketSet {
    pub fn contains(&self, word: Bucket) -> bool {
        self.0[usize::from(word / 64)] >> (word % 64) & 1 == 1
    }

    /// Returns whether the word is new.
    pub fn insert(&mut self, word: Bucket) -> bool {
        let is_new = !self.contains(word);
        self.0[usize::from(word / 64)] |= 1 << (word % 64);
        is_new
    }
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
