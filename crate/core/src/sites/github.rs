//! Files, READMEs, folders, issues, pull requests and gists. <https://docs.github.com/en/rest>

use super::reader::{
    Endpoint, SiteError, SitePart, SiteReader, SiteReading, SiteReply, SiteRequest,
    host_and_segments,
};
use super::thread::{day, post};
use crate::http::payload::media_type::is_markdown_path;
use crate::http::target::anchor_of;
use crate::json::Lenient;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::markdown::{links, nested};
use smartfetch_document::text::{fenced, single_line};
use url::{Position, Url};

const API: &str = "https://api.github.com";
const MAX_FOLDER_ENTRIES: usize = 1000;

/// A review comment is about the last lines of its hunk.
const HUNK_LINES: usize = 6;

/// First segments that are GitHub's own pages, and not a user.
const RESERVED: &str = "about advisories apps codespaces collections customer-stories enterprise \
enterprises events features login marketplace notifications orgs organizations readme resources \
security settings site solutions sponsors stars topics trending user-attachments users";

/// The replies of GitHub.
#[derive(Serialize, Deserialize)]
pub enum Github {
    RawFile,
    Readme,
    Folder,
    Issue,
    Comments,
    Gist,
}

impl SiteReader for Github {
    const NAME: &'static str = "github";

    fn for_url(url: &Url) -> Option<SiteRequest> {
        let (host, segments) = host_and_segments(url);
        first_request(host, &segments)
    }

    fn endpoint(&self) -> Endpoint {
        match self {
            Self::RawFile => Endpoint::RawFile,
            _ => Endpoint::Api { accept: "application/vnd.github+json, */*;q=0.1".into() },
        }
    }

    fn apply_fragment(self, _first: &mut SiteRequest, asked: &Url) -> Option<String> {
        anchor_of(asked).filter(|anchor| match self {
            Self::Readme => anchor != "readme",
            Self::Issue => !anchor.starts_with("issue-"),
            _ => true,
        })
    }

    fn read(self, reply: &SiteReply) -> Result<SiteReading, SiteError> {
        let (json, url) = (&reply.json()?, reply.url);
        let part = match self {
            Self::RawFile => None,
            Self::Readme => readme(json),
            Self::Folder => folder(json, url),
            Self::Issue => issue(json, url),
            Self::Comments => comments(json, reply.next_url()),
            Self::Gist => gist(json, url),
        };
        part.map(SiteReading::Part).ok_or(SiteError::Unexpected)
    }
}

fn first_request(host: &str, segments: &[&str]) -> Option<SiteRequest> {
    if let ("gist.github.com", [id] | [_, id]) = (host, segments) {
        let is_id = id.len() >= 5 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        return is_id.then(|| Github::Gist.at(format!("{API}/gists/{id}")));
    }
    let ("github.com", [owner, name, rest @ ..]) = (host, segments) else { return None };
    let repository = format!("{owner}/{}", name.trim_end_matches(".git"));
    let api = format!("{API}/repos/{repository}");
    Some(match rest {
        _ if RESERVED.split(' ').any(|word| word == *owner) => return None,
        [] => Github::Readme.at(format!("{api}/readme")),
        ["blob" | "raw", file @ ..] if file.len() > 1 => Github::RawFile
            .at(format!("https://raw.githubusercontent.com/{repository}/{}", file.join("/"))),
        ["tree", branch, path @ ..] => {
            let path: String = path.iter().flat_map(|segment| ["/", segment]).collect();
            Github::Folder.at(format!("{api}/contents{path}?ref={}", branch.replace('+', "%2B")))
        }
        ["issues" | "pull", number] if number.parse::<u64>().is_ok() => {
            Github::Issue.at(format!("{api}/issues/{number}"))
        }
        _ => return None,
    })
}

fn readme(file: &Value) -> Option<SitePart> {
    // Past 1 MB the encoding is "none", and the content is empty.
    if file["encoding"] != "base64" {
        return None;
    }
    let encoded = file["content"].as_str()?;
    let bytes = data_url::forgiving_base64::decode_to_vec(encoded.as_bytes()).ok()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let text = match Url::parse(file["html_url"].text()) {
        Ok(base) => links::resolve(&text, &base).into_owned(),
        Err(_) => text.into_owned(),
    };
    (!text.trim().is_empty()).then(|| SitePart::of_text(text))
}

