//! A topic of a Discourse forum, or one of its posts. <https://docs.discourse.org/>

use super::reader::{
    DownloadedPage, Interpretation, RateLimit, ReaderError, ReaderReply, SiteReader, query_value,
};
use super::request::{Endpoint, MAX_REQUESTS, ReaderPart, ReaderRequest};
use super::write::{day, markdown_of, phrase, post, title};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_html::metadata;
use smartfetch_http::fragment::anchor_of;
use url::{Position, Url};

/// The number of posts on one of the forum's pages, and in one request of its own client.
const POSTS_PER_PAGE: usize = 20;

/// A request about a topic.
#[derive(Serialize, Deserialize)]
pub struct Discourse {
    /// The topic's address, which ends in its id.
    topic: String,
    kind: Kind,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Kind {
    /// The topic, from this page on.
    Topic {
        page: usize,
    },
    Post {
        number: u64,
    },
    /// Posts that were asked for by their ids.
    Listed,
    /// A topic of 10,000 posts has no list of them, so it is read by its pages.
    Page {
        page: usize,
        /// The id of the topic's last post. Only the last page that was asked for has it, and leads
        /// on.
        last_id: Option<u64>,
    },
}

impl SiteReader for Discourse {
    const NAME: &'static str = "discourse";

    /// By default a forum allows an address 50 requests in 10 s and 200 in a minute, and the user's
    /// browser may need some of those.
    const RATE_LIMITS: &'static [RateLimit] = &[
        RateLimit { requests: 45, span_ms: 10_500.0 },
        RateLimit { requests: 180, span_ms: 60_500.0 },
    ];

    /// A forum's Markdown has only the first 20 posts of a topic.
    fn needs_html(url: &Url) -> bool {
        topic_of(url).is_some()
    }

    fn for_page(&DownloadedPage { url, page, .. }: &DownloadedPage) -> Option<ReaderRequest> {
        if !metadata::generator(page).starts_with("Discourse") {
            return None;
        }
        let (topic, post_number) = topic_of(url)?;
        let page = query_value(url, "page").and_then(|page| page.parse::<u16>().ok()).unwrap_or(1);
        let kind = match post_number {
            Some(number @ 2..) => Kind::Post { number },
            _ => Kind::Topic { page: page.max(1).into() },
        };
        Some(Self { topic, kind }.request())
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::JSON_API
    }

    fn apply_fragment(self, first: &mut ReaderRequest, asked: &Url) -> Option<String> {
        let anchor = anchor_of(asked)?;
        let Some(Ok(number)) = anchor.strip_prefix("post_").map(str::parse) else {
            return Some(anchor);
        };
        *first = self.with(Kind::Post { number }).request();
        None
    }

    fn read(self, reply: &ReaderReply) -> Result<Interpretation, ReaderError> {
        let (json, url) = (&reply.json()?, reply.url);
        let posts = json["post_stream"]["posts"].as_array().ok_or(ReaderError::Unexpected)?;
        Ok(Interpretation::of_part(match self.kind {
            Kind::Topic { .. } | Kind::Listed if posts.is_empty() => Err(ReaderError::Unexpected)?,
            Kind::Topic { page } => self.start(json, posts, page, url),
            Kind::Post { number } => self.one(json, posts, number, url),
            Kind::Listed => ReaderPart::of_text(sections(posts, url)),
            Kind::Page { page, .. } if !may_be_page(posts, page) => Err(ReaderError::Unexpected)?,
            Kind::Page { page, last_id } => ReaderPart {
                requests: match last_id {
                    Some(_) => self.pages_after(posts, page, page, last_id),
                    None => Vec::new(),
                },
                ..ReaderPart::of_text(sections(posts, url))
            },
        }))
    }
}

impl Discourse {
    fn with(&self, kind: Kind) -> Self {
        Self { topic: self.topic.clone(), kind }
    }

    fn request(self) -> ReaderRequest {
        let address = match (&self.topic, self.kind) {
            (topic, Kind::Post { number }) => format!("{topic}/{number}.json"),
            (topic, Kind::Topic { page: page @ 2.. }) => format!("{topic}.json?page={page}"),
            (topic, _) => format!("{topic}.json"),
        };
        self.at(address)
    }

    /// Asks for the posts that the forum shows on this page.
    fn later_posts(&self, kind: Kind, ending: &str, page: usize) -> ReaderRequest {
        let request = self.with(kind).at(format!("{}{ending}", self.topic));
        let resume_url = Some(format!("{}?page={page}", self.topic));
        ReaderRequest { resume_url, ..request.about("later posts") }
    }

