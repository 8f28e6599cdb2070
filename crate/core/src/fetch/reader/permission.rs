//! Asks for many of a reader's URLs in one prompt. Each request still passes the gate by itself.

use super::assemble::Piece;
use super::request::target_of;
use crate::error::Error;
use crate::fetch::Fetcher;
use crate::http::target::Target;
use smartfetch_readers::ReaderRequest;
use url::Url;

/// Asks in one prompt for the call's own URL, the reader's first request, and the requests that
/// this will probably lead to.
pub async fn permit_with_page(fetcher: &Fetcher<'_>, first: &ReaderRequest) -> Result<(), Error> {
    permit_together(fetcher, targets_with_page(&fetcher.wanted.target, first)).await
}

/// Lists the URLs that [`permit_with_page`] asks for.
pub fn targets_with_page(page: &Target, first: &ReaderRequest) -> Vec<Target> {
    let urls = [&first.url].into_iter().chain(&first.expected_urls);
    let targets = urls.filter_map(|url| Some(page.sibling(&Url::parse(url).ok()?)));
    [page.clone()].into_iter().chain(targets).collect()
}

/// Asks in one prompt for up to `most` of the requests that are still to be made.
pub async fn permit_unread(
    fetcher: &Fetcher<'_>,
    pieces: &[Piece],
    most: usize,
) -> Result<(), Error> {
    let targets = pieces.iter().filter_map(|piece| match piece {
        Piece::Unread { request, referrer } => target_of(fetcher, request, referrer.as_ref()).ok(),
        _ => None,
    });
    permit_together(fetcher, targets.take(most).collect()).await
}

/// A rule that denies one of them denies the whole ask, with no prompt. Each is then asked for
/// when its turn comes, so only the user's own refusal is an error.
async fn permit_together(fetcher: &Fetcher<'_>, targets: Vec<Target>) -> Result<(), Error> {
    let urls: Vec<&Url> = targets.iter().flat_map(Target::first_urls).collect();
    if targets.len() > 1
        && let Err(error) = fetcher.host.permit(&urls).await
    {
        error.into_reason()?;
    }
    Ok(())
}
