//! Files, READMEs, folders, issues, pull requests and gists. <https://docs.github.com/en/rest>

use super::{Digest, Form, Lead, day, post};
use crate::json::Lenient;
use crate::payload::media_type::is_markdown_path;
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

pub fn lead(host: &str, segments: &[&str]) -> Option<Lead> {
    if let ("gist.github.com", [id] | [_, id]) = (host, segments) {
        let is_id = id.len() >= 5 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        return is_id.then(|| Form::GithubGist.at(format!("{API}/gists/{id}")));
    }
    let ("github.com", [owner, name, rest @ ..]) = (host, segments) else { return None };
    let repository = format!("{owner}/{}", name.trim_end_matches(".git"));
    let api = format!("{API}/repos/{repository}");
    Some(match rest {
        _ if RESERVED.split(' ').any(|word| word == *owner) => return None,
        [] => Form::GithubReadme.at(format!("{api}/readme")),
        ["blob" | "raw", file @ ..] if file.len() > 1 => Form::RawFile
            .at(format!("https://raw.githubusercontent.com/{repository}/{}", file.join("/"))),
        ["tree", branch, path @ ..] => {
            let path: String = path.iter().flat_map(|segment| ["/", segment]).collect();
            Form::GithubFolder
                .at(format!("{api}/contents{path}?ref={}", branch.replace('+', "%2B")))
        }
        ["issues" | "pull", number] if number.parse::<u64>().is_ok() => {
            Form::GithubIssue.at(format!("{api}/issues/{number}"))
        }
        _ => return None,
    })
}

pub fn readme(file: &Value) -> Option<Digest> {
    // Past 1 MB the encoding is "none", and the content is empty.
    let encoded = file["content"].as_str().filter(|_| file["encoding"] == "base64")?;
    let bytes = data_url::forgiving_base64::decode_to_vec(encoded.as_bytes()).ok()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let text = match Url::parse(file["html_url"].text()) {
        Ok(base) => links::resolve(&text, &base).into_owned(),
        Err(_) => text.into_owned(),
    };
    (!text.trim().is_empty()).then(|| Digest { text, ..Digest::default() })
}

pub fn folder(entries: &Value, url: &Url) -> Option<Digest> {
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
    Some(Digest { text, ..Digest::default() })
}

pub fn issue(issue: &Value, url: &Url) -> Option<Digest> {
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
    if let Some((repository, number)) = address.rsplit_once("/issues/").filter(|_| pull.is_object())
    {
        lists.extend(
            ["reviews", "comments"].map(|list| format!("{repository}/pulls/{number}/{list}")),
        );
    }
    Some(Digest {
        text,
        leads: lists.iter().map(|list| all_of(list)).collect(),
        ..Digest::default()
    })
}

/// Later pages come from the `Link` header.
fn all_of(list: &str) -> Lead {
    Form::GithubComments.at(format!("{list}?per_page=100"))
}

/// Reads comments, reviews, and comments on a diff.
pub fn comments(comments: &Value) -> Option<Digest> {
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
    Some(Digest { text, ..Digest::default() })
}

pub fn gist(gist: &Value, url: &Url) -> Option<Digest> {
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
    let leads = Vec::from_iter(has_comments.then(|| all_of(&format!("{url}/comments"))));
    Some(Digest { text, leads, ..Digest::default() })
}

fn byline(item: &Value) -> String {
    let author =
        item["user"]["login"].as_str().or(item["owner"]["login"].as_str()).unwrap_or("ghost");
    format!(
        "{author} on {}",
        day(item["created_at"].as_str().unwrap_or(item["submitted_at"].text()))
    )
}
