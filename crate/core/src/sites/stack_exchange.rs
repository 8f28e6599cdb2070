//! A question and its answers. <https://api.stackexchange.com/docs>

use super::{Digest, Form, Lead, UNEXPECTED, markdown_of, post};
use crate::json::Lenient;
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

pub fn lead(host: &str, segments: &[&str]) -> Option<Lead> {
    let is_under = |domain: &&str| {
        host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
    };
    let [kind, id, ..] = segments else { return None };
    let id: u64 =
        id.parse().ok().filter(|_| DOMAINS.iter().any(is_under) && !host.starts_with("api."))?;
    // A site's short name is its host without these endings.
    let site = host.trim_end_matches(".com").trim_end_matches(".stackexchange");
    match *kind {
        "questions" | "q" => Some(question_lead(id, site)),
        "a" => Some(Form::ExchangeAnswerLink.at(format!("{API}/answers/{id}?site={site}"))),
        _ => None,
    }
}

fn question_lead(id: u64, site: &str) -> Lead {
    Form::ExchangeQuestion.at(format!("{API}/questions/{id}?site={site}&filter=withbody"))
}

fn answers_lead(url: &Url, site: &str, page: u32) -> Lead {
    let id = url.path().split('/').nth(3).unwrap_or("");
    let query =
        format!("site={site}&filter=withbody&sort=votes&order=desc&pagesize=100&page={page}");
    Form::ExchangeAnswers.at(format!("{API}/questions/{id}/answers?{query}"))
}

pub fn digest(form: Form, reply: &Value, url: &Url) -> Result<Digest, &'static str> {
    let parameter =
        |wanted| url.query_pairs().find(|(name, _)| name == wanted).unwrap_or_default().1;
    let site = parameter("site");
    let items = reply["items"].as_array().ok_or(if reply["error_id"] == 502 {
        "rate limit reached"
    } else {
        UNEXPECTED
    })?;
    let first = || items.first().ok_or("it has no such post");
    let mut digest = Digest::default();
    let body = |item: &Value| {
        let base = Url::parse(item["link"].text())
            .or_else(|_| Url::parse(&format!("https://{}/", host_of(&site))));
        markdown_of(item["body"].text(), base.as_ref().unwrap_or(url))
    };
    match form {
        Form::ExchangeAnswerLink => {
            digest
                .leads
                .push(question_lead(first()?["question_id"].as_u64().ok_or(UNEXPECTED)?, &site));
        }
        Form::ExchangeQuestion => {
            let question = first()?;
            let tags: Vec<&str> = question["tags"].items().iter().map(Value::text).collect();
            let title = single_line(&htmlize::unescape(question["title"].text()));
            let (by, tags, body) = (byline(question), tags.join(", "), nested(&body(question), 2));
            digest.opening = format!("# {title}\n\nAsked by {by}. Tags: {tags}.\n\n{body}\n\n");
            match question["answer_count"] == 0 {
                true => digest.text += "This question has no answers.",
                false => digest.leads.push(answers_lead(url, &site, 1)),
            }
        }
        _ => {
            for answer in items {
                let (kind, place) = match answer["is_accepted"] == true {
                    true => ("Accepted answer", &mut digest.opening),
                    false => ("Answer", &mut digest.text),
                };
                *place += &post(
                    &format!("{kind} by {}", byline(answer)),
                    &answer["answer_id"].shown(),
                    &body(answer),
                );
            }
            if reply["has_more"] == true {
                // The service forbids calling the same method again before that many seconds.
                reply["backoff"].is_null().then_some(()).ok_or("rate limit reached")?;
                digest.leads.push(answers_lead(
                    url,
                    &site,
                    parameter("page").parse().unwrap_or(1) + 1,
                ));
            }
        }
    }
    Ok(digest)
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
