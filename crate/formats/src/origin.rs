//! Where a body came from, if it was taken out of an archive.

use crate::kind::BodyKind;
use crate::sniff::classify;
use serde::{Deserialize, Serialize};
use url::Url;

/// The place of a file in the archive that was downloaded.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Origin {
    /// Its path, after the paths of the archives between it and the download.
    pub path: String,
    /// How many archives it is in.
    pub depth: u8,
    /// How many more bytes may be unpacked, since all those archives share one budget.
    pub budget: u64,
}

impl Origin {
    /// Says what the file is.
    pub fn classify(&self, bytes: &[u8]) -> BodyKind {
        classify_member(self.unpacked_path(), bytes)
    }

    /// An address that ends in the file's name, as though the archive were a folder.
    pub fn url(&self, archive: &Url) -> Url {
        member_url(archive, self.unpacked_path())
    }

    /// A gzipped file has been unpacked, so its format goes by the name that it had before.
    pub fn unpacked_path(&self) -> &str {
        self.path.trim_end_matches(".gz")
    }
}

/// Says what a file in an archive is. It has no type, and a stray tag does not make it a page.
pub(crate) fn classify_member(path: &str, bytes: &[u8]) -> BodyKind {
    classify(Some("application/octet-stream"), path, bytes)
}

/// The address of a file in an archive, as though the archive were a folder.
pub(crate) fn member_url(archive: &Url, path: &str) -> Url {
    let mut url = archive.clone();
    url.set_query(None);
    url.set_fragment(None);
    if let Ok(mut segments) = url.path_segments_mut() {
        segments.extend(path.split('/'));
    }
    url
}
