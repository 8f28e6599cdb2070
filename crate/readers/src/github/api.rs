//! What GitHub's readers share.

use crate::reader::host_and_segments;
use crate::request::Endpoint;
use crate::write::{day, phrase};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use std::borrow::Cow;
use url::Url;

/// The origin of the API.
pub const API: &str = "https://api.github.com";
/// The kind of all its replies.
pub const ENDPOINT: Endpoint =
    Endpoint::Api { accept: Cow::Borrowed("application/vnd.github+json, */*;q=0.1") };

/// The first segments of a path that name one of GitHub's own pages, and not a user.
const RESERVED: &str = "about advisories apps codespaces collections customer-stories enterprise \
enterprises events features login marketplace notifications orgs organizations readme resources \
security settings site solutions sponsors stars topics trending user-attachments users";

/// A repository, as `owner/name`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Repository(pub String);

impl Repository {
    /// Returns the repository of a page on github.com, and the rest of the page's path.
    pub fn of(url: &Url) -> Option<(Self, Vec<&str>)> {
        let (host, segments) = host_and_segments(url);
        let ("github.com", [owner, name, rest @ ..]) = (host, &segments[..]) else { return None };
        if RESERVED.split(' ').any(|word| word == *owner) {
            return None;
        }
        Some((Self(format!("{owner}/{}", name.trim_end_matches(".git"))), rest.to_vec()))
    }

    /// Returns the API's address for a path within the repository.
    pub fn api(&self, path: &str) -> String {
        format!("{API}/repos/{}/{path}", self.0)
    }

    /// Returns the address of a page within the repository.
    pub fn page(&self, path: &str) -> String {
        format!("https://github.com/{}/{path}", self.0)
    }
}

/// Undoes the percent-encoding of a path, for showing it.
pub fn decoded(path: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(path).decode_utf8_lossy()
}

/// Writes who made a comment, review, release or gist, and on which day.
pub fn byline(item: &Value) -> String {
    let author = ["user", "owner", "author"].iter().find_map(|key| item[key]["login"].as_str());
    let time = ["published_at", "created_at"].iter().find_map(|key| item[key].as_str());
    format!(
        "{} on {}",
        phrase(author.unwrap_or("ghost")),
        day(time.unwrap_or(item["submitted_at"].text()))
    )
}
