//! Runs a query over one document or a site's, without holding up the host.

use crate::loaded::LoadedDocument;
use crate::output::matches::{Matches, Searched, SitePage};
use crate::webfetch::context::CallContext;
use smartfetch_crawl::{Crawl, ReadPage};
use smartfetch_document::paging::Size;
use smartfetch_document::query::{Query, Search, Source};
use smartfetch_formats::kind::SourceKind;

/// What a query or a prompt is about.
#[derive(Clone, Copy)]
pub enum Material<'a> {
    Document(&'a LoadedDocument),
    Site(&'a Crawl<LoadedDocument>),
}

/// No passage will be larger than `room`.
pub async fn rank<'a>(call: &CallContext<'_>, material: Material<'a>, room: Size) -> Matches<'a> {
    let of_site = |read: &'a ReadPage<LoadedDocument>| {
        let ReadPage { url, page, is_full_text, weight } = read;
        let title = page.converted.title.as_deref();
        (page, *weight, Some(SitePage { url, title, is_full_text: *is_full_text }))
    };
    let documents = match material {
        Material::Document(loaded) => vec![(loaded, 1.0, None)],
        Material::Site(crawl) => crawl.pages.iter().map(of_site).collect(),
    };
    let (query, pace) = (Query::new(&call.arguments.wordings()), &call.pace());
    let (mut search, mut searched) = (Search::new(&query), Vec::new());
    for (loaded, weight, page) in documents {
        let LoadedDocument { converted, provenance, .. } = loaded;
        let path = provenance.route.end.path().trim_end_matches('/').trim_end_matches(".html");
        let file = path.rsplit('/').next().unwrap_or(path);
        let source = Source {
            document: converted.document(call.arguments.format),
            range: loaded.range(),
            name: format!("{} {file}", converted.title.as_deref().unwrap_or("")),
            weight,
        };
        let cutter = search.read(source, room, pace).await;
        searched.push(Searched { cutter, is_markup: loaded.kind == SourceKind::Html, page });
    }
    Matches { ranking: search.rank(pace).await, searched }
}
