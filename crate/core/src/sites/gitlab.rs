//! A file on any GitLab server.

use super::reader::{Endpoint, SiteReader, SiteRequest};
use serde::{Deserialize, Serialize};
use url::{Position, Url};

/// The reader of GitLab's raw files.
#[derive(Serialize, Deserialize)]
pub struct Gitlab;

impl SiteReader for Gitlab {
    const NAME: &'static str = "gitlab";

    fn for_url(url: &Url) -> Option<SiteRequest> {
        let (project, file) = url.path().split_once("/-/blob/")?;
        Some(Self.at(format!("{}{project}/-/raw/{file}", &url[..Position::BeforePath])))
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::RawFile
    }
}
