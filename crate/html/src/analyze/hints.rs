//! Reads the names on each element once: as hints for the rules, and as words for the model.

use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, Span, Tree};
use crate::vocabulary::{Hints, NAMES, WORDS};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// The model sees only the first words of an attribute. Utility frameworks put dozens on an
/// element, and the rest tell it nothing.
const MAX_WORDS_PER_VALUE: usize = 16;

/// A word's place in the model's table of weights.
pub type Bucket = u16;

/// FNV-1a of ASCII letters in lower case. The model's weights depend on it.
#[derive(Clone, Copy)]
pub struct WordHash(u64);

impl WordHash {
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn of(word: &str) -> Self {
        word.bytes().fold(Self::EMPTY, Self::with)
    }

    pub const fn with(self, byte: u8) -> Self {
        Self((self.0 ^ (byte | 0x20) as u64).wrapping_mul(0x0100_0000_01b3))
    }

    pub fn bucket(self) -> Bucket {
        (self.0 ^ (self.0 >> 32) ^ (self.0 >> 48)) as Bucket
    }
}

const FILTER_SIZE: usize = 4096;

struct Dictionary {
    entries: FxHashMap<u64, Hints>,
    /// A filter by hash that rejects most words without a lookup in `entries`.
    may_hold: [bool; FILTER_SIZE],
}

static BY_WORD: LazyLock<Dictionary> = LazyLock::new(|| Dictionary::new(WORDS));
static BY_NAME: LazyLock<Dictionary> = LazyLock::new(|| Dictionary::new(NAMES));

impl Dictionary {
    fn new(groups: &[(Hints, &str)]) -> Self {
        let mut dictionary = Self { entries: FxHashMap::default(), may_hold: [false; FILTER_SIZE] };
        for (hints, entries) in groups {
            for word in entries.split(' ').map(WordHash::of) {
                *dictionary.entries.entry(word.0).or_default() |= *hints;
                dictionary.may_hold[usize::from(word.bucket()) % FILTER_SIZE] = true;
            }
        }
        dictionary
    }

    fn get(&self, word: WordHash) -> Hints {
        let may_hold = self.may_hold[usize::from(word.bucket()) % FILTER_SIZE];
        may_hold.then(|| self.entries.get(&word.0).copied()).flatten().unwrap_or_default()
    }
}

/// The hints and the words that one attribute's value gives.
#[derive(Clone, Copy, Default)]
struct ValueNames {
    hints: Hints,
    words: Span,
}

#[derive(Clone, Copy, Default)]
struct Named {
    class_words: Span,
    other_words: Span,
}

/// The hints and the words in the names of each element.
pub struct Naming {
    hints: Vec<Hints>,
    /// For each node, its entry in `named`. Texts and elements with no names share the first.
    entries: Vec<u32>,
    named: Vec<Named>,
    words: Vec<Bucket>,
}

impl Naming {
    #[inline(never)]
    pub fn read(tree: &Tree) -> Self {
        let mut naming = Self {
            hints: vec![Hints::empty(); tree.len()],
            entries: vec![0; tree.len()],
            named: vec![Named::default()],
            words: Vec::with_capacity(4096),
        };
        let mut classes: FxHashMap<&str, ValueNames> =
            FxHashMap::with_capacity_and_hasher(512, Default::default());
        for id in (0..tree.len()).filter(|&id| tree.tag(id) != Tag::Text) {
            let class = tree.attr(id, Attr::Class).map_or_else(ValueNames::default, |class| {
                *classes.entry(class).or_insert_with(|| naming.read_value(class))
            });
            let mut hints = class.hints | of_tag(tree.tag(id));
            let first_word = naming.words.len();
            for (name, value) in tree.attrs(id) {
                hints |= match name {
                    Attr::AriaRole => of_role(value) | naming.read_value(value).hints,
                    Attr::ElementName if value.contains('-') => naming.read_value(value).hints,
                    Attr::Id if !is_heading_slug(tree, id) => {
                        naming.read_value(value).hints - CLASS_ONLY
                    }
                    Attr::Itemprop | Attr::TestId => naming.read_value(value).hints - CLASS_ONLY,
                    Attr::As if Tag::from_name(value.as_bytes()).is_block() => Hints::BLOCK,
                    Attr::Style => match tree.style(id, "display") {
                        Some("block") => Hints::BLOCK,
                        Some("table") => Hints::TABLE,
                        _ => continue,
                    },
                    _ => continue,
                };
            }
            let other_words = Span::new(first_word, naming.words.len());
            naming.hints[id] = hints;
            if !class.words.range().is_empty() || !other_words.range().is_empty() {
                naming.entries[id] = naming.named.len() as u32;
                naming.named.push(Named { class_words: class.words, other_words });
            }
        }
        naming
    }

    pub fn hints(&self, id: NodeId) -> Hints {
        self.hints[id]
    }

    pub fn add_hints(&mut self, id: NodeId, hints: Hints) {
        self.hints[id] |= hints;
    }

    pub fn words(&self, id: NodeId) -> impl Iterator<Item = Bucket> {
        let Named { class_words, other_words } = self.named(id);
        self.words[class_words.range()].iter().chain(&self.words[other_words.range()]).copied()
    }

    /// Returns a value that is equal for elements whose classes start with the same word.
    pub fn first_class_word(&self, id: NodeId) -> Bucket {
        self.words[self.named(id).class_words.range()].first().copied().unwrap_or(0)
    }

    fn named(&self, id: NodeId) -> Named {
        self.named[self.entries[id] as usize]
    }

