//! Sites with a machine-readable form. Each module is pure: a URL or a reply goes in, and the next
//! requests and Markdown come out.

mod api_docs;
mod discourse;
pub mod docsify;
mod github;
mod gitlab;
mod script;
mod stack_exchange;

use crate::payload::links::is_twin;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::Format;
use smartfetch_document::markdown::nested;
use smartfetch_document::text::single_line;
use smartfetch_html::{Page, Selection, metadata, parse};
use ts_rs::TS;
use url::Url;

/// What a reply is expected to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Form {
    /// These three are documents by themselves.
    RawFile,
    MarkdownSource,
    Spec,
    SwaggerSettings,
    GithubReadme,
    GithubFolder,
    GithubIssue,
    GithubComments,
    GithubGist,
    ExchangeAnswerLink,
    ExchangeQuestion,
    ExchangeAnswers,
    DiscourseTopic,
    DiscoursePosts,
}

impl Form {
    pub fn is_document(self) -> bool {
        matches!(self, Self::RawFile | Self::MarkdownSource | Self::Spec)
    }

    pub fn accept(self) -> &'static str {
        use Form::*;
        match self {
            RawFile | SwaggerSettings => "*/*",
            MarkdownSource => "text/markdown, */*;q=0.8",
            GithubReadme | GithubFolder | GithubIssue | GithubComments | GithubGist => {
                "application/vnd.github+json, */*;q=0.1"
            }
            _ => "application/json, */*;q=0.8",
        }
    }

    /// For a notice.
    pub fn name(self) -> &'static str {
        match self {
            Self::RawFile => "raw file",
            Self::MarkdownSource => "Markdown source",
            Self::Spec | Self::SwaggerSettings => "API specification",
            _ => "API",
        }
    }

    /// What the page's fragment names in this form.
    pub fn anchor(self, fragment: String) -> Option<String> {
        match self {
            Self::Spec | Self::SwaggerSettings => api_docs::anchor(&fragment),
            Self::GithubReadme if fragment == "readme" => None,
            Self::GithubIssue if fragment.starts_with("issue-") => None,
            _ => Some(fragment),
        }
    }
}

/// A request to make.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lead {
    pub url: String,
    pub form: Form,
}

impl Form {
    pub fn at(self, url: impl Into<String>) -> Lead {
        Lead { url: url.into(), form: self }
    }
}

/// What one reply adds to the document.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Digest {
    /// Goes before the `text` of all replies.
    pub opening: String,
    pub text: String,
    pub leads: Vec<Lead>,
}

/// Where an HTML page says that its content is.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Pointer {
    Refresh(String),
    Lead(Lead),
    Docsify(docsify::Settings),
}

/// The first request for a URL that is known by its shape.
pub fn lead(url: &Url) -> Option<Lead> {
    let host = url.domain().unwrap_or("").trim_start_matches("www.");
    let segments: Vec<&str> = url.path().split('/').filter(|it| !it.is_empty()).collect();
    github::lead(host, &segments)
        .or_else(|| stack_exchange::lead(host, &segments))
        .or_else(|| gitlab::lead(url))
}

pub fn pointer(page: &Page, source: &str, url: &Url, is_stub: bool) -> Option<Pointer> {
    let refresh = metadata::refresh_url(page, is_stub)
        .filter(|to| to[..url::Position::AfterQuery] != *url.as_str());
    if let Some(to) = refresh {
        return Some(Pointer::Refresh(to.into()));
    }
    if let Some(lead) = discourse::lead(page, url) {
        return Some(Pointer::Lead(lead));
    }
    let twin = || metadata::twin_url(page, is_twin).map(|url| Form::MarkdownSource.at(url));
    let in_shell = || {
        let lead = twin().or_else(|| api_docs::lead(source, url));
        lead.map(Pointer::Lead).or_else(|| docsify::settings(source).map(Pointer::Docsify))
    };
    is_stub.then(in_shell)?
}

const UNEXPECTED: &str = "its reply was not the expected JSON";

pub fn digest(form: Form, url: &Url, reply: &str) -> Result<Digest, &'static str> {
    if form == Form::SwaggerSettings {
        return api_docs::settings(reply, url).ok_or("its settings name no specification");
    }
    let reply: Value = serde_json::from_str(reply).map_err(|_| UNEXPECTED)?;
    let digest = match form {
        Form::GithubReadme => github::readme(&reply),
        Form::GithubFolder => github::folder(&reply, url),
        Form::GithubIssue => github::issue(&reply, url),
        Form::GithubComments => github::comments(&reply),
        Form::GithubGist => github::gist(&reply, url),
        Form::DiscourseTopic => discourse::topic(&reply, url),
        Form::DiscoursePosts => discourse::posts(&reply, url),
        _ => return stack_exchange::digest(form, &reply, url),
    };
    digest.ok_or(UNEXPECTED)
}

/// One contribution to a thread, as a section.
fn post(title: &str, anchor: &str, markdown: &str) -> String {
    let body = nested(markdown, 2);
    let gap = if body.is_empty() { "" } else { "\n\n" };
    format!("## {} {{#{}}}\n\n{body}{gap}", single_line(title), single_line(anchor))
}

/// The day of an ISO 8601 time.
fn day(time: &str) -> &str {
    time.split('T').next().unwrap_or(time)
}

fn markdown_of(html: &str, base: &Url) -> String {
    let page = Page::new(parse(html, || {}), base.clone());
    page.write(&Selection::whole(&page), Format::Markdown).0
}
