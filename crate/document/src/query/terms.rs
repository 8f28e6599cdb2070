//! What a query looks for, and how often a text has it.

use super::thesaurus::{is_stop_word, synonyms};
use super::words::{Unit, for_each_unit, stem, write_stem};
use rustc_hash::FxHashMap;

/// Later words of a long query or prompt are not looked for.
const MAX_CONCEPTS: usize = 48;
const MAX_TERMS: usize = 250;

const SYNONYM_WEIGHT: f32 = 0.7;
const IDENTIFIER_WEIGHT: f32 = 2.0;

/// The parts of an identifier say less than the same words would by themselves.
const PART_WEIGHT: f32 = 0.5;

/// One spelling of one of the query's concepts.
pub struct Term {
    pub concept: usize,
    pub weight: f32,
    pub is_synonym: bool,
}

#[derive(Default)]
pub struct Terms {
    pub all: Vec<Term>,
    pub concepts: usize,
    by_stem: FxHashMap<String, usize>,
    /// Identifiers such as `retain_mut` and `--no-cache`, with the length of their leading dashes.
    identifiers: Vec<(String, usize, usize)>,
    /// The hashed first two letters of all of them, which rule out most words at once.
    openings: [u32; 32],
}

impl Terms {
    pub fn of(query: &str) -> Self {
        let mut terms = Self::read(query, is_stop_word);
        if terms.concepts == 0 {
            terms = Self::read(query, |_| false);
        }
        terms
    }

    fn read(query: &str, is_skipped: fn(&str) -> bool) -> Self {
        let mut terms = Self::default();
        let mut words = Vec::new();
        for token in query.split_whitespace() {
            let is_identifier = terms.add_identifier(token);
            let mut follows_pair = false;
            for_each_unit(token, |unit, _, word| {
                // The last character of a run is in the pair before it.
                let is_leftover = follows_pair && word.chars().count() == 1 && unit == Unit::Pair;
                follows_pair = unit == Unit::Pair;
                if !is_leftover && !is_skipped(&word.to_lowercase()) {
                    let is_part = is_identifier || unit == Unit::Hump;
                    if let Some(concept) =
                        terms.add_concept(word, if is_part { PART_WEIGHT } else { 1.0 })
                        && !is_part
                    {
                        words.push((concept, stem(word)));
                    }
                }
            });
        }
        for (concept, word) in words {
            for synonym in synonyms(&word) {
                terms.add_stem(synonym, Term { concept, weight: SYNONYM_WEIGHT, is_synonym: true });
            }
        }
        terms
    }

    /// Returns whether the token is one.
    fn add_identifier(&mut self, token: &str) -> bool {
        let name = token
            .trim_start_matches(|c: char| !c.is_alphanumeric() && !"-_\\@$".contains(c))
            .trim_end_matches(|c: char| !c.is_alphanumeric() && !"_+#".contains(c));
        let Some(lead) = name.find(char::is_alphanumeric) else { return false };
        let is_identifier = name.is_ascii()
            && name.contains(|c: char| c.is_ascii_punctuation())
            && !name.contains('\'');
        if is_identifier && self.concepts < MAX_CONCEPTS {
            let first_word =
                name[lead..].split(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
            self.note_opening(first_word);
            self.identifiers.push((name.to_owned(), lead, self.all.len()));
            self.all.push(Term {
                concept: self.concepts,
                weight: IDENTIFIER_WEIGHT,
                is_synonym: false,
            });
            self.concepts += 1;
        }
        is_identifier
    }

    fn add_concept(&mut self, word: &str, weight: f32) -> Option<usize> {
        let term = Term { concept: self.concepts, weight, is_synonym: false };
        (self.concepts < MAX_CONCEPTS && self.add_stem(stem(word), term)).then(|| {
            self.concepts += 1;
            self.concepts - 1
        })
    }

    /// Returns whether it is new.
    fn add_stem(&mut self, stem: String, term: Term) -> bool {
        let is_new = self.all.len() < MAX_TERMS && !self.by_stem.contains_key(&stem);
        if is_new {
            self.note_opening(&stem);
            self.by_stem.insert(stem, self.all.len());
            self.all.push(term);
        }
        is_new
    }

    fn note_opening(&mut self, word: &str) {
        let (row, bit) = opening(word);
        self.openings[row] |= bit;
    }

    /// Calls `found` with the index of each term in `text` and the number of words up to it, and
    /// returns the number of all words.
    pub fn find(&self, text: &str, found: &mut dyn FnMut(usize, u32)) -> u32 {
        let (mut words, mut stem) = (0, String::new());
        for_each_unit(text, |unit, at, word| {
            words += u32::from(unit != Unit::Hump);
            let (row, bit) = opening(word);
            if self.openings[row] & bit == 0 {
                return;
            }
            if unit == Unit::Pair {
                let single = &word[..word.ceil_char_boundary(1)];
                let spellings = [word, single].into_iter().take(1 + usize::from(single != word));
                return spellings
                    .filter_map(|it| self.by_stem.get(it))
                    .for_each(|&term| found(term, words));
            }
            write_stem(word, &mut stem);
            if let Some(&term) = self.by_stem.get(&stem) {
                found(term, words);
            }
            for (name, lead, term) in &self.identifiers {
                if unit == Unit::Word && at >= *lead && is_at(text.as_bytes(), at - lead, name) {
                    found(*term, words);
                }
            }
        });
        words
    }
}

/// Words that do not start with two ASCII characters share one slot, since case changes their bytes.
fn opening(word: &str) -> (usize, u32) {
    match *word.as_bytes() {
        [first @ ..0x80] => (usize::from(first & 31), 1),
        [first @ ..0x80, second @ ..0x80, ..] => (usize::from(first & 31), 1 << (second & 31)),
        _ => (0, 1),
    }
}

/// `--no-cache` is not at the start of `--no-cache-dir`.
fn is_at(text: &[u8], start: usize, identifier: &str) -> bool {
    let end = start + identifier.len();
    let joins = |at: usize| {
        text.get(at).is_some_and(|&it| it.is_ascii_alphanumeric() || b"_-".contains(&it))
    };
    text.get(start..end).is_some_and(|it| it.eq_ignore_ascii_case(identifier.as_bytes()))
        && !joins(end)
        && !joins(start.wrapping_sub(1))
}
