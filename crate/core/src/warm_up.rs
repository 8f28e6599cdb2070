//! Converts a made-up page, while a new worker waits for its first real one.
//!
//! An engine interprets a function until it has run for a while. Bun then compiles it on the thread
//! that also optimises the busiest functions, which takes far longer. If a large page comes first,
//! the parser keeps that thread busy, and all later steps are interpreted. A small page has every
//! step compiled, and none optimised yet.

use crate::fetch::convert::ConvertWebJob;
use crate::jobs::run_web_job;
use crate::runtime::job::Job;
use smartfetch_document::Format;
use smartfetch_formats::kind::SourceKind;
use smartfetch_formats::{ConvertJob, Extent, Rendition};
use url::Url;

const OPENING: &str = r#"<!doctype html><meta charset="utf-8"><title>Tides</title>
<nav class="sidebar"><ul><li><a href="/">Home</a></ul></nav><main><h1>Tides</h1>"#;

/// One of each part that reference pages have many of.
const SECTION: &str = r##"<section id="ebb" class="api-section"><h2><a href="#ebb">Ebb</a></h2>
<dl><dt><code>ebb(<a class="type" href="bay.html">Bay</a>) -&gt; Depth</code></dt>
<dd><p>The sea <em>leaves</em> the bay twice a day, and one can then walk across it.</p>
<pre><span class="keyword">let</span> depth = ebb(&amp;bay);</pre></dd></dl>
<ul><li>Monday</ul><table><tr><th>Day<th>Depth<tr><td>1<td>12.5</table></section>"##;

const SECTIONS: usize = 12;

/// Runs the usual job of the `web` module once. Returns its output, which nobody needs.
pub fn warm_up() -> Vec<u8> {
    let url = Url::parse("https://tides.example/").expect("it is a URL");
    let rendition = Rendition::new(SourceKind::Html, Format::Markdown, Extent::Main);
    let job = serde_json::to_string(&ConvertJob::new(&url, rendition)).expect("it is plain data");
    let page = [OPENING, &SECTION.repeat(SECTIONS)].concat();
    run_web_job(ConvertWebJob::NAME, &job, page.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::{ConvertWebJob, Job, SECTIONS, warm_up};
    use futures_util::FutureExt;
    use smartfetch_document::pace::Pace;

    #[test]
    fn the_page_takes_every_step_of_a_conversion() {
        let pace = Pace::new(|| async {});
        let converted = ConvertWebJob::decode(&warm_up(), &pace).now_or_never().unwrap();
        let document = converted.into_document().unwrap();
        assert!(document.extracted_main);
        assert_eq!(document.structure.frames.len(), 2 * SECTIONS);
    }
}
