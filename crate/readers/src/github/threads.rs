//! Issues, pull requests and gists, with their comments. <https://docs.github.com/en/rest/issues>

use super::api::{API, ENDPOINT, Repository, byline};
use super::changes;
use crate::reader::{
    Interpretation, LaterPage, ReaderError, ReaderReply, SiteReader, host_and_segments,
};
use crate::request::{Endpoint, MAX_REQUESTS, ReaderPart, ReaderRequest};
use crate::write::{literal, phrase, post, title};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::markdown::nested;
use smartfetch_document::write::fenced;
use smartfetch_http::fragment::anchor_of;
use smartfetch_http::media_type::is_markdown_path;
use url::{Position, Url};

/// How many lines of its diff a review comment is shown with. It is about the last lines of its
/// hunk.
const HUNK_LINES: usize = 6;

/// The replies about a thread.
#[derive(Serialize, Deserialize)]
pub enum Threads {
    Issue(Repository),
    Comments { leads_on: bool },
    Gist,
}

impl SiteReader for Threads {
    const NAME: &'static str = "github_threads";

    fn for_url(url: &Url) -> Option<ReaderRequest> {
        let (host, segments) = host_and_segments(url);
        if let ("gist.github.com", [id] | [_, id]) = (host, &segments[..]) {
            let is_id = id.len() >= 5 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
            let address = format!("{API}/gists/{id}");
            return is_id.then(|| Self::Gist.at(&address).expecting(vec![comments_on(&address)]));
        }
        let (repository, rest) = Repository::of(url)?;
        let number = match rest[..] {
            ["issues" | "pull", number] => number,
            ["pull", number, "files" | "changes", ..] if diff_comment(url).is_some() => number,
            _ => return None,
        };
        let address = repository.api(&format!("issues/{}", number.parse::<u64>().ok()?));
        let mut lists = vec![comments_on(&address)];
        if rest[0] == "pull" {
            lists = pull_lists(&address, &repository, lists);
        }
        Some(Self::Issue(repository).at(address).expecting(lists))
    }

    fn endpoint(&self) -> Endpoint {
        ENDPOINT
    }

    fn apply_fragment(self, _first: &mut ReaderRequest, asked: &Url) -> Option<String> {
        match diff_comment(asked) {
            Some(id) => Some(format!("discussion_r{id}")),
            None => anchor_of(asked).filter(|anchor| !anchor.starts_with("issue-")),
        }
    }

    fn read(self, reply: &ReaderReply) -> Result<Interpretation, ReaderError> {
        let (json, url) = (&reply.json()?, reply.url);
        let part = match self {
            Self::Issue(repository) => issue(json, url, &repository),
            Self::Comments { leads_on: true } => comments(json, reply.later_pages(MAX_REQUESTS)),
            Self::Comments { leads_on: false } => comments(json, Vec::new()),
            Self::Gist => gist(json, url),
        };
        part.map(Interpretation::of_part).ok_or(ReaderError::Unexpected)
    }
}

/// Returns the id of the comment that a link into a diff names.
fn diff_comment(url: &Url) -> Option<u64> {
    url.fragment()?.trim_start_matches("discussion_").strip_prefix('r')?.parse().ok()
}

fn issue(issue: &Value, url: &Url, repository: &Repository) -> Option<ReaderPart> {
    let is_pull = issue["pull_request"].is_object();
    let kind = if is_pull { "Pull request" } else { "Issue" };
    let title = title(issue["title"].as_str()?);
    let mut text = format!(
        "{title}{kind} #{}, {}. Opened by {}.",
        issue["number"].shown(),
        state(issue),
        byline(issue)
    );
    let labels: Vec<String> = issue["labels"]
        .items()
        .iter()
        .map(|label| phrase(label["name"].as_str().unwrap_or(label.text())))
        .collect();
    if !labels.is_empty() {
        text += &format!(" Labels: {}.", labels.join(", "));
    }
    text += "\n\n";
    let body = nested(issue["body"].text(), 2);
    if !body.is_empty() {
        text += &format!("{body}\n\n");
    }
    let address = &url[..Position::AfterPath];
    let mut requests = Vec::new();
    if issue["comments"] != 0 {
        requests.push(comments_on(address));
    }
    if is_pull {
        requests = pull_lists(address, repository, requests);
    }
    Some(ReaderPart { requests, ..ReaderPart::of_text(text) })
}

