//! Reads the file that the command was given. The core never names a path: the shim already holds
//! the bytes, and only the command's adapter has any to give.

use super::download::read_body;
use super::{Fetcher, read};
use crate::error::Error;
use crate::http::route::Route;
use crate::loaded::{CacheStatus, Fetched, Located};
use std::rc::Rc;

/// Reads the file like a download, but follows nothing that it points to.
pub async fn read(fetcher: &Fetcher<'_>) -> Result<Located, Error> {
    let url = &fetcher.wanted.target.url;
    let payload = Rc::new(read_body(fetcher, &fetcher.host.open_file(url).await?).await?);
    let fetched = Fetched { route: Route::direct(url), payload, cache_status: CacheStatus::Miss };
    read::located(fetcher, fetched).await
}
