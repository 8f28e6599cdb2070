//! A file on any GitLab server.

use super::reader::{SiteReader, query_value};
use super::request::{Endpoint, ReaderRequest};
use serde::{Deserialize, Serialize};
use url::{Position, Url};

/// The reader of GitLab's raw files.
#[derive(Serialize, Deserialize)]
pub struct Gitlab;

impl SiteReader for Gitlab {
    const NAME: &'static str = "gitlab";

    fn for_url(url: &Url) -> Option<ReaderRequest> {
        let (project, file) = url.path().split_once("/-/blob/")?;
        // The parameter tells a branch from a tag of the same name.
        let query =
            match query_value(url, "ref_type").map(|kind| kind.to_ascii_lowercase()).as_deref() {
                Some("heads") => "?ref_type=heads",
                Some("tags") => "?ref_type=tags",
                _ => "",
            };
        Some(Self.at(format!("{}{project}/-/raw/{file}{query}", &url[..Position::BeforePath])))
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::RawFile
    }
}
