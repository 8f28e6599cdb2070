//! What a query looks for, where a text has it, and what that is worth to each wording.

use super::thesaurus::{is_stop_word, synonyms};
use super::words::{MAX_STEMMED_BYTES, Unit, for_each_unit, stem};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// The most other wordings that a query may have.
pub const MAX_VARIANTS: usize = 3;

/// The query, its variants, and all of them as one.
const MAX_WORDINGS: usize = MAX_VARIANTS + 2;

/// Later words of a long wording or prompt are not looked for.
const MAX_WORDS: usize = 48;
const MAX_WORDING_BYTES: usize = 4000;
const MAX_TERMS: usize = 600;

/// The most words of the searched texts whose terms are remembered.
const MAX_REMEMBERED_WORDS: usize = 50_000;

/// Two words are a phrase if the second comes at most this many words after the first.
const PHRASE_REACH: u32 = 3;

/// What each kind of term is worth, where a word is worth 1.
const PHRASE_WEIGHT: f32 = 0.25;
const SYNONYM_WEIGHT: f32 = 0.55;
const PART_WEIGHT: f32 = 0.5;
const IDENTIFIER_WEIGHT: f32 = 1.5;

/// What a word's synonyms add to the one of them that scores best.
const SECOND_SPELLING_SHARE: f32 = 0.15;

/// A score for each wording.
pub type Scores = [f32; MAX_WORDINGS];

/// Why a wording looks for a term, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Phrase,
    Synonym,
    /// A part of an identifier says less than the same word would by itself.
    Part,
    Word,
    Identifier,
}

impl Reason {
    fn weight(self) -> f32 {
        match self {
            Self::Phrase => PHRASE_WEIGHT,
            Self::Synonym => SYNONYM_WEIGHT,
            Self::Part => PART_WEIGHT,
            Self::Word => 1.0,
            Self::Identifier => IDENTIFIER_WEIGHT,
        }
    }
}

/// A stem, an identifier, or two stems that stand close together.
#[derive(Default)]
struct Term {
    /// The word or identifier as it was written. It is empty for a phrase.
    spelling: String,
    /// For each wording, why it is wanted and the term that it stands for, which is itself unless
    /// it is a synonym.
    uses: [Option<(Reason, usize)>; MAX_WORDINGS],
}

/// A question in one or more wordings, as numbered terms.
#[derive(Default)]
pub struct Query {
    terms: Vec<Term>,
    wordings: usize,
    /// How many words the first wording has, and whether any is a stop word.
    pub(super) words: u32,
    pub(super) is_sentence: bool,
    by_stem: FxHashMap<String, usize>,
    /// The term, if any, of each word that was met in a text. Stemming is slower than a lookup.
    by_word: RefCell<FxHashMap<Box<str>, Option<usize>>>,
    phrases: FxHashMap<(usize, usize), usize>,
    /// Identifiers such as `retain_mut` and `--no-cache`: the length of their leading dashes, and
    /// their term.
    identifiers: Vec<(usize, usize)>,
    /// The hashed first two letters of all stems and identifiers, which rule out most words at once.
    openings: [u32; 32],
}

impl Query {
    /// Reads the wordings, of which the first is the question itself.
    pub fn new(wordings: &[impl AsRef<str>]) -> Self {
        let mut query = Self::default();
        let mut words = Vec::new();
        for wording in wordings.iter().take(1 + MAX_VARIANTS).map(AsRef::as_ref) {
            let wording = &wording[..wording.floor_char_boundary(MAX_WORDING_BYTES)];
            let mut own = query.read(wording, is_stop_word);
            if own.is_empty() {
                own = query.read(wording, |_| false);
            }
            words.extend(own.into_iter().map(|term| (query.wordings, term)));
            query.wordings += 1;
        }
        for (wording, term) in words {
            query.add_synonyms(wording, term);
        }
        if query.wordings > 1 {
            for Term { uses, .. } in &mut query.terms {
                uses[query.wordings] = uses.iter().copied().max().flatten();
            }
            query.wordings += 1;
        }
        query
    }

