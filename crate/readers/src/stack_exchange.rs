//! A question and its answers. <https://api.stackexchange.com/docs>

use super::reader::{RateLimit, SiteError, SiteReader, SiteReading, SiteReply, host_and_segments};
use super::request::{Endpoint, SitePart, SiteRequest};
use super::thread::{markdown_of, post};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::markdown::nested;
use smartfetch_document::text::single_line;
use smartfetch_http::fragment::anchor_of;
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

const ANSWERS_PER_PAGE: u64 = 100;

/// Without a key, the API gives no later page.
const MAX_PAGES: u64 = 25;

/// No built-in filter has a duplicate's original, so one is made.
const ORIGINALS_FILTER: &str = "base=withbody&unsafe=false&include=question.closed_details;\
closed_details.original_questions;original_question.question_id;original_question.title";

/// `closed_reason` is in the language of its site.
const DUPLICATE_WORDS: [&str; 3] = ["duplica", "дубликат", "重複"];

/// A request to the API, with the site that it is about.
#[derive(Serialize, Deserialize)]
pub struct StackExchange {
    host: String,
    method: Method,
}

/// Each `id` but the first is a question's.
#[derive(Clone, Serialize, Deserialize)]
enum Method {
    Answer { id: u64 },
    Question { id: u64, with_answers: bool },
    Answers { id: u64, page: u64, leads_on: bool },
    OriginalsFilter { id: u64 },
    Originals { id: u64, filter: String },
}

impl SiteReader for StackExchange {
    const NAME: &'static str = "stack_exchange";

    /// It bans an address that makes more than 30.
    const RATE_LIMITS: &'static [RateLimit] = &[RateLimit { requests: 25, span_ms: 1000.0 }];

    fn for_url(url: &Url) -> Option<SiteRequest> {
        let (host, segments) = host_and_segments(url);
        let is_under = |domain: &&str| {
            host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
        };
        if !DOMAINS.iter().any(is_under) || host.starts_with("api.") {
            return None;
        }
        let [kind, id, ref rest @ ..] = segments[..] else { return None };
        let id: u64 = id.parse().ok()?;
        let method = match kind {
            "questions" | "q" => Method::Question { id, with_answers: true },
            "a" => Method::Answer { id },
            _ => return None,
        };
        let reader = Self { host: host.into(), method };
        let whole = reader.request(reader.method.clone());
        let in_path = || rest.get(1)?.parse().ok();
        Some(match linked_answer(url).or_else(in_path) {
            Some(answer) if kind != "a" => {
                let note = format!("Answer {answer} was not found, so these are all the answers.");
                reader.request(Method::Answer { id: answer }).or(whole.noting(note))
            }
            _ if kind == "a" => whole,
            _ => whole.expecting(reader.answer_requests(id, 1)),
        })
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::JSON_API
    }

    fn apply_fragment(self, _first: &mut SiteRequest, asked: &Url) -> Option<String> {
        if linked_answer(asked).is_some() { None } else { anchor_of(asked) }
    }

    fn read(self, reply: &SiteReply) -> Result<SiteReading, SiteError> {
        let json = reply.json()?;
        let items = json["items"].as_array().ok_or(SiteError::Unexpected)?;
        let first = || items.first().ok_or(SiteError::NoSuchPost);
        let part = match self.method {
            Method::Answer { .. } => self.one_answer(first()?),
            Method::Question { id, with_answers } => {
                Some(self.question(first()?, id, with_answers))
            }
            Method::Answers { id, page, leads_on } => {
                let mut part = self.answers(items);
                if leads_on && json["has_more"] == true {
                    let next = Method::Answers { id, page: page + 1, leads_on };
                    part.requests.push(self.request(next));
                }
                Some(part)
            }
            Method::OriginalsFilter { id } => first()?["filter"].as_str().map(|filter| {
                SitePart::of_request(self.request(Method::Originals { id, filter: filter.into() }))
            }),
            Method::Originals { .. } => self.originals(first()?).map(SitePart::of_opening),
        };
        part.map(SiteReading::of_part).ok_or(SiteError::Unexpected)
    }
}

