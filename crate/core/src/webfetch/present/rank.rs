//! Runs a query without holding up the host.

use super::context::Context;
use crate::reading::Reading;
use smartfetch_document::paging::Size;
use smartfetch_document::query::{Ranking, Search};

pub async fn rank<'a>(
    call: &Context<'_>,
    reading: &'a Reading,
    query: &str,
    room: Size,
) -> Ranking<'a> {
    let document = reading.converted.document(call.arguments.format);
    let mut search = Search::new(document, reading.range(), query, room);
    while search.advance() {
        call.host.pause().await;
    }
    search.finish()
}
