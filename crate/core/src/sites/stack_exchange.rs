//! A question and its answers. <https://api.stackexchange.com/docs>

use super::reader::{
    Endpoint, SiteError, SitePart, SiteReader, SiteReading, SiteReply, SiteRequest,
    host_and_segments,
};
use super::thread::{markdown_of, post};
use crate::json::Lenient;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::markdown::nested;
use smartfetch_document::text::single_line;
use url::Url;

const API: &str = "https://api.stackexchange.com/2.3";

const DOMAINS: [&str; 7] = [
    "stackoverflow.com",
    "stackexchange.com",
    "serverfault.com",
    "superuser.com",
    "askubuntu.com",
    "stackapps.com",
    "mathoverflow.net",
];

/// A request to the API, with the site that it is about.
#[derive(Serialize, Deserialize)]
pub struct StackExchange {
    site: String,
    method: Method,
}

#[derive(Serialize, Deserialize)]
enum Method {
    /// Asked only for its question.
    Answer,
    Question {
        id: u64,
    },
    Answers {
        id: u64,
        page: u32,
    },
}

impl SiteReader for StackExchange {
    const NAME: &'static str = "stack_exchange";

    fn for_url(url: &Url) -> Option<SiteRequest> {
        let (host, segments) = host_and_segments(url);
        let is_under = |domain: &&str| {
            host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
        };
        if !DOMAINS.iter().any(is_under) || host.starts_with("api.") {
            return None;
        }
        let [kind, id, ..] = segments[..] else { return None };
        let id: u64 = id.parse().ok()?;
        // A site's short name is its host without these endings.
        let site = host.trim_end_matches(".com").trim_end_matches(".stackexchange");
        match kind {
            "questions" | "q" => Some(question_request(site, id)),
            "a" => {
                let reader = Self { site: site.into(), method: Method::Answer };
                Some(reader.at(format!("{API}/answers/{id}?site={site}")))
            }
            _ => None,
        }
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::JSON_API
    }

    fn read(self, reply: &SiteReply) -> Result<SiteReading, SiteError> {
        let (Self { site, method }, json) = (self, reply.json()?);
        let items = json["items"].as_array().ok_or(match json["error_id"] == 502 {
            true => SiteError::RateLimited,
            false => SiteError::Unexpected,
        })?;
        let first = || items.first().ok_or(SiteError::NoSuchPost);
        let body = |item: &Value| {
            let base = Url::parse(item["link"].text())
                .or_else(|_| Url::parse(&format!("https://{}/", host_of(&site))));
            markdown_of(item["body"].text(), base.as_ref().unwrap_or(reply.url))
        };
        let mut part = SitePart::default();
        match method {
            Method::Answer => {
                let id = first()?["question_id"].as_u64().ok_or(SiteError::Unexpected)?;
                part.requests.push(question_request(&site, id));
            }
            Method::Question { id } => {
                let question = first()?;
                let tags: Vec<&str> = question["tags"].items().iter().map(Value::text).collect();
                let title = single_line(&htmlize::unescape(question["title"].text()));
                let (by, tags, body) =
                    (byline(question), tags.join(", "), nested(&body(question), 2));
                part.opening = format!("# {title}\n\nAsked by {by}. Tags: {tags}.\n\n{body}\n\n");
                match question["answer_count"] == 0 {
                    true => part.text += "This question has no answers.",
                    false => part.requests.push(answers_request(&site, id, 1)),
                }
            }
            Method::Answers { id, page } => {
                for answer in items {
                    let (kind, place) = match answer["is_accepted"] == true {
                        true => ("Accepted answer", &mut part.opening),
                        false => ("Answer", &mut part.text),
                    };
                    let title = format!("{kind} by {}", byline(answer));
                    *place += &post(&title, &answer["answer_id"].shown(), &body(answer));
                }
                if json["has_more"] == true {
                    // The service forbids calling the same method again before that many seconds.
                    if !json["backoff"].is_null() {
                        return Err(SiteError::RateLimited);
                    }
                    part.requests.push(answers_request(&site, id, page + 1));
                }
            }
        }
        Ok(SiteReading::Part(part))
    }
}

fn question_request(site: &str, id: u64) -> SiteRequest {
    let reader = StackExchange { site: site.into(), method: Method::Question { id } };
    reader.at(format!("{API}/questions/{id}?site={site}&filter=withbody"))
}

fn answers_request(site: &str, id: u64, page: u32) -> SiteRequest {
    let query =
        format!("site={site}&filter=withbody&sort=votes&order=desc&pagesize=100&page={page}");
    let reader = StackExchange { site: site.into(), method: Method::Answers { id, page } };
    reader.at(format!("{API}/questions/{id}/answers?{query}"))
}

fn host_of(site: &str) -> String {
    let own = [site.to_owned(), format!("{site}.com")];
    let known = own.into_iter().find(|host| DOMAINS.iter().any(|domain| host.ends_with(domain)));
    known.unwrap_or_else(|| format!("{site}.stackexchange.com"))
}

fn byline(item: &Value) -> String {
    let author =
        htmlize::unescape(item["owner"]["display_name"].as_str().unwrap_or("a deleted user"));
    format!(
        "{author} on {}, score {}",
        day(item["creation_date"].as_u64().unwrap_or(0)),
        item["score"].shown()
    )
}

/// The date of a Unix time. Until 2100, every fourth year is a leap year.
fn day(seconds: u64) -> String {
    let days = seconds / 86_400 + 671;
    // `days` and these count from March 1968, so that a leap day ends its year.
    let year = (4 * days + 3) / 1461;
    let day_of_year = days - 1461 * year / 4;
    let month = (5 * day_of_year + 2) / 153;
    let day = day_of_year - (153 * month + 2) / 5 + 1;
    format!("{}-{:02}-{day:02}", 1968 + year + month / 10, (month + 2) % 12 + 1)
}
