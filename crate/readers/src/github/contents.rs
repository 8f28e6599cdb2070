//! Files, READMEs and folders. <https://docs.github.com/en/rest/repos/contents>

use super::api::{ENDPOINT, Repository, decoded};
use crate::lfs::is_pointer;
use crate::reader::{Interpretation, ReaderError, ReaderReply, SiteReader};
use crate::request::{Endpoint, ReaderPart, ReaderRequest};
use crate::write::{file_link, literal};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::markdown::links;
use smartfetch_document::write::fenced;
use smartfetch_http::fragment::anchor_of;
use url::Url;

const RAW: &str = "https://raw.githubusercontent.com";
const LFS: &str = "https://media.githubusercontent.com/media";
const MAX_FOLDER_ENTRIES: usize = 1000;

/// The most segments of a path that are tried as a branch's name. Each wrong guess costs one of the
/// few requests that GitHub allows.
const MAX_BRANCH_SEGMENTS: usize = 6;

/// The replies about a repository's files.
#[derive(Serialize, Deserialize)]
pub enum Contents {
    /// A file, named by its repository, branch and path.
    RawFile(String),
    LfsFile,
    Readme,
    Folder {
        title: String,
    },
}

impl SiteReader for Contents {
    const NAME: &'static str = "github_contents";

    fn for_url(url: &Url) -> Option<ReaderRequest> {
        let (repository, rest) = Repository::of(url)?;
        match &rest[..] {
            [] => Some(Self::Readme.at(repository.api("readme"))),
            ["blob" | "raw", file @ ..] if file.len() > 1 => {
                let file = format!("{}/{}", repository.0, file.join("/"));
                Some(Self::RawFile(file.clone()).at(format!("{RAW}/{file}")))
            }
            ["tree", segments @ ..] => folder_request(&repository, segments),
            _ => None,
        }
    }

    fn endpoint(&self) -> Endpoint {
        match self {
            Self::RawFile(_) | Self::LfsFile => Endpoint::RawFile,
            Self::Readme | Self::Folder { .. } => ENDPOINT,
        }
    }

    fn apply_fragment(self, _first: &mut ReaderRequest, asked: &Url) -> Option<String> {
        anchor_of(asked).filter(|anchor| !matches!(self, Self::Readme) || anchor != "readme")
    }

    fn read(self, reply: &ReaderReply) -> Result<Interpretation, ReaderError> {
        let part = match self {
            Self::RawFile(file) if is_pointer(reply.text) => Some(lfs_pointer(&file, reply.text)),
            Self::RawFile(_) | Self::LfsFile => return Ok(Interpretation::AsItIs),
            Self::Readme => readme(&reply.json()?),
            Self::Folder { title } => folder(&reply.json()?, &title),
        };
        part.map(Interpretation::of_part).ok_or(ReaderError::Unexpected)
    }
}

/// Nothing in the URL says where a branch's name ends and the path begins, so each split is tried.
fn folder_request(repository: &Repository, segments: &[&str]) -> Option<ReaderRequest> {
    let with_branch_of = |count| {
        let (branch, path) = segments.split_at(count);
        let branch = branch.join("/").replace('+', "%2B").replace('&', "%26");
        let path: String = path.iter().flat_map(|segment| ["/", segment]).collect();
        let title = format!("{}{}", repository.0, decoded(&path));
        Contents::Folder { title }.at(repository.api(&format!("contents{path}?ref={branch}")))
    };
    let counts = 1..=segments.len().min(MAX_BRANCH_SEGMENTS);
    ReaderRequest::first_of(counts.map(with_branch_of).collect())
}

/// The pointer is shown only if the file itself cannot be read.
fn lfs_pointer(file: &str, pointer: &str) -> ReaderPart {
    let request = Contents::LfsFile
        .at(format!("{LFS}/{file}"))
        .about("the file itself, of which this is only the Git LFS pointer");
    ReaderPart {
        text: fenced(pointer.trim_end(), ""),
        ..ReaderPart::of_request(ReaderRequest { is_known_host: true, ..request })
    }
}

fn readme(file: &Value) -> Option<ReaderPart> {
    // Past 1 MB the encoding is "none", and the content is empty.
    if file["encoding"] != "base64" {
        return None;
    }
    let encoded = file["content"].as_str()?;
    let bytes = data_url::forgiving_base64::decode_to_vec(encoded.as_bytes()).ok()?;
    let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    if let Ok(base) = Url::parse(file["html_url"].text()) {
        // A README may also be in `docs` or `.github`.
        let to_root = if file["path"].text().contains('/') { ".." } else { "." };
        let target = |destination: &str, _: &str| match destination.as_bytes() {
            [b'/', rest @ ..] if !rest.starts_with(b"/") => {
                base.join(&format!("{to_root}{destination}")).ok()
            }
            _ => links::absolute(destination, &base),
        };
        text = links::resolve_with(&text, target).into_owned();
    }
    (!text.trim().is_empty()).then(|| ReaderPart::of_text(text))
}

fn folder(reply: &Value, title: &str) -> Option<ReaderPart> {
    let entries = match reply {
        Value::Array(entries) => entries,
        submodule if submodule["type"] == "submodule" => std::slice::from_ref(submodule),
        _ => return None,
    };
    let mut text = format!("# {}\n\n", literal(title));
    text.extend(entries.iter().map(entry_line));
    if entries.is_empty() {
        text += "This folder is empty.";
    }
    let cut = (entries.len() >= MAX_FOLDER_ENTRIES)
        .then(|| "GitHub lists only the first 1,000 entries of a folder.".to_owned());
    Some(ReaderPart { cut, ..ReaderPart::of_text(text) })
}

fn entry_line(entry: &Value) -> String {
    // A listing calls a submodule a file, but has nothing to download for it.
    let is_no_blob = entry.get("download_url").is_some_and(Value::is_null)
        || entry["git_url"].text().contains("/git/trees/");
    let (slash, detail) = match entry["type"].text() {
        "dir" => ("/", String::new()),
        "file" if !is_no_blob => ("", format!(" {} bytes", entry["size"].shown())),
        "file" | "submodule" => {
            let origin =
                entry["submodule_git_url"].as_str().map(|url| format!(" of {}", literal(url)));
            let commit = entry["sha"].as_str().map(|sha| format!(" at {sha}"));
            ("", format!(" submodule{}{}", origin.unwrap_or_default(), commit.unwrap_or_default()))
        }
        other => ("", format!(" {other}")),
    };
    let name = format!("{}{slash}", entry["name"].text());
    match entry["html_url"].as_str() {
        Some(url) => format!("- {}{detail}\n", file_link(&name, url)),
        None => format!("- {}{detail}\n", literal(&name)),
    }
}