/// Adds what a pull request has to the `lists` that it has as an issue.
fn pull_lists(
    issue: &str,
    repository: &Repository,
    mut lists: Vec<ReaderRequest>,
) -> Vec<ReaderRequest> {
    if let Some((api, number)) = issue.rsplit_once("/issues/") {
        let (pull, page) = (format!("{api}/pulls/{number}"), format!("pull/{number}/files"));
        lists.insert(0, changes::list_request(&pull, repository.page(&page)));
        lists.push(all_of(&format!("{pull}/reviews")).about("the reviews"));
        lists.push(all_of(&format!("{pull}/comments")).about("the comments on the diff"));
    }
    lists
}

fn comments_on(address: &str) -> ReaderRequest {
    all_of(&format!("{address}/comments")).about("the comments")
}

fn state(issue: &Value) -> String {
    let reason = issue["state_reason"].text().replace('_', " ");
    match issue["state"].text() {
        _ if issue["pull_request"]["merged_at"].is_string() => "merged".into(),
        "closed" if !reason.is_empty() => format!("closed as {reason}"),
        "open" if issue["draft"] == true => "open, a draft".into(),
        state if !reason.is_empty() => format!("{state} ({reason})"),
        state => state.into(),
    }
}

/// Asks for the first page of a list. The later pages are found in the `Link` header.
fn all_of(list: &str) -> ReaderRequest {
    Threads::Comments { leads_on: true }.at(format!("{list}?per_page=100"))
}

/// Reads comments, reviews, and comments on a diff.
fn comments(comments: &Value, later: Vec<LaterPage>) -> Option<ReaderPart> {
    let mut text = String::new();
    for comment in comments.as_array()? {
        let (id, by, body) = (comment["id"].shown(), byline(comment), comment["body"].text());
        text += &if let Some(path) = comment["path"].as_str() {
            let line = comment["line"].as_u64().or(comment["original_line"].as_u64());
            let place = literal(&line.map_or(path.to_owned(), |line| format!("{path}:{line}")));
            let hunk: Vec<&str> = comment["diff_hunk"].text().lines().collect();
            let context = fenced(&hunk[hunk.len().saturating_sub(HUNK_LINES)..].join("\n"), "diff");
            let is_first = comment["in_reply_to_id"].is_null() && !hunk.is_empty();
            let body = if is_first { format!("{context}\n\n{body}") } else { body.to_owned() };
            post(
                &format!("Review comment by {by}, at {place}"),
                &format!("discussion_r{id}"),
                &body,
            )
        } else if let Some(state) = comment["state"].as_str() {
            // Such a review only groups comments on the diff, which are written by themselves.
            if state == "COMMENTED" && body.is_empty() {
                continue;
            }
            let state = state.to_ascii_lowercase().replace('_', " ");
            post(&format!("Review by {by}: {state}"), &format!("pullrequestreview-{id}"), body)
        } else {
            post(&format!("Comment by {by}"), &format!("issuecomment-{id}"), body)
        };
    }
    let request = |LaterPage { url, leads_on }| {
        Threads::Comments { leads_on }.at(url).about("later comments")
    };
    Some(ReaderPart {
        requests: later.into_iter().map(request).collect(),
        ..ReaderPart::of_text(text)
    })
}

fn gist(gist: &Value, url: &Url) -> Option<ReaderPart> {
    let description =
        Some(gist["description"].text()).filter(|text| !text.trim().is_empty()).unwrap_or("Gist");
    let mut text = format!("{}By {}.\n\n", title(description), byline(gist));
    for (name, file) in gist["files"].as_object()? {
        let content = file["content"].text().trim_end_matches('\n');
        let language = file["language"].text().to_ascii_lowercase().replace([' ', '`', '\n'], "-");
        let mut body =
            if is_markdown_path(name) { nested(content, 0) } else { fenced(content, &language) };
        if file["truncated"] == true {
            body += &format!(
                "\n\nGitHub truncated this file. All of it is at {}",
                file["raw_url"].text()
            );
        }
        let slug = name.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
        text += &post(&literal(name), &format!("file-{slug}"), &body);
    }
    let cut = (gist["truncated"] == true)
        .then(|| "GitHub lists only the first 300 files of a gist.".to_owned());
    let has_comments = gist["comments"].as_u64().is_some_and(|count| count > 0);
    let requests = Vec::from_iter(has_comments.then(|| comments_on(url.as_str())));
    Some(ReaderPart { requests, cut, ..ReaderPart::of_text(text) })
}