fn folder(entries: &Value, url: &Url) -> Option<SitePart> {
    let entries = entries.as_array()?;
    let path = url.path().trim_start_matches("/repos/").replacen("/contents", "", 1);
    let mut text = format!(
        "# {}\n\n",
        single_line(&percent_encoding::percent_decode_str(&path).decode_utf8_lossy())
    );
    for entry in entries {
        let (slash, detail) = match entry["type"].text() {
            "dir" => ("/", String::new()),
            "file" => ("", format!(" {} bytes", entry["size"].shown())),
            other => ("", format!(" {other}")),
        };
        text += &single_line(&format!("- [{}{slash}]", entry["name"].text()));
        text += &format!("({}){detail}\n", entry["html_url"].text());
    }
    if entries.is_empty() {
        text += "This folder is empty.";
    } else if entries.len() >= MAX_FOLDER_ENTRIES {
        text += "\nGitHub lists only the first 1,000 entries of a folder.";
    }
    Some(SitePart::of_text(text))
}

fn issue(issue: &Value, url: &Url) -> Option<SitePart> {
    let pull = &issue["pull_request"];
    let kind = if pull.is_object() { "Pull request" } else { "Issue" };
    let state = if pull["merged_at"].is_string() { "merged" } else { issue["state"].text() };
    let title = single_line(issue["title"].as_str()?);
    let mut text = format!(
        "# {title}\n\n{kind} #{}, {state}. Opened by {}.",
        issue["number"].shown(),
        byline(issue)
    );
    let labels: Vec<&str> =
        issue["labels"].items().iter().map(|it| it["name"].as_str().unwrap_or(it.text())).collect();
    if !labels.is_empty() {
        text += &format!(" Labels: {}.", labels.join(", "));
    }
    text += &format!("\n\n{}\n\n", nested(issue["body"].text(), 2));
    let address = &url[..Position::AfterPath];
    let mut lists = Vec::from_iter((issue["comments"] != 0).then(|| format!("{address}/comments")));
    if pull.is_object()
        && let Some((repository, number)) = address.rsplit_once("/issues/")
    {
        lists.extend(
            ["reviews", "comments"].map(|list| format!("{repository}/pulls/{number}/{list}")),
        );
    }
    Some(SitePart {
        text,
        requests: lists.iter().map(|list| all_of(list)).collect(),
        ..SitePart::default()
    })
}

/// Later pages come from the `Link` header.
fn all_of(list: &str) -> SiteRequest {
    Github::Comments.at(format!("{list}?per_page=100"))
}

/// Reads comments, reviews, and comments on a diff.
fn comments(comments: &Value, next: Option<Url>) -> Option<SitePart> {
    let mut text = String::new();
    for comment in comments.as_array()? {
        let (id, by, body) = (comment["id"].shown(), byline(comment), comment["body"].text());
        text += &if let Some(path) = comment["path"].as_str() {
            let line = comment["line"].as_u64().or(comment["original_line"].as_u64());
            let place = line.map_or(path.to_owned(), |line| format!("{path}:{line}"));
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
            // Such a review only holds comments on the diff.
            if state == "COMMENTED" && body.is_empty() {
                continue;
            }
            let state = state.to_ascii_lowercase().replace('_', " ");
            post(&format!("Review by {by}: {state}"), &format!("pullrequestreview-{id}"), body)
        } else {
            post(&format!("Comment by {by}"), &format!("issuecomment-{id}"), body)
        };
    }
    let requests = Vec::from_iter(next.map(|next| Github::Comments.at(next)));
    Some(SitePart { requests, ..SitePart::of_text(text) })
}

fn gist(gist: &Value, url: &Url) -> Option<SitePart> {
    let title =
        Some(gist["description"].text()).filter(|it| !it.trim().is_empty()).unwrap_or("Gist");
    let mut text = format!("# {}\n\nBy {}.\n\n", single_line(title), byline(gist));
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
        text += &post(name, &format!("file-{slug}"), &body);
    }
    if gist["truncated"] == true {
        text += "GitHub lists only the first 300 files of a gist.\n\n";
    }
    let has_comments = gist["comments"].as_u64().is_some_and(|count| count > 0);
    let requests = Vec::from_iter(has_comments.then(|| all_of(&format!("{url}/comments"))));
    Some(SitePart { text, requests, ..SitePart::default() })
}

fn byline(item: &Value) -> String {
    let author =
        item["user"]["login"].as_str().or(item["owner"]["login"].as_str()).unwrap_or("ghost");
    format!(
        "{author} on {}",
        day(item["created_at"].as_str().unwrap_or(item["submitted_at"].text()))
    )
}
