//! A whole topic of a Discourse forum. <https://docs.discourse.org/>

use super::reader::{
    Endpoint, SiteError, SitePage, SitePart, SiteReader, SiteReading, SiteReply, SiteRequest,
};
use super::thread::{day, markdown_of, post};
use crate::json::Lenient;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::text::single_line;
use smartfetch_html::metadata;
use url::{Position, Url};

/// As many as the forum's own client asks for.
const POSTS_PER_REQUEST: usize = 20;

/// The replies of a Discourse forum.
#[derive(Serialize, Deserialize)]
pub enum Discourse {
    Topic,
    Posts,
}

impl SiteReader for Discourse {
    const NAME: &'static str = "discourse";

    /// A topic is at `/t/ID` or `/t/slug/ID`, and either may go on with a post's number.
    fn for_page(&SitePage { url, page, .. }: &SitePage) -> Option<SiteRequest> {
        let (forum, topic) = url[..Position::AfterPath].split_once("/t/")?;
        let id: u64 = topic.split('/').take(2).find_map(|segment| segment.parse().ok())?;
        metadata::generator(page)
            .starts_with("Discourse")
            .then(|| Self::Topic.at(format!("{forum}/t/{id}.json")))
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::JSON_API
    }

    fn read(self, reply: &SiteReply) -> Result<SiteReading, SiteError> {
        let part = match self {
            Self::Topic => topic(&reply.json()?, reply.url),
            Self::Posts => posts(&reply.json()?, reply.url),
        };
        part.map(SiteReading::Part).ok_or(SiteError::Unexpected)
    }
}

fn topic(topic: &Value, url: &Url) -> Option<SitePart> {
    let mut part = posts(topic, url).filter(|part| !part.text.is_empty())?;
    part.opening = format!("# {}\n\n", single_line(topic["title"].text()));
    let stream = &topic["post_stream"];
    let read: FxHashSet<usize> =
        stream["posts"].items().iter().filter_map(|it| Some(it["id"].as_u64()? as usize)).collect();
    let ids = stream["stream"].items().iter().filter_map(Value::as_u64);
    let unread: Vec<String> = ids
        .filter(|&id| !read.contains(&(id as usize)))
        .map(|id| format!("post_ids[]={id}"))
        .collect();
    let address = url[..Position::AfterPath].trim_end_matches(".json");
    let request =
        |ids: &[String]| Discourse::Posts.at(format!("{address}/posts.json?{}", ids.join("&")));
    part.requests = unread.chunks(POSTS_PER_REQUEST).map(request).collect();
    Some(part)
}

fn posts(reply: &Value, url: &Url) -> Option<SitePart> {
    let mut text = String::new();
    for item in reply["post_stream"]["posts"].as_array()? {
        let number = item["post_number"].shown();
        let mut title = format!(
            "Post {number} by {} on {}",
            item["username"].text(),
            day(item["created_at"].text())
        );
        if let Some(earlier) = item["reply_to_post_number"].as_u64() {
            title += &format!(", in reply to post {earlier}");
        }
        if item["accepted_answer"] == true {
            title += ", the accepted answer";
        }
        text += &post(&title, &format!("post_{number}"), &markdown_of(item["cooked"].text(), url));
    }
    Some(SitePart::of_text(text))
}
