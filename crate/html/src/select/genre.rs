//! What kind of page this is. It decides whether the page is one document, and it is an input of
//! the block classifier, since comments or cards are the content of one page and clutter on another.

use super::columns::{Columns, amount};
use super::evidence::{Evidence, tag_pair};
use super::wording::BucketSet;
use crate::analyze::hints::Bucket;

/// A kind of page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Genre {
    /// Documentation, from a manual's chapter to an API's class.
    Reference,
    /// A news story, an essay or a blog's post.
    Article,
    /// A forum's thread, or a question with its answers.
    Discussion,
    /// A list of articles, products or results.
    Listing,
    /// The page of one thing that is for sale.
    Product,
    /// A page that presents a firm or a service.
    Landing,
}

impl Genre {
    /// Every genre, in the order of the model's tables.
    pub const ALL: [Self; 6] = [
        Self::Reference,
        Self::Article,
        Self::Discussion,
        Self::Listing,
        Self::Product,
        Self::Landing,
    ];
}

/// The probability that a page is of each of [`Genre::ALL`].
#[derive(Clone, Copy)]
pub struct Genres(pub [f32; Genre::ALL.len()]);

impl Genres {
    /// The probability of one genre.
    pub fn of(self, genre: Genre) -> f32 {
        self.0[genre as usize]
    }

    /// Whether to read the page as documentation. The bar is low, because reading another page so
    /// only keeps more of it.
    pub fn is_reference(self) -> bool {
        self.of(Genre::Reference) > 0.25 && self.of(Genre::Discussion) < 0.5
    }

    /// Whether the page is more likely a discussion than not.
    pub fn is_discussion(self) -> bool {
        self.of(Genre::Discussion) > 0.5
    }

    /// Whether the page is likely one continuous text: a reference or an article.
    pub fn is_document(self) -> bool {
        self.of(Genre::Reference) + self.of(Genre::Article) > 0.5
    }
}

/// In a page's averages, no block counts for more words than this.
const MAX_BLOCK_WORDS: u32 = 60;

/// The weight of one average, and the joint weight of all words of one kind.
const AVERAGE_WEIGHT: f32 = 0.1;
const WORDS_WEIGHT: f32 = 2.0;

impl Evidence<'_> {
    /// Returns the inputs of the genre model, each with its weight: the page's words, the words of
    /// its markup, and the average of each of `columns`.
    pub fn page_terms(&self, columns: &Columns) -> Vec<(Bucket, f32)> {
        let page = self.page;
        let names = self.groups.all.iter().flat_map(|group| {
            page.naming.words(group.node).chain(tag_pair(&page.tree, group.node))
        });
        let mut terms = distinct(self.text_words.iter().copied());
        // A name is another term than the same word in the text.
        terms.extend(distinct(names.map(|name| !name)));

        let weights: Vec<u8> =
            self.blocks.iter().map(|block| block.words.min(MAX_BLOCK_WORDS) as u8 + 1).collect();
        let total: u32 = weights.iter().copied().map(u32::from).sum();
        for feature in 0..columns.width() {
            let average = weighted_sum(columns.column(feature), &weights) as f32 / total as f32;
            // On a logarithmic scale for flags and shares, and on an even one for amounts.
            let bins = [amount(average * 16.0) / 4, 16 + average as u8 / 4];
            terms.extend(
                bins.map(|bin| ((feature as Bucket) << 5 | Bucket::from(bin), AVERAGE_WEIGHT)),
            );
        }
        terms
    }
}

fn weighted_sum(levels: &[u8], weights: &[u8]) -> u32 {
    levels.iter().zip(weights).map(|(&level, &weight)| u32::from(level) * u32::from(weight)).sum()
}

fn distinct(words: impl Iterator<Item = Bucket>) -> Vec<(Bucket, f32)> {
    let mut seen = BucketSet::default();
    let words: Vec<Bucket> = words.filter(|&word| seen.insert(word)).collect();
    let weight = WORDS_WEIGHT / (words.len() as f32).sqrt();
    words.into_iter().map(|word| (word, weight)).collect()
}
