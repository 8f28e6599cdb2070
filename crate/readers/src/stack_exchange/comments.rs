//! Puts each post's comments under it. One request gets the comments of many posts, so the written
//! posts travel with that request. <https://api.stackexchange.com/docs/comments-on-posts>

use crate::request::ReaderPart;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The API takes at most this many ids in a request, and gives at most this many comments.
const PAGE_SIZE: usize = 100;

/// Without a key the API allows 300 requests in a day, so one thread may not take many.
const MAX_PAGES: usize = 5;

/// A question or an answer whose comments are still to come.
#[derive(Clone, Serialize, Deserialize)]
pub struct Post {
    /// The id that its comments name it by.
    pub id: u64,
    /// Its section, in Markdown.
    pub text: String,
    /// Whether it goes before the ordinary answers of every page.
    pub comes_first: bool,
}

impl Post {
    /// Stands for a question, which has been written already.
    pub fn question(id: u64) -> Self {
        Self { id, text: String::new(), comes_first: true }
    }
}

/// Some posts, with the comments that have been read so far.
#[derive(Clone, Serialize, Deserialize)]
pub struct Commented {
    posts: Vec<Post>,
    comments: Vec<Comment>,
    pages_read: usize,
}

#[derive(Clone, Serialize, Deserialize)]
struct Comment {
    post_id: Option<u64>,
    created: Option<u64>,
    text: String,
}

impl Commented {
    /// Splits posts into groups that each take one request.
    pub fn batches(posts: &[Post]) -> impl Iterator<Item = Self> {
        posts.chunks(PAGE_SIZE).map(|posts| Self {
            posts: posts.to_vec(),
            comments: Vec::new(),
            pages_read: 0,
        })
    }

    /// Returns the API's path for the next page. It sorts by votes, so that a cut loses the least.
    pub fn next_path(&self) -> String {
        let ids: Vec<String> = self.posts.iter().map(|post| post.id.to_string()).collect();
        let (ids, page) = (ids.join(";"), self.pages_read + 1);
        format!("posts/{ids}/comments?sort=votes&order=desc&pagesize={PAGE_SIZE}&page={page}")
    }

    /// Takes in a page of comments, each with its Markdown.
    pub fn add_page<'a>(&mut self, comments: impl Iterator<Item = (&'a Value, String)>) {
        self.pages_read += 1;
        self.comments.extend(comments.map(|(comment, text)| Comment {
            post_id: comment["post_id"].as_u64(),
            created: comment["creation_date"].as_u64(),
            text,
        }));
    }

    /// Whether another page may be asked for.
    pub fn may_go_on(&self) -> bool {
        self.pages_read < MAX_PAGES
    }

    /// Writes the posts, each with its comments in the order in which they were made.
    pub fn written(mut self) -> ReaderPart {
        self.comments.sort_by_key(|comment| comment.created);
        let mut part = ReaderPart::default();
        for Post { id, text, comes_first } in self.posts {
            let own = self.comments.iter().filter(|comment| comment.post_id == Some(id));
            let list: String = own.map(|comment| comment.text.as_str()).collect();
            let output = if comes_first { &mut part.opening } else { &mut part.text };
            *output += &text;
            if !list.is_empty() {
                *output += &format!("Comments:\n\n{list}\n");
            }
        }
        part
    }
}
