//! Tells whether documents have a name, and which of their names are spelled most like it.
//!
//! A false "it is not here" does more harm than a missed one, so case is ignored and a member of a
//! class counts in any way that documentation writes it.

use super::count::Source;
use super::literal::Literal;
use super::names::{is_flag, is_identifier, is_name, split_path, trimmed};
use super::words::{link_target_bytes, opens_link_target};
use crate::pace::Pace;
use crate::spelling::{Nearest, OFFER_WORK};
use rustc_hash::FxHashSet;

const NEAREST_NAMES: usize = 4;

/// How many of their pairs of letters two names must share to be called near. The members of one
/// owner are worth naming though they share little more than the owner.
const MIN_SHARED_PERCENT: u32 = 25;
const MIN_SHARED_PERCENT_OF_PATH: u32 = 15;

/// Later names of the documents are not compared.
const MAX_CANDIDATES: usize = 50_000;
const MAX_CANDIDATE_BYTES: usize = 60;

/// For a `Pace`: reading a byte for names, and looking at one heading.
const BYTE_WORK: usize = 16;
const HEADING_WORK: usize = 500;

/// Whether any of the sources has the name.
pub async fn has_name(sources: &[&Source<'_>], name: &str, pace: &Pace<'_>) -> bool {
    if has_word(sources, name, pace).await {
        return true;
    } else if let Some(flag) = name.strip_prefix("--") {
        // A manual writes a flag and its negation as one.
        let both = format!("--[no-]{}", flag.trim_start_matches("no-"));
        return has_word(sources, &both, pace).await;
    }
    let Some((owner, member)) = split_path(name) else { return false };
    if !has_word(sources, member, pace).await {
        return false;
    }
    let class = split_path(owner).map_or(owner, |(_, class)| class);
    let separator = &name[owner.len()..name.len() - member.len()];
    if owner != class && has_word(sources, &[class, separator, member].concat(), pace).await {
        return true;
    }
    let is_heading = has_unqualified_heading(sources, member, pace).await;
    // Where the owner's members are written with the owner, this one would be too.
    let writes_paths = has_word(sources, &[class, separator].concat(), pace).await;
    is_heading || is_identifier(member) || (!writes_paths && has_word(sources, class, pace).await)
}

/// Whether the text occurs, and not just as a part of a longer name.
async fn has_word(sources: &[&Source<'_>], word: &str, pace: &Pace<'_>) -> bool {
    for Source { document, range, name, .. } in sources {
        if name.split([' ', ',', '<']).any(|part| part.eq_ignore_ascii_case(word)) {
            return true;
        }
        let (literal, mut from) = (Literal::new(word, false, document.format), range.start);
        while let Some(found) = literal.find(*document, from..range.end, pace).await {
            if stands_apart(word, &document.text[..found.start], &document.text[found.end..]) {
                return true;
            }
            from = found.end;
        }
    }
    false
}

fn stands_apart(word: &str, before: &str, after: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    if word.ends_with(['.', ':']) && !after.trim_start_matches('*').starts_with(is_letter) {
        // It ends a sentence, and does not start a path.
        return false;
    }
    let joiners: &[char] = if is_flag(word) { &['_', '-'] } else { &['_'] };
    let unescaped = after.strip_prefix('\\').filter(|rest| rest.starts_with('_')).unwrap_or(after);
    // A plural, as in "two `QuerySet`s", is still the name.
    let after = unescaped.strip_prefix('s').filter(|_| !is_flag(word)).unwrap_or(unescaped);
    let before =
        before.strip_suffix(joiners).map_or(before, |rest| rest.strip_suffix('\\').unwrap_or(rest));
    let joins_before = word.starts_with(is_letter) || is_flag(word);
    !(joins_before && before.ends_with(is_letter)
        || word.ends_with(is_letter)
            && after.strip_prefix(joiners).unwrap_or(after).starts_with(is_letter))
}

/// Whether a heading or a definition names the member by itself, as on the page of its class.
async fn has_unqualified_heading(sources: &[&Source<'_>], member: &str, pace: &Pace<'_>) -> bool {
    for Source { document, range, .. } in sources {
        let structure = document.structure;
        for section in &structure.sections[structure.sections_in(range.clone())] {
            let mut tokens =
                section.title.split(|c: char| !c.is_alphanumeric() && !"_-.:$".contains(c));
            if tokens.any(|token| trimmed(token).eq_ignore_ascii_case(member)) {
                return true;
            }
            pace.spend(HEADING_WORK).await;
        }
    }
    false
}

/// For each of `names`, the sources' own names that are spelled most like it, best first.
pub async fn nearest_names(
    sources: &[&Source<'_>],
    names: &[&str],
    pace: &Pace<'_>,
) -> Vec<Vec<String>> {
    let nearest_to = |name: &&str| {
        let least = if split_path(name).is_some() {
            MIN_SHARED_PERCENT_OF_PATH
        } else {
            MIN_SHARED_PERCENT
        };
        Nearest::new(name, NEAREST_NAMES).sharing_at_least(least)
    };
    let mut nearest: Vec<Nearest<String>> = names.iter().map(nearest_to).collect();
    let mut seen = FxHashSet::default();
    for Source { document, range, .. } in sources {
        let text = &document.text[range.clone()];
        let mut at = 0;
        while at < text.len() && seen.len() < MAX_CANDIDATES {
            let (candidate, end) = next_token(text, at);
            let mut work = BYTE_WORK * (end - at);
            if let Some(candidate) = candidate.filter(|&candidate| seen.insert(candidate)) {
                let candidate = candidate.replace('\\', "");
                nearest.iter_mut().for_each(|list| list.offer(candidate.clone(), &[&candidate]));
                work += OFFER_WORK * nearest.len();
            }
            pace.spend(work).await;
            at = end;
        }
    }
    nearest.into_iter().map(Nearest::best_first).collect()
}

/// The token at this offset if it is a name, and the offset of what follows it. A plain word counts
/// as a name where it is written as code, as a key or as a heading.
fn next_token(text: &str, at: usize) -> (Option<&str>, usize) {
    let rest = &text.as_bytes()[at..];
    if opens_link_target(rest) {
        return (None, at + link_target_bytes(rest));
    }
    let is_in_name = |(place, byte): &(usize, &u8)| {
        byte.is_ascii_alphanumeric()
            || b"_-.:$@".contains(byte)
            || rest[*place..].starts_with(b"\\_")
    };
    let length = rest.iter().enumerate().take_while(is_in_name).count();
    if length == 0 || length > MAX_CANDIDATE_BYTES {
        return (None, text.ceil_char_boundary(at + length.max(1)));
    }
    let (before, token, after) =
        (&text[..at], trimmed(&text[at..at + length]), &text[at + length..]);
    let is_marked = before.ends_with('`')
        || (before.ends_with("  ") && rest[length - 1] == b':')
        || (before.ends_with('"') && after.starts_with("\":"))
        || (before.ends_with("# ") && after.starts_with(['\n', '(']));
    let is_candidate = is_name(token) || (is_marked && token.contains(char::is_alphabetic));
    (is_candidate.then_some(token), at + length)
}