impl StackExchange {
    fn request(&self, method: Method) -> SiteRequest {
        // A site's short name is its host without these endings.
        let site = self.host.trim_end_matches(".com").trim_end_matches(".stackexchange");
        let query = format!("site={site}&filter=withbody");
        let reader = Self { host: self.host.clone(), method: method.clone() };
        let at = |path: String| reader.at(format!("{API}/{path}"));
        let unknown_original = || SitePart {
            note: Some("The API did not name this duplicate's original. Its page does.".into()),
            ..SitePart::default()
        };
        match method {
            Method::Answer { id } => at(format!("answers/{id}?{query}")),
            Method::Question { id, .. } => {
                at(format!("questions/{id}?{query}")).about("the question")
            }
            Method::Answers { id, page, .. } => {
                let order =
                    format!("sort=votes&order=desc&pagesize={ANSWERS_PER_PAGE}&page={page}");
                at(format!("questions/{id}/answers?{query}&{order}")).about(if page == 1 {
                    "the answers"
                } else {
                    "later answers"
                })
            }
            Method::OriginalsFilter { .. } => {
                at(format!("filters/create?{ORIGINALS_FILTER}")).or_part(unknown_original())
            }
            Method::Originals { id, filter } => {
                let filter: String =
                    url::form_urlencoded::byte_serialize(filter.as_bytes()).collect();
                at(format!("questions/{id}?site={site}&filter={filter}"))
                    .or_part(unknown_original())
            }
        }
    }

    fn answer_requests(&self, id: u64, answer_count: u64) -> Vec<SiteRequest> {
        let last = answer_count.div_ceil(ANSWERS_PER_PAGE).min(MAX_PAGES);
        let request = |page| self.request(Method::Answers { id, page, leads_on: page == last });
        (1..=last).map(request).collect()
    }

    fn question(&self, question: &Value, id: u64, with_answers: bool) -> SitePart {
        let tags: Vec<&str> = question["tags"].items().iter().map(Value::text).collect();
        let (title, by) = (unescaped(&question["title"]), byline(question));
        let opening = format!("# {title}\n\nAsked by {by}. Tags: {}.", tags.join(", "));
        let mut part = SitePart { opening, ..SitePart::default() };
        let reason = unescaped(&question["closed_reason"]);
        if !reason.is_empty() {
            let when = question["closed_date"].as_u64().map(|time| format!(" on {}", day(time)));
            part.opening += &format!(" Closed{}: {reason}.", when.unwrap_or_default());
        }
        part.opening += &format!("\n\n{}\n\n", nested(&self.body(question), 2));
        if let Some(originals) = self.originals(question) {
            part.opening += &originals;
        } else if DUPLICATE_WORDS.iter().any(|word| reason.to_lowercase().contains(word)) {
            part.requests.push(self.request(Method::OriginalsFilter { id }));
        }
        match (with_answers, question["answer_count"].as_u64()) {
            (true, Some(0)) => part.text += "This question has no answers.",
            (true, count) => part.requests.extend(self.answer_requests(id, count.unwrap_or(1))),
            (false, Some(count @ 2..)) => {
                let all = self.question_url(id);
                part.note = Some(format!("This is one of {count} answers. All are at {all}."));
            }
            (false, _) => {}
        }
        part
    }

    fn originals(&self, question: &Value) -> Option<String> {
        let link = |original: &Value| {
            let url = self.question_url(original["question_id"].as_u64()?);
            Some(format!("[{}]({url})", unescaped(&original["title"])))
        };
        let originals = question["closed_details"]["original_questions"].items();
        let links: Vec<String> = originals.iter().filter_map(link).collect();
        (!links.is_empty()).then(|| format!("A duplicate of {}.\n\n", links.join(", ")))
    }

    fn one_answer(&self, answer: &Value) -> Option<SitePart> {
        let question =
            Method::Question { id: answer["question_id"].as_u64()?, with_answers: false };
        Some(SitePart {
            text: self.section(answer),
            ..SitePart::of_request(self.request(question))
        })
    }

    fn answers(&self, answers: &[Value]) -> SitePart {
        let mut part = SitePart::default();
        for answer in answers {
            let is_first = answer["is_accepted"] == true;
            *(if is_first { &mut part.opening } else { &mut part.text }) += &self.section(answer);
        }
        part
    }

    fn section(&self, answer: &Value) -> String {
        let kind = if answer["is_accepted"] == true { "Accepted answer" } else { "Answer" };
        let title = format!("{kind} by {}", byline(answer));
        post(&title, &answer["answer_id"].shown(), &self.body(answer))
    }

    fn body(&self, item: &Value) -> String {
        let base = Url::parse(item["link"].text())
            .or_else(|_| Url::parse(&format!("https://{}/", self.host)));
        markdown_of(item["body"].text(), &base.expect("the host is from a URL"))
    }

    fn question_url(&self, id: u64) -> String {
        format!("https://{}/q/{id}", self.host)
    }
}

fn linked_answer(url: &Url) -> Option<u64> {
    url.fragment()?.trim_start_matches("answer-").parse().ok()
}

fn unescaped(html: &Value) -> String {
    single_line(&htmlize::unescape(html.text()))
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
