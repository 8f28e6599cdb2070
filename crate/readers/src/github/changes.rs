//! The diff of a pull request, a commit or a comparison. <https://docs.github.com/en/rest/commits>

use super::api::{ENDPOINT, Repository, byline, decoded};
use crate::reader::{Interpretation, LaterPage, ReaderError, ReaderReply, SiteReader};
use crate::request::{Endpoint, MAX_REQUESTS, ReaderPart, ReaderRequest};
use crate::write::{day, literal, phrase, title};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use smartfetch_document::json::Lenient;
use smartfetch_document::text::single_line;
use smartfetch_document::write::fenced;
use smartfetch_http::fragment::anchor_of;
use url::Url;

const MAX_PAGED_FILES: usize = 3000;
const MAX_COMPARED_FILES: usize = 300;
const SHORT_SHA_BYTES: usize = 10;

/// The most changed files that a pull request's conversation lists. More would bury the
/// conversation, and use up the requests that GitHub allows.
const MAX_LISTED_FILES: usize = 300;

/// The fragment of a link to a file's diff is this prefix, the SHA-256 of the path, and perhaps a
/// line.
const FILE_ANCHOR_PREFIX: &str = "diff-";
const FILE_ANCHOR_BYTES: usize = FILE_ANCHOR_PREFIX.len() + 64;

/// A reply with changed files, and what earlier ones taught.
#[derive(Clone, Serialize, Deserialize)]
pub struct Changes {
    kind: Kind,
    files_before: usize,
    leads_on: bool,
    /// The anchor of the file that the URL links to. Only that file is given its anchor, which is
    /// long.
    linked_file: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Kind {
    /// Only the names of a pull request's files, for its conversation.
    PullList {
        diff_page: String,
    },
    PullFiles {
        address: String,
        number: u64,
    },
    PullTitle,
    Commit,
    Comparison {
        range: String,
    },
}

impl SiteReader for Changes {
    const NAME: &'static str = "github_changes";

    fn for_url(url: &Url) -> Option<ReaderRequest> {
        let (repository, rest) = Repository::of(url)?;
        if url.path().ends_with(".diff") || url.path().ends_with(".patch") {
            return None;
        }
        let (kind, path) = match &rest[..] {
            ["pull", number, "files" | "changes"] => {
                let (number, pull) = (number.parse().ok()?, format!("pulls/{number}"));
                let kind = Kind::PullFiles { address: repository.api(&pull), number };
                (kind, format!("{pull}/files?per_page=100"))
            }
            ["pull", _, "commits" | "changes", name] if !name.contains("..") => {
                (Kind::Commit, format!("commits/{name}"))
            }
            ["commit", name @ ..] if !name.is_empty() => {
                (Kind::Commit, format!("commits/{}", name.join("/")))
            }
            ["compare", range @ ..] if !range.is_empty() => {
                let range = match range.join("/") {
                    range if range.contains("...") => range,
                    // Two dots compare the two trees, which the API cannot.
                    range if range.contains("..") => return None,
                    head => format!("HEAD...{head}"),
                };
                (Kind::Comparison { range: decoded(&range).into() }, format!("compare/{range}"))
            }
            _ => return None,
        };
        let expected = match &kind {
            Kind::PullFiles { address, .. } => vec![Self::of(Kind::PullTitle).at(address)],
            _ => Vec::new(),
        };
        Some(Self::of(kind).at(repository.api(&path)).expecting(expected))
    }

    fn endpoint(&self) -> Endpoint {
        ENDPOINT
    }

    fn apply_fragment(self, first: &mut ReaderRequest, asked: &Url) -> Option<String> {
        let anchor = anchor_of(asked).filter(|anchor| anchor != "files_bucket")?;
        match anchor.get(..FILE_ANCHOR_BYTES) {
            Some(file) if file.starts_with(FILE_ANCHOR_PREFIX) => {
                *first = Self { linked_file: Some(file.into()), ..self }.at(&first.url);
                Some(file.into())
            }
            _ => Some(anchor),
        }
    }

