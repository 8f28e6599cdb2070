//! Releases and tags, with their notes. <https://docs.github.com/en/rest/releases>

use super::api::{ENDPOINT, Repository, byline};
use crate::reader::{Interpretation, LaterPage, ReaderError, ReaderReply, SiteReader, query_value};
use crate::request::{Endpoint, ReaderPart, ReaderRequest};
use crate::write::{file_link, literal, phrase, post};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::markdown::nested;
use smartfetch_document::text::single_line;
use url::Url;

/// A release comes with all its assets, so a hundred of them can pass the limit of a reply.
const RELEASES_PER_REQUEST: usize = 50;
const RELEASES_PER_WEB_PAGE: usize = 10;
const TAGS_PER_REQUEST: usize = 100;

/// The most pages of a list that one call reads. Without a token, GitHub allows 60 requests in an
/// hour.
const MAX_PAGES: usize = 4;

/// A reply about the versions of a repository.
#[derive(Serialize, Deserialize)]
pub struct Releases {
    repository: Repository,
    kind: Kind,
    /// How many pages of the list come before this one in this call.
    pages_before: usize,
    leads_on: bool,
}

#[derive(Serialize, Deserialize)]
enum Kind {
    One,
    /// The list of releases, from the one at the place `first` in the whole list.
    List {
        first: usize,
    },
    Tags,
    /// A page of releases, which may hold the notes of these tags.
    Notes(Vec<Tag>),
}

#[derive(Serialize, Deserialize)]
struct Tag {
    name: String,
    commit: String,
}

impl SiteReader for Releases {
    const NAME: &'static str = "github_releases";

    fn for_url(url: &Url) -> Option<ReaderRequest> {
        let (repository, rest) = Repository::of(url)?;
        let (kind, path) = match &rest[..] {
            // The API can neither search nor start at a tag.
            _ if ["q", "after"].iter().any(|name| query_value(url, name).is_some()) => return None,
            ["releases"] => {
                let page = query_value(url, "page").and_then(|page| page.parse::<u16>().ok());
                let first = usize::from(page.unwrap_or(1).max(1) - 1) * RELEASES_PER_WEB_PAGE;
                let mut path = format!("releases?per_page={RELEASES_PER_REQUEST}");
                if first >= RELEASES_PER_REQUEST {
                    path += &format!("&page={}", first / RELEASES_PER_REQUEST + 1);
                }
                (Kind::List { first }, path)
            }
            ["releases", "latest"] => (Kind::One, "releases/latest".into()),
            ["releases", "tag", name @ ..] if !name.is_empty() => {
                (Kind::One, format!("releases/tags/{}", name.join("/")))
            }
            ["tags"] => (Kind::Tags, format!("tags?per_page={TAGS_PER_REQUEST}")),
            _ => return None,
        };
        let (address, is_tags) = (repository.api(&path), matches!(kind, Kind::Tags));
        let reader = Self { repository, kind, pages_before: 0, leads_on: true };
        let notes = Vec::from_iter(is_tags.then(|| reader.notes_request(Vec::new())));
        Some(reader.at(address).expecting(notes))
    }

    fn endpoint(&self) -> Endpoint {
        ENDPOINT
    }

    fn read(self, reply: &ReaderReply) -> Result<Interpretation, ReaderError> {
        let json = &reply.json()?;
        let items = || json.as_array().ok_or(ReaderError::Unexpected);
        Ok(Interpretation::of_part(match &self.kind {
            Kind::One => self.one(json).ok_or(ReaderError::Unexpected)?,
            Kind::List { first } => self.list(items()?, *first, reply),
            Kind::Tags => self.tags(items()?, reply),
            Kind::Notes(tags) => {
                let mut part = tag_sections(tags, items()?);
                if reply.next_url().is_some() || self.pages_before > 0 {
                    let page = self.repository.page("releases/tag/TAG");
                    part.note = Some(format!("A tag shown without notes may have some at {page}."));
                }
                part
            }
        }))
    }
}

impl Releases {
    fn one(&self, release: &Value) -> Option<ReaderPart> {
        release["tag_name"].as_str()?;
        let mut text = format!("# A release of {}\n\n", literal(&self.repository.0));
        let mut body = notes(release);
        if let assets @ [_, ..] = release["assets"].items() {
            body += "\n\n### Assets\n";
            for asset in assets {
                let (name, url) = (asset["name"].text(), asset["browser_download_url"].text());
                body += &format!("\n- {} {} bytes", file_link(name, url), asset["size"]);
            }
        }
        text += &section(release, &body);
        Some(ReaderPart::of_text(text))
    }

