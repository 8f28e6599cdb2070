//! What a call searches or asks a model about: one document, or the pages of a site.

use crate::loaded::{Focus, LoadedDocument};
use crate::output::corpus::{Corpus, Origin, Searchable};
use smartfetch_crawl::{Crawl, ReadPage};
use smartfetch_document::Format;
use smartfetch_document::text::counted;
use smartfetch_formats::kind::SourceKind;

/// What a query or a prompt is about.
#[derive(Clone, Copy)]
pub enum Material<'a> {
    /// One document, or the part of it that is in focus.
    Document(&'a LoadedDocument),
    /// The pages that a site search read.
    Site(&'a Crawl<LoadedDocument>),
}

impl<'a> Material<'a> {
    /// Its documents, with the words that tell the model how much was read.
    pub fn corpus(self, format: Format) -> Corpus<'a> {
        match self {
            Self::Document(loaded) => of_document(loaded, format),
            Self::Site(crawl) => of_site(crawl, format),
        }
    }
}

fn of_document(loaded: &LoadedDocument, format: Format) -> Corpus<'_> {
    let words = counted(loaded.converted.word_count as usize, "word");
    let is_page =
        matches!(loaded.kind, SourceKind::Html | SourceKind::Markdown | SourceKind::LlmsTxt);
    let noun = if is_page { "page" } else { "document" };
    let elsewhere = match is_page {
        true => "Other pages were not read: to search them, use scope=\"site\".",
        false => "No other document was read.",
    };
    let (extent, advice) = match loaded.focus {
        Focus::Whole if loaded.is_cut() || loaded.converted.has_gaps => {
            (format!("the part of this {noun} that could be read ({words})"), elsewhere)
        }
        Focus::Whole => (format!("this {noun} ({words})"), elsewhere),
        _ => ("this section".to_owned(), "The rest of the document was not searched."),
    };
    let documents = vec![Searchable::new(loaded, format, None, 1.0)];
    Corpus { documents, extent, advice: advice.into() }
}

fn of_site(crawl: &Crawl<LoadedDocument>, format: Format) -> Corpus<'_> {
    let documents = crawl.pages.iter().map(|ReadPage { url, page, part, weight }| {
        let title = part.as_ref().map_or(&page.converted.title, |part| &part.title).as_deref();
        let origin = Origin { url, title };
        Searchable::new(page, format, Some(origin), *weight)
    });
    let advice = match crawl.report.unread + crawl.report.unread_sitemaps > 0 {
        true => "The site has other pages, which were not read.",
        false => "Try websearch.",
    };
    let extent = format!("the {} read", counted(crawl.pages.len(), "page"));
    Corpus { documents: documents.collect(), extent, advice: advice.into() }
}