    /// Adds the next wording's terms, and returns its words.
    fn read(&mut self, wording: &str, is_skipped: fn(&str) -> bool) -> Vec<usize> {
        let (mut words, mut place, mut last) = (Vec::new(), 0, None);
        for token in wording.split_whitespace() {
            if words.len() >= MAX_WORDS {
                break;
            }
            let is_identifier = self.add_identifier(token);
            // `get()`, `Model.get` and `WITH` are names, though they are spelled like stop words.
            let is_name = is_identifier
                || token.contains(['(', '`'])
                || (token.len() > 1 && token.bytes().all(|byte| byte.is_ascii_uppercase()));
            let mut follows_pair = false;
            for_each_unit(token, |unit, _, word| {
                // The last character of a run is in the pair before it.
                let is_leftover = follows_pair && word.chars().count() == 1 && unit == Unit::Pair;
                follows_pair = unit == Unit::Pair;
                place += u32::from(unit != Unit::Hump);
                let is_noise = (!is_name || unit == Unit::Hump) && is_skipped(&word.to_lowercase());
                if self.wordings == 0 {
                    self.words = place;
                    self.is_sentence |= is_noise && unit == Unit::Word;
                }
                if is_leftover || is_noise || words.len() >= MAX_WORDS {
                    return;
                }
                let is_part = is_identifier || unit == Unit::Hump;
                let term = self.stem_term(word);
                self.want(term, if is_part { Reason::Part } else { Reason::Word });
                words.push(term);
                if unit == Unit::Word
                    && let Some((before, at)) = last.replace((term, place))
                    && place - at <= PHRASE_REACH
                    && before != term
                {
                    self.add_phrase(before, term);
                }
            });
        }
        words
    }

    /// Adds a token as a term of its own if it is an identifier, and returns whether it is.
    fn add_identifier(&mut self, token: &str) -> bool {
        let name = token
            .trim_start_matches(|c: char| !c.is_alphanumeric() && !"-_\\@$".contains(c))
            .trim_end_matches(|c: char| !c.is_alphanumeric() && !"_+#".contains(c));
        let Some(lead) = name.find(char::is_alphanumeric) else { return false };
        let is_identifier = name.is_ascii()
            && name.contains(|c: char| c.is_ascii_punctuation())
            && !name.contains('\'');
        if is_identifier {
            let mut known = self.identifiers.iter().map(|&(_, term)| term);
            let known = known.find(|&term| self.terms[term].spelling.eq_ignore_ascii_case(name));
            let term = known.unwrap_or_else(|| {
                self.note_opening(
                    name[lead..].split(|c: char| !c.is_alphanumeric()).next().unwrap_or(""),
                );
                self.identifiers.push((lead, self.terms.len()));
                self.push(name)
            });
            self.want(term, Reason::Identifier);
        }
        is_identifier
    }

    fn add_phrase(&mut self, first: usize, second: usize) {
        let key = (first.min(second), first.max(second));
        let term = self.phrases.get(&key).copied().unwrap_or_else(|| self.push(""));
        self.phrases.insert(key, term);
        self.want(term, Reason::Phrase);
    }

    fn add_synonyms(&mut self, wording: usize, of: usize) {
        if self.reason(of, wording) != Some(Reason::Word) {
            return;
        }
        for synonym in synonyms(&stem(&self.terms[of].spelling)) {
            if self.terms.len() < MAX_TERMS {
                let term = self.stem_term(synonym);
                self.terms[term].uses[wording].get_or_insert((Reason::Synonym, of));
            }
        }
    }

    fn stem_term(&mut self, word: &str) -> usize {
        let stem = stem(word);
        self.note_opening(word);
        self.by_stem.get(&stem).copied().unwrap_or_else(|| {
            self.note_opening(&stem);
            self.by_stem.insert(stem, self.terms.len());
            self.push(word)
        })
    }

    /// The term that has the same stem as this word of a text.
    fn term_of(&self, word: &str) -> Option<usize> {
        let mut by_word = self.by_word.borrow_mut();
        by_word.get(word).copied().unwrap_or_else(|| {
            let term = self.by_stem.get(&stem(word)).copied();
            if by_word.len() < MAX_REMEMBERED_WORDS && word.len() <= MAX_STEMMED_BYTES {
                by_word.insert(word.into(), term);
            }
            term
        })
    }

    fn push(&mut self, spelling: &str) -> usize {
        self.terms.push(Term { spelling: spelling.to_owned(), ..Term::default() });
        self.terms.len() - 1
    }

    /// Notes that the wording that is being read looks for a term.
    fn want(&mut self, term: usize, reason: Reason) {
        let known = &mut self.terms[term].uses[self.wordings];
        *known = Some((reason, term)).max(*known);
    }

    fn note_opening(&mut self, word: &str) {
        let (row, bit) = opening(word);
        self.openings[row] |= bit;
    }

