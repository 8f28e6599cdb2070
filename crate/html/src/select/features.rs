//! The features of the model's first pass. Any change here needs the model trained again.

use super::columns::{Columns, Sums, amount, count, fraction, odds, ratio, signed};
use super::evidence::{CONTAINER_LEVELS, Evidence};
use super::genre::Genres;
use super::model::Lexicon;
use super::wording::{BucketSet, Ending, for_each_word};
use crate::Role;
use crate::dom::names::Tag;
use crate::signals::metadata;
use crate::vocabulary::{Hints, REGION_HINTS};
use rustc_hash::FxHashMap;

/// A block with this many words outside links is running text.
const PROSE_WORDS: u32 = 15;

/// Parts of an address that suggest a product's page, and parts that suggest a listing.
const PATH_WORDS: [&[&str]; 2] = [
    &["product", "/p/", "/dp/", "item", "/itm/"],
    &["collection", "categor", "/c/", "shop", "/tag", "search"],
];

impl Evidence<'_> {
    /// Computes the features that need no word weights.
    pub fn plain_features(&self) -> Columns {
        let mut columns = Columns::new(self.blocks.len());
        self.text_features(&mut columns);
        self.element_features(&mut columns);
        self.region_features(&mut columns);
        self.position_features(&mut columns);
        self.furniture_features(&mut columns);
        self.container_features(&mut columns);
        self.repetition_features(&mut columns);
        self.article_features(&mut columns);
        self.page_features(&mut columns);
        columns
    }

    /// Computes all features of the first pass. The page's genre is one of them, and is returned
    /// too.
    pub fn features(&self, lexicon: &Lexicon) -> (Columns, Genres) {
        let mut columns = self.plain_features();
        let genres = lexicon.genres(&self.page_terms(&columns));
        genres.0.into_iter().for_each(|chance| columns.push_constant(fraction(chance)));
        self.lexical_features(&mut columns, lexicon);
        (columns, genres)
    }

    #[inline(never)]
    fn text_features(&self, columns: &mut Columns) {
        let (blocks, wordings) = (&self.blocks, &self.wordings);
        let of_words = |part: u32, row: usize| ratio(part as f32, blocks[row].words as f32);
        let of_sample =
            |part: u16, row: usize| ratio(f32::from(part) * 2.0, wordings[row].sampled.into());
        columns.push(|row| amount(blocks[row].words as f32));
        columns.push_neighbours(&[-2, -1, 1, 2]);
        columns.push(|row| of_words(blocks[row].link_words, row));
        columns.push_neighbours(&[-1, 1]);
        columns.push(|row| wordings[row].ending as u8);
        columns.push_neighbours(&[-1]);
        columns.push(|row| ratio(blocks[row].bytes as f32, 16.0 * blocks[row].words as f32));
        columns.push(|row| of_sample(wordings[row].digits, row));
        columns.push(|row| of_sample(wordings[row].capitals, row));
        columns.push(|row| amount(wordings[row].commas.into()));
        columns.push(|row| amount(wordings[row].stops.into()));
        columns.push(|row| amount(wordings[row].links.into()));
        columns.push(|row| amount(wordings[row].breaks.into()));
        columns.push(|row| of_words(wordings[row].bold_words, row));
        columns.push(|row| of_words(wordings[row].italic_words, row));
        columns.push(|row| of_words(wordings[row].code_words, row));
        columns.push_flag(|row| wordings[row].has_price);
        let prices = Sums::of(blocks.len(), |row| f32::from(u8::from(wordings[row].has_price)));
        columns.push(|row| {
            ratio(2.0 * prices.over(&self.containers[row][2]), self.containers[row][2].len() as f32)
        });
        columns.push_flag(|row| wordings[row].ending == Ending::Ellipsis);
        let tree = &self.page.tree;
        for text in [metadata::title(tree).as_deref(), metadata::meta(tree, "description")] {
            let mut mentioned = BucketSet::default();
            for_each_word(text.unwrap_or("").as_bytes(), |word| _ = mentioned.insert(word));
            columns.push(|row| {
                let words = &self.text_words[wordings[row].words.range()];
                let shared = words.iter().filter(|&&word| mentioned.contains(word));
                ratio(shared.count() as f32, words.len() as f32 + 1.0)
            });
        }
    }

    fn element_features(&self, columns: &mut Columns) {
        columns.push(|row| self.levels[row].map_or(0, |level| 7 - level));
        columns.push_neighbours(&[-1, 1]);
        columns.push_flag(|row| self.tag(row) == Tag::P);
        columns.push_neighbours(&[-1, 1]);
        columns.push_flag(|row| self.tag(row) == Tag::Li);
        columns.push_flag(|row| self.tag(row) == Tag::Div);
        columns.push_flag(|row| matches!(self.tag(row), Tag::Dt | Tag::Dd | Tag::Td | Tag::Th));
        columns.push_flag(|row| self.page.role(self.blocks[row].owner) == Role::Code);
        columns.push_flag(|row| self.page.role(self.blocks[row].owner) == Role::Grid);
    }

    /// Adds, for each kind of region, the share of the page that the nearest such region around the
    /// block holds, or 0. A `sidebar` class means little on an element that holds the whole page.
    fn region_features(&self, columns: &mut Columns) {
        let mut shares: Vec<[u8; REGION_HINTS]> = Vec::with_capacity(self.groups.all.len());
        let mut found = 0;
        for group in &self.groups.all {
            let mut own = shares.get(group.parent).copied().unwrap_or([0; REGION_HINTS]);
            let is_page = matches!(self.page.tree.tag(group.node), Tag::Html | Tag::Body);
            let mut regions =
                if is_page { 0 } else { self.page.naming.hints(group.node).bits() as u32 };
            found |= regions;
            if regions != 0 {
                let share =
                    fraction((self.words.over(&group.blocks) / self.words.total().max(1.0)).sqrt())
                        .max(1);
                while regions != 0 {
                    own[regions.trailing_zeros() as usize] = share;
                    regions &= regions - 1;
                }
            }
            shares.push(own);
        }
        let of_blocks: Vec<_> = self.groups.innermost.iter().map(|&group| shares[group]).collect();
        (0..REGION_HINTS).for_each(|region| match found >> region & 1 {
            0 => columns.push_constant(0),
            _ => columns.push(|row| of_blocks[row][region]),
        });
    }

    #[inline(never)]
    fn position_features(&self, columns: &mut Columns) {
        let (rows, words) = (self.blocks.len(), &self.words);
        let depth = |row: usize| self.groups.all[self.groups.owners[row]].depth;
        let title = self.title_block.unwrap_or(0);
        columns.push(|row| ratio(row as f32, rows as f32));
        columns.push(|row| ratio(words.before(row), words.total()));
        columns.push(|row| amount(words.total() - words.before(row + 1)));
        columns.push(|row| signed(row as f32 - title as f32));
        columns.push(|row| signed(words.before(row) - words.before(title)));
        columns
            .push(|row| ratio(words.over(&self.groups.common(row, title).blocks), words.total()));
        columns.push(|row| signed(depth(row) as f32 - depth(title) as f32));
        columns.push(|row| {
            count(depth(row) - self.groups.common(row, row.saturating_sub(1)).depth.min(depth(row)))
        });
        columns.push_neighbours(&[1]);
        columns.push(|row| count(row - self.sections[row].start));
        columns.push(|row| amount(words.over(&self.sections[row])));
        columns.push(|row| self.levels[self.sections[row].start].unwrap_or(0));
    }

    /// Adds where the block stands among menus, buttons and pagers. Rules drop those, but their
    /// places mark off the content.
    fn furniture_features(&self, columns: &mut Columns) {
        let rows = self.blocks.len();
        // For each block, what lies between it and the one before: all furniture, and closing parts.
        let mut gaps = vec![(0.0, 0.0); rows + 1];
        let mut row = 0;
        for block in &self.page.blocks {
            if block.is_furniture {
                gaps[row].0 += block.words as f32;
                gaps[row].1 +=
                    f32::from(block.inherited.intersects(
                        Hints::PAGER | Hints::NAVIGATION | Hints::FOOTER | Hints::SHARE,
                    ));
            } else {
                row += 1;
            }
        }
        let furniture = Sums::of(rows + 1, |row| gaps[row].0);
        let borders = Sums::of(rows + 1, |row| gaps[row].1.min(1.0));
        let title = self.title_block.unwrap_or(0);
        columns.push(|row| amount(gaps[row].0));
        columns.push_neighbours(&[1]);
        columns.push(|row| amount(borders.over(&(row.min(title) + 1..row.max(title) + 1))));
        columns.push(|row| ratio(furniture.before(row + 1), furniture.total()));
        let stretch = |row: usize| borders.before(row + 1) as usize;
        let mut stretch_words = vec![0.0; borders.total() as usize + 1];
        (0..rows).for_each(|row| stretch_words[stretch(row)] += self.blocks[row].words as f32);
        columns.push(|row| ratio(stretch_words[stretch(row)], self.words.total()));
    }

    pub(super) fn prose_words(&self, row: usize) -> f32 {
        let unlinked = self.blocks[row].words - self.blocks[row].link_words;
        if unlinked >= PROSE_WORDS { unlinked as f32 } else { 0.0 }
    }

    #[inline(never)]
    fn container_features(&self, columns: &mut Columns) {
        let (rows, words) = (self.blocks.len(), &self.words);
        let links = Sums::of(rows, |row| self.blocks[row].link_words as f32);
        let prose = Sums::of(rows, |row| self.prose_words(row));
        let images = Sums::of(rows, |row| self.wordings[row].images.into());
        for level in 0..CONTAINER_LEVELS {
            let range = |row: usize| &self.containers[row][level];
            columns.push_of_ranges(range, |blocks| amount(words.over(blocks)));
            columns.push_of_ranges(range, |blocks| ratio(links.over(blocks), words.over(blocks)));
            columns
                .push_of_ranges(range, |blocks| amount(words.over(blocks) / blocks.len() as f32));
            columns.push_of_ranges(range, |blocks| ratio(prose.over(blocks), prose.total()));
        }
        columns.push(|row| {
            ratio(images.over(&self.containers[row][1]), self.containers[row][1].len() as f32)
        });
        columns.push(|row| {
            ratio(
                (row - self.containers[row][0].start) as f32,
                self.containers[row][0].len() as f32 - 1.0,
            )
        });
        columns.push(|row| ratio(links.over(&self.sections[row]), words.over(&self.sections[row])));
        columns.push(|row| ratio(prose.before(row), prose.total()));
        columns.push_constant(amount(prose.total()));
        columns.push_constant(ratio(prose.total(), words.total()));
        columns.push_constant(ratio(links.total(), words.total()));
    }

    #[inline(never)]
    fn repetition_features(&self, columns: &mut Columns) {
        let words = &self.words;
        let mut seen: FxHashMap<u64, usize> =
            FxHashMap::with_capacity_and_hasher(self.blocks.len(), Default::default());
        columns.push(|row| {
            let times = seen.entry(self.wordings[row].fingerprint).or_default();
            *times += 1;
            count(*times - 1)
        });
        columns.push_neighbours(&[-1, 1]);
        columns.push(|row| count(seen[&self.wordings[row].fingerprint]));
        let path_blocks = self.sum_by_path(|_| 1.0);
        let path_words = self.sum_by_path(|row| self.blocks[row].words as f32);
        columns.push(|row| amount(path_blocks[self.path(row)]));
        columns.push(|row| ratio(path_words[self.path(row)], words.total()));
        columns.push(|row| amount(path_words[self.path(row)] / path_blocks[self.path(row)]));
        columns.push(|row| self.item(row).map_or(0, |item| count(item.alike)));
        columns.push(|row| self.item(row).map_or(0, |item| count(item.rank + 1)));
        columns.push(|row| self.item(row).map_or(0, |item| amount(words.over(&item.blocks))));
        columns.push(|row| {
            self.item(row).map_or(0, |item| {
                ratio(words.over(&self.groups.all[item.parent].blocks), words.total())
            })
        });
    }

    /// Where a block stands to the page's own article and main element, and what the title's
    /// containers have in common with it.
    #[inline(never)]
    fn article_features(&self, columns: &mut Columns) {
        let rows = self.blocks.len();
        columns.push(|row| match &self.article {
            None => 1,
            Some(article) if article.contains(&row) => 0,
            Some(article) => 2 + u8::from(row >= article.end),
        });
        columns.push_flag(|row| self.in_teaser[row]);
        let measures = &self.page.measures;
        columns.push(|row| {
            let node = self.groups.all[self.groups.container(row)].node;
            ratio(measures.jump_words(node) as f32, measures.words(node) as f32)
        });
        let in_main = |row: usize| self.blocks[row].inherited.contains(Hints::MAIN);
        let has_main = (0..rows).any(in_main);
        columns.push(|row| if has_main { 2 * u8::from(in_main(row)) } else { 1 });
        let headings = Sums::of(rows, |row| f32::from(self.levels[row].is_some()));
        columns.push(|row| amount(headings.before(row + 1)));
        columns.push(|row| count(rows - 1 - row));
        columns.push(|row| count(self.groups.all[self.groups.owners[row]].depth));
        let code = Sums::of(rows, |row| {
            let is_code = self.page.role(self.blocks[row].owner) == Role::Code;
            f32::from(is_code || self.wordings[row].code_words > 0)
        });
        columns.push_of_ranges(
            |row| &self.containers[row][1],
            |blocks| ratio(2.0 * code.over(blocks), blocks.len() as f32),
        );
    }

    #[inline(never)]
    fn lexical_features(&self, columns: &mut Columns, lexicon: &Lexicon) {
        // For each group: the score of the names down to it, and the worst single element.
        let mut names: Vec<(f32, f32)> = Vec::with_capacity(self.groups.all.len());
        for group in &self.groups.all {
            let (above, worst) = names.get(group.parent).copied().unwrap_or_default();
            let own = lexicon.markup.score(self.group_terms(group));
            names.push((above + own, worst.min(own)));
        }
        let named = |row: usize| names[self.groups.innermost[row]];
        let outer = |row: usize| names[self.groups.container(row)].0;
        columns.push(|row| odds(named(row).0));
        columns.push_neighbours(&[-1, 1]);
        columns.push(|row| odds(named(row).1 * 2.0));
        columns.push(|row| odds(outer(row)));
        columns.push(|row| odds((named(row).0 - outer(row)) * 2.0));

        let rows = self.blocks.len();
        let worded: Vec<f32> =
            (0..rows).map(|row| lexicon.text.score(self.text_terms(row))).collect();
        columns.push(|row| odds(worded[row]));
        columns.push_neighbours(&[-1, 1]);
        columns.push(|row| odds(worded[self.sections[row].start]));
        let sums = Sums::of(rows, |row| worded[row]);
        for level in 0..CONTAINER_LEVELS - 1 {
            let range = |row: usize| &self.containers[row][level];
            columns.push_of_ranges(range, |blocks| odds(worded[blocks.start]));
            columns.push_of_ranges(range, |blocks| odds(sums.over(blocks) / blocks.len() as f32));
        }
        let weighted = Sums::of(rows, |row| named(row).0 * self.blocks[row].words as f32);
        columns.push(|row| odds(named(row).0 - weighted.total() / self.words.total().max(1.0)));
    }

    /// Adds features of the whole page, since comments are the content of a forum and clutter under
    /// an article, as cards are of a listing.
    fn page_features(&self, columns: &mut Columns) {
        let page = self.page;
        let share = |is_counted: &dyn Fn(usize) -> bool| {
            let counted = (0..self.blocks.len()).filter(|&row| is_counted(row));
            ratio(counted.map(|row| self.blocks[row].words as f32).sum(), self.words.total())
        };
        for region in [Hints::MAIN, Hints::ARTICLE, Hints::COMMENT, Hints::PRODUCT] {
            columns.push_constant(share(&|row| self.blocks[row].inherited.contains(region)));
        }
        columns.push_constant(share(&|row| self.item(row).is_some()));
        columns
            .push_constant(count(self.wordings.iter().filter(|wording| wording.has_price).count()));
        columns.push_constant(
            metadata::meta(&page.tree, "og:type")
                .is_some_and(|kind| kind.contains("article"))
                .into(),
        );
        let address = page.url.as_str().to_ascii_lowercase();
        for words in PATH_WORDS {
            columns.push_constant(words.iter().any(|word| address.contains(word)).into());
        }
        columns.push_constant(count(page.url.path().matches('-').count()));
        columns.push_constant(self.is_discussion.into());
    }
}
