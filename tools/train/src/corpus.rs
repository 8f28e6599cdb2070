//! Reads the development split of WCXB, or the manuals, which are laid out in the same way.

use flate2::read::GzDecoder;
use rayon::prelude::*;
use serde_json::Value;
use smartfetch_html::select::Genre;
use smartfetch_html::{Page, parse};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use url::Url;

/// The address of the few pages that the corpus gives none. The benchmark uses the same.
const UNKNOWN_URL: &str = "https://unknown.example/";

/// A page with its reference text.
pub struct Sample {
    pub id: String,
    pub kind: String,
    pub site: String,
    pub page: Page,
    pub main_content: String,
}

impl Sample {
    /// Whether the page is from a manual, whose reference is the exact text of its content element.
    pub fn is_manual(&self) -> bool {
        self.kind == "manual"
    }

    pub fn genre(&self) -> Genre {
        match self.kind.as_str() {
            "manual" | "documentation" => Genre::Reference,
            "article" => Genre::Article,
            "forum" => Genre::Discussion,
            "listing" | "collection" => Genre::Listing,
            "product" => Genre::Product,
            _ => Genre::Landing,
        }
    }
}

/// Reads and analyses every page of a corpus, in the order of their ids.
pub fn load(folder: &Path) -> io::Result<Vec<Sample>> {
    let entries = fs::read_dir(folder.join("ground-truth"))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
    paths.sort();
    paths.par_iter().map(|path| load_one(folder, path)).collect()
}

fn load_one(folder: &Path, path: &Path) -> io::Result<Sample> {
    let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let truth: Value = serde_json::from_slice(&fs::read(path)?)?;
    let text = |value: &Value| value.as_str().unwrap_or("").to_owned();
    let html =
        io::read_to_string(GzDecoder::new(File::open(folder.join(format!("html/{id}.html.gz")))?))?;
    let url = Url::parse(&text(&truth["url"]))
        .or_else(|_| Url::parse(UNKNOWN_URL))
        .map_err(io::Error::other)?;
    Ok(Sample {
        id,
        kind: text(&truth["_internal"]["page_type"]["primary"]),
        site: truth["site"]
            .as_str()
            .map_or_else(|| site(url.host_str().unwrap_or("")), str::to_owned),
        page: Page::new(parse(&html), url),
        main_content: text(&truth["ground_truth"]["main_content"]),
    })
}

/// Returns the registered name of a host, so that its subdomains and country sites stay in one
/// fold.
fn site(host: &str) -> String {
    let mut labels = host.rsplit('.').skip(1);
    labels
        .find(|label| !matches!(*label, "co" | "com" | "org" | "ac" | "gov" | "edu" | "net"))
        .unwrap_or(host)
        .to_owned()
}
