//! Counts what the lines at the edges of all pages have in common, to tell which of them recur.

use rustc_hash::FxHashMap;

/// The most traits of one line that are counted.
const MAX_TRAITS: usize = 64;

/// A line's rounded baseline and size.
pub type Slot = (i32, i32);

/// What a part of a running line has in common with those of other pages.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Trait {
    Text(String),
    /// The words around a number, and how far that number is ahead of the page's index.
    Counting(String, i64),
    /// The same distance, for a number that stands by itself.
    PageNumber(i64),
}

/// A stretch of a line between wide gaps.
pub struct Part {
    pub traits: Vec<Trait>,
    /// Its rounded left edge, middle and right edge.
    pub anchors: [i32; 3],
    pub is_sentence: bool,
    /// The places of its pieces in the order of drawing.
    pub pieces: Vec<u32>,
}

/// A line at the edge of a page.
pub struct Candidate {
    pub slot: Slot,
    pub parts: Vec<Part>,
    /// Whether white space sets it off. On a full page, the text may come close to a running line.
    pub is_apart: bool,
}

/// How often each thing is found among the candidates of all pages.
#[derive(Default)]
pub struct Counts {
    traits: FxHashMap<(Slot, Trait), usize>,
    anchors: FxHashMap<(Slot, usize, i32), usize>,
    /// How many lines in each slot have a part that recurs, and how many lines it has.
    slots: FxHashMap<Slot, (usize, usize)>,
    pages: usize,
}

impl Counts {
    pub fn new(pages: &[Vec<Candidate>]) -> Self {
        let apart = || pages.iter().flatten().filter(|candidate| candidate.is_apart);
        let mut counts = Self { pages: pages.len(), ..Self::default() };
        for Candidate { slot, parts, .. } in apart() {
            let mut traits: Vec<&Trait> = Vec::new();
            for own in parts.iter().flat_map(|part| &part.traits).take(MAX_TRAITS) {
                if !traits.contains(&own) {
                    traits.push(own);
                    *counts.traits.entry((*slot, own.clone())).or_default() += 1;
                }
            }
            for part in parts.iter().filter(|part| !matches!(part.traits[0], Trait::PageNumber(_)))
            {
                for (kind, &x) in part.anchors.iter().enumerate() {
                    *counts.anchors.entry((*slot, kind, x)).or_default() += 1;
                }
            }
        }
        for Candidate { slot, parts, .. } in apart() {
            let recurs = parts.iter().any(|part| counts.recurs(*slot, part));
            let (recurring, all) = counts.slots.entry(*slot).or_default();
            (*recurring, *all) = (*recurring + usize::from(recurs), *all + 1);
        }
        counts
    }

    fn recurs(&self, slot: Slot, part: &Part) -> bool {
        part.traits.iter().any(|own| {
            let least = match own {
                Trait::PageNumber(_) => 2,
                // The same note may well end a few pages of a long file.
                _ if part.is_sentence => self.pages.clamp(2, 3).max(self.pages / 3),
                _ => self.pages.clamp(2, 3),
            };
            self.traits.get(&(slot, own.clone())).is_some_and(|&count| count >= least)
        })
    }

    /// The parts of a line that are running ones. Other text may be level with those.
    pub fn running<'c>(
        &self,
        Candidate { slot, parts, is_apart }: &'c Candidate,
    ) -> impl Iterator<Item = &'c Part> {
        let (recurring, all) = self.slots.get(slot).copied().unwrap_or_default();
        // The head of a short chapter is known by its place.
        let is_usual_slot =
            recurring >= 4 && 10 * recurring >= 7 * all && 3 * recurring >= self.pages;
        let recurs = |part| self.recurs(*slot, part);
        let is_running = if *is_apart {
            is_usual_slot || (2 * recurring >= all && parts.iter().any(recurs))
        } else {
            is_usual_slot && parts.iter().all(recurs)
        };
        let is_in_usual_place = move |part: &Part| {
            let sharing = |(kind, x): (usize, &i32)| {
                (x - 1..=x + 1).filter_map(|x| self.anchors.get(&(*slot, kind, x))).sum::<usize>()
            };
            !part.is_sentence
                && part.anchors.iter().enumerate().any(|anchor| sharing(anchor) >= 3.max(all / 5))
        };
        parts
            .iter()
            .filter(move |part| is_running && (self.recurs(*slot, part) || is_in_usual_place(part)))
    }
}