    fn start(&self, topic: &Value, posts: &[Value], page: usize, url: &Url) -> ReaderPart {
        let stream = &topic["post_stream"];
        let requests = match stream["stream"].as_array() {
            Some(ids) => self.listed(ids, posts, page),
            None if stream["isMegaTopic"] == true => {
                let count = topic["posts_count"].as_u64().unwrap_or(0) as usize;
                let last_id = stream["lastId"].as_u64();
                self.pages_after(posts, page, count.div_ceil(POSTS_PER_PAGE), last_id)
            }
            None => Vec::new(),
        };
        let note = (page > 1).then(|| {
            format!("This starts at page {page} of the topic. Its start is at {}.", self.topic)
        });
        ReaderPart {
            opening: title(topic["title"].text()),
            requests,
            note,
            ..ReaderPart::of_text(sections(posts, url))
        }
    }

    fn listed(&self, ids: &[Value], posts: &[Value], page: usize) -> Vec<ReaderRequest> {
        let read: FxHashSet<u64> = posts.iter().filter_map(|post| post["id"].as_u64()).collect();
        let unread: Vec<(usize, u64)> = (ids.iter().filter_map(Value::as_u64).enumerate())
            .skip_while(|(_, id)| page > 1 && !read.contains(id))
            .filter(|(_, id)| !read.contains(id))
            .collect();
        let request = |chunk: &[(usize, u64)]| {
            let query: Vec<_> = chunk.iter().map(|(_, id)| format!("post_ids[]={id}")).collect();
            let ending = format!("/posts.json?{}", query.join("&"));
            self.later_posts(Kind::Listed, &ending, chunk[0].0 / POSTS_PER_PAGE + 1)
        };
        unread.chunks(POSTS_PER_PAGE).take(MAX_REQUESTS).map(request).collect()
    }

    /// Asks for the pages after `page`. The topic's count leaves out posts such as "closed this
    /// topic", so it may have more pages than `counted`.
    fn pages_after(
        &self,
        posts: &[Value],
        page: usize,
        counted: usize,
        last_id: Option<u64>,
    ) -> Vec<ReaderRequest> {
        if posts.iter().any(|post| post["id"].as_u64() == last_id) {
            return Vec::new();
        }
        let last = counted.max(page + 1);
        let request = |page| {
            let last_id = if page == last { last_id } else { None };
            self.later_posts(Kind::Page { page, last_id }, &format!(".json?page={page}"), page)
        };
        (page + 1..=last).take(MAX_REQUESTS).map(request).collect()
    }

    /// Writes one post. The reply also has the posts around it, which are left out.
    fn one(&self, topic: &Value, posts: &[Value], number: u64, url: &Url) -> ReaderPart {
        let Some(found) = posts.iter().find(|post| post["post_number"] == number) else {
            let whole = ReaderPart::of_request(self.with(Kind::Topic { page: 1 }).request());
            return ReaderPart { anchor: Some(format!("post_{number}")), ..whole };
        };
        ReaderPart {
            opening: title(topic["title"].text()),
            note: Some(format!("This is one post. The whole topic is at {}.", self.topic)),
            ..ReaderPart::of_text(section(found, url))
        }
    }
}

/// Returns a topic's address, and the number of the post that the URL names. A topic is at `/t/ID`
/// or `/t/slug/ID`, and either may go on with a post's number.
fn topic_of(url: &Url) -> Option<(String, Option<u64>)> {
    let (forum, path) = url[..Position::AfterPath].split_once("/t/")?;
    let mut numbers = path.split('/').map(|segment| segment.parse::<u64>().ok());
    let id = numbers.next()?.or_else(|| numbers.next()?)?;
    Some((format!("{forum}/t/{id}"), numbers.next().flatten()))
}

/// Whether the forum honoured the page's number. Deleted posts only raise the numbers of a page's
/// posts, so lower ones mean that it sent another page.
fn may_be_page(posts: &[Value], page: usize) -> bool {
    let before = ((page - 1) * POSTS_PER_PAGE) as u64;
    posts.iter().any(|post| post["post_number"].as_u64() > Some(before))
}

fn sections(posts: &[Value], url: &Url) -> String {
    posts.iter().map(|item| section(item, url)).collect()
}

fn section(item: &Value, url: &Url) -> String {
    let (number, author) = (item["post_number"].shown(), phrase(item["username"].text()));
    let mut heading = format!("Post {number} by {author} on {}", day(item["created_at"].text()));
    if let Some(earlier) = item["reply_to_post_number"].as_u64() {
        heading += &format!(", in reply to post {earlier}");
    }
    if item["accepted_answer"] == true {
        heading += ", the accepted answer";
    }
    post(&heading, &format!("post_{number}"), &markdown_of(item["cooked"].text(), url))
}
