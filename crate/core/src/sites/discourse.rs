//! A whole topic of a Discourse forum. <https://docs.discourse.org/>

use super::{Digest, Form, Lead, day, markdown_of, post};
use crate::json::Lenient;
use rustc_hash::FxHashSet;
use serde_json::Value;
use smartfetch_document::text::single_line;
use smartfetch_html::{Page, metadata};
use url::{Position, Url};

/// As many as the forum's own client asks for.
const POSTS_PER_REQUEST: usize = 20;

/// A topic is at `/t/ID` or `/t/slug/ID`, and either may go on with a post's number.
pub fn lead(page: &Page, url: &Url) -> Option<Lead> {
    let (forum, topic) = url[..Position::AfterPath].split_once("/t/")?;
    let id: u64 = topic.split('/').take(2).find_map(|segment| segment.parse().ok())?;
    metadata::generator(page)
        .starts_with("Discourse")
        .then(|| Form::DiscourseTopic.at(format!("{forum}/t/{id}.json")))
}

pub fn topic(topic: &Value, url: &Url) -> Option<Digest> {
    let mut digest = posts(topic, url).filter(|digest| !digest.text.is_empty())?;
    digest.opening = format!("# {}\n\n", single_line(topic["title"].text()));
    let stream = &topic["post_stream"];
    let read: FxHashSet<usize> =
        stream["posts"].items().iter().filter_map(|it| Some(it["id"].as_u64()? as usize)).collect();
    let ids = stream["stream"].items().iter().filter_map(Value::as_u64);
    let unread: Vec<String> = ids
        .filter(|&id| !read.contains(&(id as usize)))
        .map(|id| format!("post_ids[]={id}"))
        .collect();
    let address = url[..Position::AfterPath].trim_end_matches(".json");
    let lead =
        |ids: &[String]| Form::DiscoursePosts.at(format!("{address}/posts.json?{}", ids.join("&")));
    digest.leads = unread.chunks(POSTS_PER_REQUEST).map(lead).collect();
    Some(digest)
}

pub fn posts(reply: &Value, url: &Url) -> Option<Digest> {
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
    Some(Digest { text, ..Digest::default() })
}
