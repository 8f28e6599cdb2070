//! Writes a search's results within the output limit.

use super::results::{Found, SearchResult};
use crate::arguments::websearch::SearchArguments;
use crate::output::notice::quoted;
use smartfetch_document::marks::TRUNCATION_MARK;
use smartfetch_document::paging::Size;
use smartfetch_document::text::shorten;

const SEPARATOR: &str = "\n\n---\n\n";
const CUT_NOTE: &str = "\n\nResults were shortened to fit. Read one with webfetch.\n";

/// Fewer results are shown, rather than less of each than its title and URL.
const MIN_SHARE: Size = Size { bytes: 250, line_ends: 7 };

const MAX_FAILURES_BYTES: usize = 400;

/// Returns what the model reads.
pub fn write(found: &Found, search: &SearchArguments, limit: Size) -> String {
    let source = source_of(found);
    let notes = search.unknown_names_note.iter().chain(&found.notes);
    let notes: String = notes.flat_map(|note| [note, "\n\n"]).collect();
    if found.listing.results.is_empty() {
        let place = if found.listing.filtered_out > 0 { " in those domains" } else { "" };
        let advice = match search.recency {
            _ if search.has_filter() => "fewer domain filters",
            Some(_) => "a longer recency",
            None => "a broader query",
        };
        let query = quoted(&search.query);
        return format!(
            "{notes}No results{place} from {source} for {query}. Try other words or {advice}."
        );
    }
    let header = format!("Results from {source}:\n\n{notes}");
    let mut results: Vec<String> = found.listing.results.iter().map(written).collect();
    let room = limit - Size::of(&header) - Size::of(CUT_NOTE) - Size::of(TRUNCATION_MARK);
    let was_cut = fit(&mut results, room.at_most(search.max_characters.unwrap_or(usize::MAX)));
    let ending = if was_cut { [CUT_NOTE, TRUNCATION_MARK].concat() } else { String::new() };
    header + &results.join(SEPARATOR) + &ending
}

/// Names the provider that answered, and any that failed before it.
pub fn source_of(Found { source, failures, .. }: &Found) -> String {
    match failures.is_empty() {
        true => source.clone(),
        false => format!("{source} (after {})", shorten(&failures.join("; "), MAX_FAILURES_BYTES)),
    }
}

fn written(SearchResult { title, url, published, snippet }: &SearchResult) -> String {
    let lines = [
        (!title.is_empty()).then(|| format!("Title: {title}")),
        url.as_ref().map(|url| format!("URL: {url}")),
        published.as_ref().map(|day| format!("Published: {day}")),
        // A page's own rule must not seem to start another result.
        (!snippet.is_empty()).then(|| snippet.replace("\n---\n\nTitle:", "\nTitle:")),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// Each result gets an equal share of what those before it left. Returns whether anything was cut.
fn fit(results: &mut Vec<String>, mut room: Size) -> bool {
    if room.fits(&results.join(SEPARATOR)) {
        return false;
    }
    let count = results
        .len()
        .min(room.bytes / MIN_SHARE.bytes)
        .min(room.line_ends / MIN_SHARE.line_ends)
        .max(1);
    results.truncate(count);
    for (place, result) in results.iter_mut().enumerate() {
        let share = room / (count - place) - Size::of(SEPARATOR) - Size::of("…");
        if !share.fits(result) {
            result.truncate(share.reach(result));
            result.push('…');
        }
        room = room - Size::of(result) - Size::of(SEPARATOR);
    }
    true
}
