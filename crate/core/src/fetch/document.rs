//! Reads a URL as a document with no browser and no llms.txt: through its site's API if a reader
//! knows it, and else as the page.

use super::reader::{self, ReaderOutcome};
use super::{FetchOptions, Fetcher, page};
use crate::error::Error;
use crate::http::target::Target;
use crate::loaded::Located;
use smartfetch_readers as readers;

/// What [`read`] will request first, so that the user can be asked for several URLs at once.
pub fn first_targets(wanted: &FetchOptions) -> Vec<Target> {
    match readers::for_url(&wanted.target.requested) {
        Some(first) => reader::targets_with_page(&wanted.target, &first),
        None => vec![wanted.target.clone()],
    }
}

/// Reads the fetcher's target.
pub async fn read(fetcher: &Fetcher<'_>) -> Result<Located, Error> {
    if let Some(first) = readers::for_url(&fetcher.wanted.target.requested)
        && let ReaderOutcome::Read(located) = reader::read(fetcher, first, None).await?
    {
        return Ok(*located);
    }
    match page::read(fetcher).await? {
        Located::Document(loaded) => page::follow_alternate(fetcher, loaded).await,
        other => Ok(other),
    }
}
