//! A question, its answers and their comments. <https://api.stackexchange.com/docs>

mod comments;

use super::reader::{
    Interpretation, RateLimit, ReaderError, ReaderReply, SiteReader, host_and_segments,
};
use super::request::{Endpoint, ReaderPart, ReaderRequest};
use super::write::{link, markdown_of, phrase, post, title};
use comments::{Commented, Post};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::markdown::nested;
use smartfetch_http::date;
use smartfetch_http::fragment::anchor_of;
use smartfetch_http::patterns::is_under_domain;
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

/// The last page of a list that the API gives without a key.
const MAX_PAGES: u64 = 25;

/// A filter chooses the fields of a reply. No built-in one has a duplicate's original, so one is
/// made from this.
const ORIGINALS_FILTER: &str = "base=withbody&unsafe=false&include=question.closed_details;\
closed_details.original_questions;original_question.question_id;original_question.title";

const COMMENTS_CUT: &str =
    "The comments with the lowest scores were not read, since there are so many.";

/// The words for a duplicate in `closed_reason`, which is in the language of its site.
const DUPLICATE_WORDS: [&str; 3] = ["duplica", "дубликат", "重複"];

/// A request to the API, with the site that it is about.
#[derive(Serialize, Deserialize)]
pub struct StackExchange {
    host: String,
    method: Method,
    /// The comment that the URL names, which is marked where it is shown.
    linked_comment: Option<u64>,
}

/// Which of the API's methods is called. `id` is a question's, except in `Answer`.
#[derive(Clone, Serialize, Deserialize)]
enum Method {
    Answer { id: u64 },
    Question { id: u64, with_answers: bool },
    Answers { id: u64, page: u64, leads_on: bool },
    Comments(Commented),
    OriginalsFilter { id: u64 },
    Originals { id: u64, filter: String },
}

impl SiteReader for StackExchange {
    const NAME: &'static str = "stack_exchange";

    /// The API bans an address that makes more than 30 requests in a second.
    const RATE_LIMITS: &'static [RateLimit] = &[RateLimit { requests: 25, span_ms: 1000.0 }];

    fn for_url(url: &Url) -> Option<ReaderRequest> {
        let (host, segments) = host_and_segments(url);
        if !DOMAINS.iter().any(|domain| is_under_domain(host, domain)) || host.starts_with("api.") {
            return None;
        }
        let [kind, id, ref rest @ ..] = segments[..] else { return None };
        let id: u64 = id.parse().ok()?;
        let method = match kind {
            "questions" | "q" => Method::Question { id, with_answers: true },
            "a" => Method::Answer { id },
            _ => return None,
        };
        let (linked_comment, commented_post) = linked_comment(url).unzip();
        let reader = Self { host: host.into(), method, linked_comment };
        let whole = reader.request(reader.method.clone());
        let in_path = || rest.get(1)?.parse().ok();
        Some(
            match linked_answer(url)
                .or(commented_post.flatten().filter(|&post| post != id))
                .or_else(in_path)
            {
                Some(answer) if kind != "a" => {
                    let note =
                        format!("Answer {answer} was not found, so these are all the answers.");
                    reader.request(Method::Answer { id: answer }).or(whole.noting(note))
                }
                _ if kind == "a" => whole,
                _ => whole.expecting(reader.answer_requests(id, 1)),
            },
        )
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::JSON_API
    }

    fn apply_fragment(self, _first: &mut ReaderRequest, asked: &Url) -> Option<String> {
        if linked_answer(asked).is_some() || linked_comment(asked).is_some() {
            None
        } else {
            anchor_of(asked)
        }
    }

    fn read(self, reply: &ReaderReply) -> Result<Interpretation, ReaderError> {
        let json = reply.json()?;
        let items = json["items"].as_array().ok_or(ReaderError::Unexpected)?;
        let first = || items.first().ok_or(ReaderError::NoSuchPost);
        let part = match self.method.clone() {
            Method::Answer { .. } => self.one_answer(first()?),
            Method::Question { id, with_answers } => {
                Some(self.question(first()?, id, with_answers))
            }
            Method::Answers { id, page, leads_on } => {
                let mut part = self.answers(items, (page == 1).then_some(id));
                if leads_on && json["has_more"] == true {
                    let next = Method::Answers { id, page: page + 1, leads_on };
                    part.requests.push(self.request(next));
                }
                Some(part)
            }
            Method::Comments(mut posts) => {
                posts.add_page(items.iter().map(|comment| (comment, self.comment(comment))));
                Some(match json["has_more"] == true {
                    true if posts.may_go_on() => {
                        ReaderPart::of_request(self.request(Method::Comments(posts)))
                    }
                    true => ReaderPart { cut: Some(COMMENTS_CUT.into()), ..posts.written() },
                    false => posts.written(),
                })
            }
            Method::OriginalsFilter { id } => first()?["filter"].as_str().map(|filter| {
                ReaderPart::of_request(
                    self.request(Method::Originals { id, filter: filter.into() }),
                )
            }),
            Method::Originals { .. } => self.originals(first()?).map(ReaderPart::of_opening),
        };
        part.map(Interpretation::of_part).ok_or(ReaderError::Unexpected)
    }
}

