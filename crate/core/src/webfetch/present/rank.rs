//! Runs a query without holding up the host.

use crate::loaded::LoadedDocument;
use crate::webfetch::context::CallContext;
use smartfetch_document::paging::Size;
use smartfetch_document::query::{Ranking, Search};

pub async fn rank<'a>(
    call: &CallContext<'_>,
    loaded: &'a LoadedDocument,
    query: &str,
    room: Size,
) -> Ranking<'a> {
    let document = loaded.converted.document(call.arguments.format);
    let mut search = Search::new(document, loaded.range(), query, room);
    while search.advance() {
        call.host.pause().await;
    }
    search.finish()
}