    fn read(self, reply: &ReaderReply) -> Result<Interpretation, ReaderError> {
        self.part(&reply.json()?, reply.later_pages(MAX_REQUESTS))
            .map(Interpretation::of_part)
            .ok_or(ReaderError::Unexpected)
    }
}

/// Makes the request that lists a pull request's files. `pull` is its address in the API.
pub fn list_request(pull: &str, diff_page: String) -> ReaderRequest {
    Changes::of(Kind::PullList { diff_page })
        .at(format!("{pull}/files?per_page=100"))
        .about("the list of changed files")
}

impl Changes {
    fn of(kind: Kind) -> Self {
        Self { kind, files_before: 0, leads_on: true, linked_file: None }
    }

    fn part(self, reply: &Value, later: Vec<LaterPage>) -> Option<ReaderPart> {
        let files = match self.kind {
            Kind::PullTitle => return Some(ReaderPart::of_opening(pull_opening(reply)?)),
            Kind::PullList { .. } | Kind::PullFiles { .. } => reply.as_array()?,
            Kind::Commit | Kind::Comparison { .. } => reply["files"].items(),
        };
        let mut part =
            if self.files_before == 0 { self.start(reply)? } else { ReaderPart::default() };
        let count = self.files_before + files.len();
        if count == 0 {
            part.text += "No files were changed.\n\n";
        }
        if let Kind::PullList { .. } = self.kind {
            part.text
                .extend(files.iter().map(|file| format!("- {}: {}\n", name(file), summary(file))));
            if count > 0 && (later.is_empty() || count >= MAX_LISTED_FILES) {
                part.text += "\n";
            }
        } else {
            part.text.extend(files.iter().map(|file| self.section(file)));
            if files.iter().any(is_patch_left_out) {
                part.cut = Some("GitHub left out the patch of some files, which say so.".into());
            }
        }
        let most = match self.kind {
            Kind::PullList { .. } => MAX_LISTED_FILES,
            Kind::Comparison { .. } => MAX_COMPARED_FILES,
            _ => MAX_PAGED_FILES,
        };
        match &self.kind {
            Kind::PullList { diff_page } if count >= most => {
                let cut =
                    || format!("Only {most} changed files are listed. All are at {diff_page}");
                part.cut = (!later.is_empty()).then(cut);
            }
            _ if count >= most => {
                part.cut = Some(format!("GitHub lists only the first {most} changed files."));
            }
            // The later pages of a comparison have only commits, and no more files.
            Kind::Comparison { .. } => {}
            _ if self.leads_on => {
                let starts = (count..most).step_by(files.len().max(1));
                part.requests
                    .extend(starts.zip(later).map(|(start, page)| self.later(start, page)));
            }
            _ => {}
        }
        Some(part)
    }

    fn later(&self, files_before: usize, LaterPage { url, leads_on }: LaterPage) -> ReaderRequest {
        Self { files_before, leads_on, ..self.clone() }.at(url).about("later files")
    }

    /// Writes what comes before the first file.
    fn start(&self, reply: &Value) -> Option<ReaderPart> {
        Some(match &self.kind {
            Kind::PullList { diff_page } => {
                ReaderPart::of_text(format!("## Changed files\n\nThe diff is at {diff_page}\n\n"))
            }
            Kind::PullFiles { address, number } => {
                let untitled = ReaderPart::of_opening(format!("# Pull request #{number}\n\n"));
                ReaderPart::of_request(Self::of(Kind::PullTitle).at(address).or_part(untitled))
            }
            Kind::PullTitle => ReaderPart::default(),
            Kind::Commit => ReaderPart::of_opening(commit_opening(reply)?),
            Kind::Comparison { range } => comparison_start(reply, range)?,
        })
    }