impl StackExchange {
    fn request(&self, method: Method) -> ReaderRequest {
        // A site's short name is its host without these endings.
        let site = self.host.trim_end_matches(".com").trim_end_matches(".stackexchange");
        let query = format!("site={site}&filter=withbody");
        let reader = Self { host: self.host.clone(), method: method.clone(), ..*self };
        let at = |path: String| reader.at(format!("{API}/{path}"));
        let unknown_original = || ReaderPart {
            note: Some("The API did not name this duplicate's original.".into()),
            ..ReaderPart::default()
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
            Method::Comments(posts) => {
                let note = Some("Not all of the comments could be read.".into());
                at(format!("{}&{query}", posts.next_path()))
                    .or_part(ReaderPart { note, ..posts.written() })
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

    fn answer_requests(&self, id: u64, answer_count: u64) -> Vec<ReaderRequest> {
        let last = answer_count.div_ceil(ANSWERS_PER_PAGE).min(MAX_PAGES);
        let request = |page| self.request(Method::Answers { id, page, leads_on: page == last });
        (1..=last).map(request).collect()
    }

    fn question(&self, question: &Value, id: u64, with_answers: bool) -> ReaderPart {
        let tags: Vec<String> =
            question["tags"].items().iter().map(|tag| phrase(tag.text())).collect();
        let (title, by) = (title(&unescaped(&question["title"])), byline(question));
        let opening = format!("{title}Asked by {by}. Tags: {}.", tags.join(", "));
        let mut part = ReaderPart { opening, ..ReaderPart::default() };
        let reason = phrase(&unescaped(&question["closed_reason"]));
        if !reason.is_empty() {
            let when = question["closed_date"]
                .as_i64()
                .and_then(date::day)
                .map(|day| format!(" on {day}"));
            part.opening += &format!(" Closed{}: {reason}.", when.unwrap_or_default());
        }
        part.opening += &format!("\n\n{}\n\n", nested(&self.body(question), 2));
        if let Some(originals) = self.originals(question) {
            part.opening += &originals;
        } else if DUPLICATE_WORDS.iter().any(|word| reason.to_lowercase().contains(word)) {
            part.requests.push(self.request(Method::OriginalsFilter { id }));
        }
        match (with_answers, question["answer_count"].as_u64()) {
            (true, Some(0)) => {
                part.text += "This question has no answers.";
                part.requests.extend(self.comment_requests(vec![Post::question(id)]));
            }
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
        let link_to = |original: &Value| {
            let url = self.question_url(original["question_id"].as_u64()?);
            Some(link(&unescaped(&original["title"]), &url))
        };
        let originals = question["closed_details"]["original_questions"].items();
        let links: Vec<String> = originals.iter().filter_map(link_to).collect();
        (!links.is_empty()).then(|| format!("A duplicate of {}.\n\n", links.join(", ")))
    }

    fn one_answer(&self, answer: &Value) -> Option<ReaderPart> {
        let id = answer["question_id"].as_u64()?;
        let mut part = self.answers(std::slice::from_ref(answer), Some(id));
        part.requests.insert(0, self.request(Method::Question { id, with_answers: false }));
        Some(part)
    }

    /// The answers are written when their comments have come, and so are those of `question`.
    fn answers(&self, answers: &[Value], question: Option<u64>) -> ReaderPart {
        let posts = question
            .map(Post::question)
            .into_iter()
            .chain(answers.iter().map(|answer| self.answer(answer)));
        ReaderPart { requests: self.comment_requests(posts.collect()), ..ReaderPart::default() }
    }

    fn comment_requests(&self, posts: Vec<Post>) -> Vec<ReaderRequest> {
        Commented::batches(&posts).map(|posts| self.request(Method::Comments(posts))).collect()
    }

    fn answer(&self, answer: &Value) -> Post {
        let (id, is_accepted) =
            (answer["answer_id"].as_u64().unwrap_or(0), answer["is_accepted"] == true);
        let kind = if is_accepted { "Accepted answer" } else { "Answer" };
        let text =
            post(&format!("{kind} by {}", byline(answer)), &id.to_string(), &self.body(answer));
        Post { id, text, comes_first: is_accepted }
    }

    /// Writes a comment as an item of a list.
    fn comment(&self, comment: &Value) -> String {
        let is_linked = self.linked_comment.is_some_and(|id| comment["comment_id"] == id);
        let mark = if is_linked { " (the linked comment)" } else { "" };
        let body = nested(&self.body(comment), 2);
        let gap = if body.contains('\n') { "\n\n" } else { " " };
        format!("- {}{mark}:{gap}{body}", byline(comment))
            .replace('\n', "\n  ")
            .replace("\n  \n", "\n\n")
            + "\n"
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
    htmlize::unescape(html.text()).into_owned()
}

/// Returns the comment that a fragment names, with its post if that is named too. The site writes
/// `#comment77_9`, and its pages have the id `comment-77`.
fn linked_comment(url: &Url) -> Option<(u64, Option<u64>)> {
    let mut numbers = url.fragment()?.strip_prefix("comment")?.trim_start_matches('-').split('_');
    Some((numbers.next()?.parse().ok()?, numbers.next().and_then(|post| post.parse().ok())))
}

fn byline(item: &Value) -> String {
    let author =
        htmlize::unescape(item["owner"]["display_name"].as_str().unwrap_or("a deleted user"));
    let day = item["creation_date"].as_i64().and_then(date::day).unwrap_or_default();
    format!("{} on {day}, score {}", phrase(&author), item["score"].shown())
}