    fn list(&self, releases: &[Value], first: usize, reply: &ReaderReply) -> ReaderPart {
        let skipped = if self.pages_before == 0 { first % RELEASES_PER_REQUEST } else { 0 };
        let releases = releases.get(skipped..).unwrap_or_default();
        let mut part = self.start("Releases", releases.is_empty());
        part.text.extend(releases.iter().map(|release| section(release, &notes(release))));
        self.go_on(&mut part, reply, |pages_between| {
            let first = first + releases.len() + pages_between * RELEASES_PER_REQUEST;
            (Kind::List { first }, format!("releases?page={}", first / RELEASES_PER_WEB_PAGE + 1))
        });
        part
    }

    fn tags(&self, items: &[Value], reply: &ReaderReply) -> ReaderPart {
        let mut part = self.start("Tags", items.is_empty());
        let tag = |item: &Value| Tag {
            name: single_line(item["name"].text()),
            commit: single_line(item["commit"]["sha"].text()),
        };
        let tags: Vec<Tag> = items.iter().take(TAGS_PER_REQUEST).map(tag).collect();
        let Some(last) = tags.last().map(|tag| tag.name.clone()) else { return part };
        let cut = Some("The tags' release notes could not be read.".to_owned());
        let bare = ReaderPart { cut, ..tag_sections(&tags, &[]) };
        part.requests.push(self.notes_request(tags).or_part(bare));
        let last: String = url::form_urlencoded::byte_serialize(last.as_bytes()).collect();
        self.go_on(&mut part, reply, |_| (Kind::Tags, format!("tags?after={last}")));
        part
    }

    /// Asks for the page of releases that has the same number as this page of tags. Both lists
    /// start with the newest, so their pages mostly cover the same versions.
    fn notes_request(&self, tags: Vec<Tag>) -> ReaderRequest {
        let mut path = format!("releases?per_page={TAGS_PER_REQUEST}");
        if self.pages_before > 0 {
            path += &format!("&page={}", self.pages_before + 1);
        }
        let notes = Self { kind: Kind::Notes(tags), repository: self.repository.clone(), ..*self };
        notes.at(self.repository.api(&path))
    }

    fn start(&self, list: &str, is_empty: bool) -> ReaderPart {
        if self.pages_before > 0 {
            return ReaderPart::default();
        }
        let none = if is_empty { "There are none." } else { "" };
        ReaderPart::of_opening(format!("# {list} of {}\n\n{none}", literal(&self.repository.0)))
    }

    /// Adds the requests for the later pages. `later` is given the number of pages between this one
    /// and a later one, and returns what that page holds and the path at which the website shows
    /// it.
    fn go_on(
        &self,
        part: &mut ReaderPart,
        reply: &ReaderReply,
        later: impl Fn(usize) -> (Kind, String),
    ) {
        let (read, repository) = (self.pages_before + 1, &self.repository);
        if read == MAX_PAGES && reply.next_url().is_some() {
            let page = repository.page(&later(0).1);
            part.cut = Some(format!("Older versions were not read. They start at {page}."));
        }
        let pages = reply.later_pages(if self.leads_on { MAX_PAGES - read } else { 0 });
        for (between, LaterPage { url, leads_on }) in pages.into_iter().enumerate() {
            let ((kind, page), pages_before) = (later(between), read + between);
            let reader = Self { repository: repository.clone(), kind, pages_before, leads_on };
            let request = reader.at(url).about("older versions");
            part.requests
                .push(ReaderRequest { resume_url: Some(repository.page(&page)), ..request });
        }
    }
}

fn tag_sections(tags: &[Tag], releases: &[Value]) -> ReaderPart {
    let section_of = |Tag { name, commit }: &Tag| match releases
        .iter()
        .find(|release| release["tag_name"] == *name)
    {
        Some(release) => section(release, &format!("Commit {commit}. {}", notes(release))),
        None => post(&literal(name), name, &format!("Commit {commit}.")),
    };
    ReaderPart::of_text(tags.iter().map(section_of).collect())
}

fn section(release: &Value, body: &str) -> String {
    let (tag, name) = (release["tag_name"].text(), release["name"].text().trim());
    let title = match name {
        "" => literal(tag),
        _ if name.contains(tag) => phrase(name),
        _ => format!("{}: {}", literal(tag), phrase(name)),
    };
    post(&title, tag, body)
}

fn notes(release: &Value) -> String {
    let kind = match (release["draft"] == true, release["prerelease"] == true) {
        (true, _) => "Drafted",
        (_, true) => "Pre-released",
        _ => "Released",
    };
    format!("{kind} by {}.\n\n{}", byline(release), nested(release["body"].text(), 2))
        .trim_end()
        .to_owned()
}