    fn reason(&self, term: usize, wording: usize) -> Option<Reason> {
        self.terms[term].uses[wording].map(|(reason, _)| reason)
    }

    /// How many terms there are. They are numbered from 0.
    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// The words and identifiers, each with its term.
    pub fn spellings(&self) -> impl Iterator<Item = (usize, &str)> {
        let all = self.terms.iter().map(|term| term.spelling.as_str()).enumerate();
        all.filter(|(_, spelling)| !spelling.is_empty())
    }

    /// Whether a wording has this term itself, and not just a synonym.
    pub fn is_own(&self, term: usize) -> bool {
        (0..self.wordings).any(|wording| self.reason(term, wording) > Some(Reason::Synonym))
    }

    /// Whether the first wording has a name such as `--force` or `useEffect`.
    pub(super) fn has_identifier(&self) -> bool {
        (0..self.terms.len())
            .any(|term| matches!(self.reason(term, 0), Some(Reason::Identifier | Reason::Part)))
    }

    /// The terms of a text that has the first wording word for word.
    pub(super) fn literal_terms(&self) -> Vec<usize> {
        let is_literal =
            |&term: &usize| self.reason(term, 0).is_some_and(|reason| reason != Reason::Synonym);
        (0..self.terms.len()).filter(is_literal).collect()
    }

    /// Calls `found` with each term in `text` and the number of words up to it, and returns the
    /// number of all words.
    pub fn find(&self, text: &str, found: &mut dyn FnMut(usize, u32)) -> u32 {
        let mut words = 0;
        let mut recent = [None; PHRASE_REACH as usize];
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
                    .filter_map(|spelling| self.by_stem.get(spelling))
                    .for_each(|&term| found(term, words));
            }
            if let Some(term) = self.term_of(word) {
                found(term, words);
                let near = recent.iter().flatten().filter(|&&(_, at)| words - at <= PHRASE_REACH);
                near.filter_map(|&(other, _)| {
                    self.phrases.get(&(term.min(other), term.max(other)))
                })
                .for_each(|&phrase| found(phrase, words));
                recent.rotate_right(1);
                recent[0] = Some((term, words));
            }
            for &(lead, term) in &self.identifiers {
                let name = &self.terms[term].spelling;
                if unit == Unit::Word && at >= lead && is_at(text.as_bytes(), at - lead, name) {
                    found(term, words);
                }
            }
        });
        words
    }

    /// Sums what each term is worth in some text. Of a word and its synonyms, one counts in full.
    pub fn score(&self, worths: &[(usize, f32)]) -> Scores {
        let mut scores = Scores::default();
        let mut best: Vec<(usize, f32)> = Vec::with_capacity(worths.len());
        for (wording, score) in scores.iter_mut().enumerate().take(self.wordings) {
            best.clear();
            let mut sum = 0.0;
            for &(term, worth) in worths {
                let Some((reason, meaning)) = self.terms[term].uses[wording] else { continue };
                let worth = worth * reason.weight();
                sum += worth;
                match best.iter_mut().find(|(known, _)| *known == meaning) {
                    Some((_, most)) => *most = most.max(worth),
                    None => best.push((meaning, worth)),
                }
            }
            let best: f32 = best.iter().map(|(_, most)| most).sum();
            *score = best + SECOND_SPELLING_SHARE * (sum - best);
        }
        scores
    }
}

/// BM25's weight for a term that `spread` of `total` texts have.
pub fn rarity(spread: u32, total: usize) -> f32 {
    (1.0 + (total as f32 - spread as f32 + 0.5) / (spread as f32 + 0.5)).ln()
}

/// Words that do not start with two ASCII characters share one slot, since case changes their bytes.
fn opening(word: &str) -> (usize, u32) {
    match *word.as_bytes() {
        [first @ ..0x80] => (usize::from(first & 31), 1),
        [first @ ..0x80, second @ ..0x80, ..] => (usize::from(first & 31), 1 << (second & 31)),
        _ => (0, 1),
    }
}

/// Whether a whole identifier is at this offset. `--no-cache` is not at the start of
/// `--no-cache-dir`.
fn is_at(text: &[u8], start: usize, identifier: &str) -> bool {
    let end = start + identifier.len();
    let joins = |at: usize| {
        text.get(at).is_some_and(|&byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    };
    text.get(start..end).is_some_and(|found| found.eq_ignore_ascii_case(identifier.as_bytes()))
        && !joins(end)
        && !joins(start.wrapping_sub(1))
}