    fn read_value(&mut self, value: &str) -> ValueNames {
        let (by_word, by_name) = (&*BY_WORD, &*BY_NAME);
        let first_word = self.words.len();
        let mut hints = Hints::empty();
        for name in value.split_ascii_whitespace() {
            let (hash, is_variant) =
                name.bytes().fold((WordHash::EMPTY, false), |(hash, is_variant), byte| {
                    (hash.with(byte), is_variant | (byte == b':') | (byte == b'['))
                });
            if (is_variant || name.starts_with("d-")) && is_shown_on_wide_screens(name) {
                hints |= Hints::SHOWN;
            }
            if is_variant && matches!(name, "text-[0]" | "text-[0px]") {
                hints |= Hints::SIZELESS;
            }
            // Variants and arbitrary values of utility frameworks describe looks, not purpose.
            if is_variant {
                continue;
            }
            hints |= by_name.get(hash);
            let mut meant = Hints::all();
            for_each_word(name, |word| {
                if word.0 == HAS.0 {
                    meant = PAGE_PARTS.complement();
                }
                hints |= by_word.get(word) & meant;
                if self.words.len() - first_word < MAX_WORDS_PER_VALUE {
                    self.words.push(word.bucket());
                }
            });
        }
        ValueNames { hints, words: Span::new(first_word, self.words.len()) }
    }
}

/// `has-sidebar` and `hasDisclaimer` tell what an element holds, and not that it is such a part.
const HAS: WordHash = WordHash::EMPTY.with(b'h').with(b'a').with(b's');
const PAGE_PARTS: Hints = Hints::NAVIGATION
    .union(Hints::HEADER)
    .union(Hints::FOOTER)
    .union(Hints::SIDEBAR)
    .union(Hints::COMMENT);

/// These hints come from what a style sheet does with a class, so an id such as `hidden` or
/// `warning` does not give them.
const CLASS_ONLY: Hints = Hints::HIDDEN
    .union(Hints::BLOCK)
    .union(Hints::CALLOUT)
    .union(Hints::MATH)
    .union(Hints::SIGNATURE)
    .union(Hints::PERMALINK)
    .union(Hints::CODE_LABEL);

/// Splits at anything but a letter, and before a capital that follows a small letter.
fn for_each_word(name: &str, mut visit: impl FnMut(WordHash)) {
    let (bytes, mut at) = (name.as_bytes(), 0);
    while at < bytes.len() {
        let (start, mut word) = (at, WordHash::EMPTY);
        while at < bytes.len() && bytes[at].is_ascii_uppercase() {
            (word, at) = (word.with(bytes[at]), at + 1);
        }
        while at < bytes.len() && bytes[at].is_ascii_lowercase() {
            (word, at) = (word.with(bytes[at]), at + 1);
        }
        match at - start {
            0 => at += 1,
            1 => {}
            _ => visit(word),
        }
    }
}

/// Whether a class shows its element on wide screens, as Tailwind's `md:block` (under any name for
/// the breakpoint) and Bootstrap's `d-md-block` do.
fn is_shown_on_wide_screens(class: &str) -> bool {
    let is_breakpoint = |variant: &str| {
        !["max-", "hover", "focus", "group", "peer", "print", "dark", "data", "["]
            .iter()
            .any(|state| variant.starts_with(state))
    };
    let display = match class.split_once(':') {
        Some((variant, display)) if is_breakpoint(variant) => display,
        None if class.starts_with("d-") && class.as_bytes().get(4) == Some(&b'-') => &class[5..],
        _ => return false,
    };
    matches!(display, "block" | "flex" | "grid" | "contents" | "visible" | "not-sr-only")
        || display.starts_with("inline")
        || display.starts_with("table")
}

/// Whether the element's id was made from a heading. There `id="comments"` names a subject, and not
/// what the element is for.
fn is_heading_slug(tree: &Tree, id: NodeId) -> bool {
    let is_heading = |node| tree.tag(node).heading_level().is_some();
    let is_generated_section = tree.tag(id) == Tag::Section && tree.attr(id, Attr::Class).is_none()
        || tree.attr(id, Attr::Class) == Some("section");
    is_heading(id)
        || tree.tag(id) == Tag::Dt
        || (is_generated_section && tree.child_elements(id).take(3).any(is_heading))
}

fn of_tag(tag: Tag) -> Hints {
    match tag {
        Tag::Main => Hints::MAIN,
        Tag::Article => Hints::ARTICLE,
        Tag::Nav => Hints::NAVIGATION,
        Tag::Header => Hints::HEADER,
        Tag::Footer => Hints::FOOTER,
        Tag::Aside => Hints::SIDEBAR,
        Tag::Form | Tag::Label | Tag::Fieldset => Hints::FORM,
        Tag::Figure | Tag::Figcaption => Hints::CAPTION,
        Tag::Details => Hints::COLLAPSIBLE,
        Tag::Button => Hints::CONTROL,
        Tag::Noscript => Hints::CONCEALED,
        Tag::Time => Hints::BYLINE,
        Tag::Blockquote => Hints::QUOTE,
        Tag::Li => Hints::LIST_ITEM,
        Tag::Section => Hints::SECTION,
        Tag::Math => Hints::MATH,
        _ => Hints::empty(),
    }
}

fn of_role(role: &str) -> Hints {
    match role {
        "main" => Hints::MAIN,
        "article" => Hints::ARTICLE,
        "banner" => Hints::HEADER,
        "contentinfo" => Hints::FOOTER,
        "complementary" => Hints::SIDEBAR,
        "table" | "grid" | "treegrid" => Hints::TABLE,
        _ => Hints::empty(),
    }
}
