//! Says that something is not in what was read, and what is there instead.

use super::corpus::Corpus;
use super::notice::quoted;
use smartfetch_document::pace::Pace;
use smartfetch_document::query::names::names_in;
use smartfetch_document::query::presence::{has_name, nearest_names};

/// The sentences that name what the question has and the corpus lacks, if there is any such name.
pub async fn note(corpus: &Corpus<'_>, question: &str, pace: &Pace<'_>) -> Option<String> {
    let (sources, mut absent) = (corpus.sources(), Vec::new());
    for name in names_in(question) {
        if !has_name(&sources, name, pace).await {
            absent.push(name);
        }
    }
    let verb = match absent.len() {
        0 => return None,
        1 => "does",
        _ => "do",
    };
    let listed: Vec<String> = absent.iter().map(|name| quoted(name)).collect();
    let nearest = nearest(corpus, &absent, pace).await;
    Some(format!("{} {verb} not occur in {}.{nearest}", listed.join(" and "), corpus.extent))
}

/// A sentence, after a space, with the corpus's names that are spelled most like these. It is empty
/// if none is near.
pub async fn nearest(corpus: &Corpus<'_>, names: &[&str], pace: &Pace<'_>) -> String {
    let names: Vec<&str> = names.iter().copied().filter(|name| !name.contains(' ')).collect();
    if names.is_empty() {
        return String::new();
    }
    // With several names to answer for, each gets its best two.
    let most = if names.len() == 1 { usize::MAX } else { 2 };
    let mut listed: Vec<String> = Vec::new();
    for nearest in nearest_names(&corpus.sources(), &names, pace).await {
        for name in nearest.into_iter().take(most).map(|name| format!("`{name}`")) {
            if !listed.contains(&name) {
                listed.push(name);
            }
        }
    }
    if listed.is_empty() {
        String::new()
    } else {
        format!(" Nearest names: {}.", listed.join(", "))
    }
}