    fn section(&self, file: &Value) -> String {
        let is_linked = |anchor: &&String| {
            let hash = Sha256::digest(file["filename"].text());
            let digits: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
            anchor.ends_with(&digits)
        };
        let anchor = self.linked_file.as_ref().filter(is_linked);
        let anchor = anchor.map_or(String::new(), |anchor| format!(" {{#{anchor}}}"));
        let place = file["blob_url"].as_str().map(|url| format!(" The file is at {url}"));
        let without_patch = |why| format!(" {why}.{}", place.unwrap_or_default());
        let patch = match file["patch"].as_str() {
            Some(patch) => format!("\n\n{}", fenced(patch.trim_end_matches('\n'), "diff")),
            None if is_patch_left_out(file) => {
                without_patch("GitHub left out this patch, which is too large")
            }
            None if file["status"] == "renamed" => " There is no patch.".into(),
            None => without_patch("GitHub gives no patch: the file is binary, empty or too large"),
        };
        format!("## {}{anchor}\n\n{}.{patch}\n\n", name(file), summary(file))
    }
}

fn is_patch_left_out(file: &Value) -> bool {
    let counts = ["changes", "additions", "deletions"];
    !file["patch"].is_string() && counts.iter().any(|key| file[key].as_u64() > Some(0))
}

fn name(file: &Value) -> String {
    literal(file["filename"].text())
}

fn summary(file: &Value) -> String {
    let origin = file["previous_filename"].as_str().map(|path| format!(" from {}", literal(path)));
    format!("{}{}, {}", file["status"].text(), origin.unwrap_or_default(), line_counts(file))
}

fn line_counts(item: &Value) -> String {
    let count = |key: &str| item[key].as_u64().unwrap_or(0);
    format!("+{} -{}", count("additions"), count("deletions"))
}

fn pull_opening(pull: &Value) -> Option<String> {
    let title = title(pull["title"].as_str()?);
    let state = if pull["merged_at"].is_string() { "merged" } else { pull["state"].text() };
    let (number, by) = (pull["number"].shown(), byline(pull));
    let mut text = format!("{title}Pull request #{number}, {state}. Opened by {by}.");
    if let (Some(head), Some(base)) = (pull["head"]["label"].as_str(), pull["base"]["ref"].as_str())
    {
        text += &format!(" From {} into {}.", literal(head), literal(base));
    }
    if let Some(count) = pull["changed_files"].as_u64() {
        text += &format!(" Files changed: {count}, {}.", line_counts(pull));
    }
    Some(text + "\n\n")
}

fn commit_opening(commit: &Value) -> Option<String> {
    let message = commit["commit"]["message"].as_str()?.trim_end();
    let (subject, body) = message.split_once('\n').unwrap_or((message, ""));
    let mut text =
        format!("{}Commit {} by {}.", title(subject), commit["sha"].text(), author(commit));
    let parents: Vec<&str> = commit["parents"].items().iter().map(short_sha).collect();
    if !parents.is_empty() {
        text += &format!(" Parents: {}.", parents.join(", "));
    }
    // A message is plain text, and a title may have been shortened.
    let rest = if single_line(subject) == subject.trim() {
        body.trim_matches(['\r', '\n'])
    } else {
        message
    };
    if !rest.is_empty() {
        text += &format!("\n\n{}", fenced(rest, ""));
    }
    Some(text + "\n\n")
}

fn comparison_start(comparison: &Value, range: &str) -> Option<ReaderPart> {
    let commits = comparison["commits"].as_array()?;
    let mut text = format!("# Comparing {}\n\n", literal(range));
    if let [Some(ahead), Some(behind)] =
        ["ahead_by", "behind_by"].map(|key| comparison[key].as_u64())
    {
        text += &format!("Commits ahead: {ahead}. Commits behind: {behind}.\n\n");
    }
    if !commits.is_empty() {
        text += "## Commits\n\n";
        for commit in commits {
            let subject = commit["commit"]["message"].text().lines().next().unwrap_or("");
            let (sha, subject) = (short_sha(commit), phrase(subject));
            text += &format!("- {sha} {subject} ({})\n", author(commit));
        }
        text += "\n";
    }
    let (listed, total) = (commits.len() as u64, comparison["total_commits"].as_u64().unwrap_or(0));
    let note = (listed < total).then(|| format!("GitHub lists {listed} of the {total} commits."));
    Some(ReaderPart { note, ..ReaderPart::of_opening(text) })
}

fn short_sha(commit: &Value) -> &str {
    let sha = commit["sha"].text();
    sha.get(..SHORT_SHA_BYTES).unwrap_or(sha)
}

fn author(commit: &Value) -> String {
    let signed = &commit["commit"]["author"];
    let name = commit["author"]["login"].as_str().unwrap_or(signed["name"].text());
    format!("{} on {}", phrase(name), day(signed["date"].text()))
}
