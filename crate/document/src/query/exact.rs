//! Tells when a query has found the very thing that it names.

use super::count::{Count, Counted, Search};

/// Where a passage has all of the query, word for word.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Literal {
    Nowhere,
    InText,
    InHeading,
}

/// A query with this many terms is a quotation: four words, and the three phrases that join them.
const MIN_QUOTATION_TERMS: usize = 7;

/// This much text after a heading that is an exact hit goes with it, subsections included.
const FOLLOWING_BYTES: usize = 2500;

/// A hit is about as good as the first with this share of its score, or with the next if it is
/// exact too.
const RIVAL_SHARE: f32 = 0.9;
const EXACT_RIVAL_SHARE: f32 = 0.5;

/// If the first match is exact, moves those that are about as good to the front, and counts them.
pub fn bring_forward(search: &Search, matches: &mut [usize], scores: &[f32]) -> Option<usize> {
    let (query, terms) = (search.query, search.query.literal_terms());
    let literal = |counted: &Counted| {
        let has_all = |is_there: fn(&Count) -> bool| {
            let is_wanted =
                |count: &&Count| is_there(count) && terms.binary_search(&count.term).is_ok();
            !terms.is_empty() && counted.counts.iter().filter(is_wanted).count() == terms.len()
        };
        // A question's few words may well stand together in a passage that does not answer it.
        let is_name = !query.is_sentence || counted.title_words == query.words;
        let is_quotation =
            terms.len() >= MIN_QUOTATION_TERMS || (!query.is_sentence && query.has_identifier());
        if is_name && has_all(|count| count.title + count.anchor > 0) {
            Literal::InHeading
        } else if is_quotation && has_all(Count::is_in_text) {
            Literal::InText
        } else {
            Literal::Nowhere
        }
    };
    let (first, best) = matches.first().map(|&index| (&search.passages[index], scores[index]))?;
    let standard = literal(first);
    if standard == Literal::Nowhere {
        return None;
    }
    let is_good = |&index: &usize| {
        let (counted, share) = (&search.passages[index], scores[index] / best);
        let is_beside = counted.source == first.source
            && (counted.passage.section == first.passage.section
                || is_under(counted, first, &terms));
        share >= RIVAL_SHARE
            || (literal(counted) >= standard && share >= EXACT_RIVAL_SHARE)
            || (standard == Literal::InHeading && is_beside)
    };
    matches.sort_by_cached_key(|index| !is_good(index));
    Some(matches.partition_point(is_good))
}

fn is_under(counted: &Counted, heading: &Counted, terms: &[usize]) -> bool {
    let start = heading.passage.range.start;
    (start..start + FOLLOWING_BYTES).contains(&counted.passage.range.start)
        && counted.counts.iter().any(|count| count.parents > 0 && terms.contains(&count.term))
}
