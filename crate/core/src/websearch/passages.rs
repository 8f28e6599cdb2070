//! Writes the result of `read: true`: the best passages of the pages that were read, the snippets
//! of those that were not, and a line for each other result.

use super::output::source_of;
use super::pages::{Reading, is_same_page};
use super::results::{Found, SearchResult};
use crate::error::Error;
use crate::output::builder::OutputBuilder;
use crate::output::corpus::{Corpus, Origin, Searchable};
use crate::output::passages;
use smartfetch_document::Format;
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::Size;
use smartfetch_document::text::{counted, shorten, single_line};

/// Each place down the provider's list lowers a page's scores by this share. The provider saw the
/// whole web, but only its own old copy of each page.
const PRIOR_PER_PLACE: f32 = 0.03;

const MAX_SNIPPET_BYTES: usize = 400;
const MAX_TITLE_BYTES: usize = 80;
const MAX_LABEL_BYTES: usize = 600;

const ADVICE: &str =
    "Search with other words, or search one of these sites with webfetch and scope=\"site\".";

/// Returns what the model reads. `readings` are by their places among the results.
pub async fn write(
    mut builder: OutputBuilder,
    found: &Found,
    readings: &[(usize, Reading)],
    wordings: &[String],
    pace: &Pace<'_>,
) -> Result<String, Error> {
    let (results, limit) = (&found.listing.results, builder.limit);
    let mut documents = Vec::new();
    for (rank, (place, reading)) in readings.iter().enumerate() {
        let (Ok(loaded), Some(url)) = (reading, &results[*place].url) else { continue };
        // A reader's document is cited by the page's URL, and not by its API's.
        let is_own_page =
            loaded.sources.is_empty() && loaded.provenance.route.end.host() == url.host();
        let cited = if is_own_page { &loaded.provenance.route.end } else { url };
        let origin = Origin { url: cited, title: loaded.converted.title.as_deref() };
        let weight = 1.0 - PRIOR_PER_PLACE * rank as f32;
        documents.push(Searchable::new(loaded, Format::Markdown, Some(origin), weight));
        if loaded.is_cut() || loaded.converted.has_gaps {
            builder.notes.push(format!("Only a part of {url} was read."));
        }
    }
    let pages = counted(documents.len(), "page");
    builder.notes.insert(0, format!("Results from {}. Read {pages}.", source_of(found)));
    builder.notes.extend(found.notes.iter().cloned());
    let layout = builder.clone().layout();
    let notice = |text: &str| layout.notice(text, MAX_LABEL_BYTES);

    let mut output = if documents.is_empty() {
        builder.message("")
    } else {
        builder.limit = limit - (limit / 3).at_most(readings.len() * MAX_LABEL_BYTES);
        let corpus =
            Corpus { documents, extent: format!("the {pages} read"), advice: ADVICE.into() };
        passages::answer(builder, &corpus, wordings, pace).await?.output
    };
    output.truncate(output.trim_end().len());

    let mut blocks = Vec::new();
    for (place, reading) in readings {
        let (Err(reason), result) = (reading, &results[*place]) else { continue };
        let label = format!("Not read ({reason}). This is the provider's snippet.");
        let snippet = shorten(&single_line(&result.snippet), MAX_SNIPPET_BYTES);
        blocks
            .push(format!("\n\n{}\n{}\n{snippet}", notice(&label), line(result)).trim_end().into());
    }
    let mut heading = format!("\n\n{}", notice("Other results:"));
    for result in others(results, readings, &output) {
        blocks.push(format!("{}\n{}", std::mem::take(&mut heading), line(result)));
    }
    let left_out =
        |count| format!("\n\n{}", notice(&format!("{} did not fit.", counted(count, "result"))));
    let mut room = limit - Size::of(&output) - Size::of(&left_out(blocks.len()));
    for (place, block) in blocks.iter().enumerate() {
        if !room.fits(block) {
            return Ok(output + &left_out(blocks.len() - place));
        }
        room = room - Size::of(block);
        output += block;
    }
    Ok(output)
}

/// The results that neither a passage in `output` nor a snippet stands for.
fn others<'a>(
    results: &'a [SearchResult],
    readings: &[(usize, Reading)],
    output: &str,
) -> Vec<&'a SearchResult> {
    let named = |url: &url::Url| {
        ["#", " ", "]", ","].iter().any(|end| output.contains(&format!(" {url}{end}")))
    };
    let is_shown = |(place, reading): &&(usize, Reading)| match reading {
        Ok(loaded) => {
            named(&loaded.provenance.route.end) || results[*place].url.as_ref().is_some_and(named)
        }
        Err(_) => true,
    };
    let mut seen: Vec<_> = readings
        .iter()
        .filter(is_shown)
        .filter_map(|(place, _)| results[*place].url.as_ref())
        .collect();
    let is_new = |result: &&'a SearchResult| {
        let Some(url) = &result.url else { return true };
        let is_new = seen.iter().all(|other| !is_same_page(url, other));
        seen.push(url);
        is_new
    };
    results.iter().filter(is_new).collect()
}

fn line(SearchResult { title, url, published, snippet }: &SearchResult) -> String {
    let name =
        shorten(&single_line(if title.is_empty() { snippet } else { title }), MAX_TITLE_BYTES);
    let parts = [
        url.as_ref().map(ToString::to_string),
        Some(name),
        published.as_ref().map(|day| format!("({day})")),
    ];
    format!("- {}", parts.into_iter().flatten().collect::<Vec<_>>().join(" ")).trim_end().to_owned()
}
