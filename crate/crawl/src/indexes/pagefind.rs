//! Pagefind's index, which Starlight and Nextra use. It is made to be fetched in small parts: a
//! manifest for each language, chunks with the postings of a range of stems, and a fragment for each
//! page, which alone has the page's URL. <https://pagefind.app/>

use super::{Found, IndexFile, Need, Next, Reliability, SiteIndex, records};
use crate::editions::languages::primary;
use crate::listing::lister::{Lister, MAX_PAGES};
use crate::listing::source::PageSource;
use ciborium::Value;
use flate2::read::GzDecoder;
use serde::{Deserialize, Serialize};
use smartfetch_document::json::Lenient;
use std::collections::BTreeMap;
use std::io::Read;

/// Every file but the first starts with this, once it is inflated.
const SIGNATURE: &[u8] = b"pagefind_dcd";
const MAX_INFLATED_BYTES: u64 = 2 << 20;
const MAX_HASH_BYTES: usize = 40;

/// The weight of a word in running text. A heading's words weigh several times as much.
const PLAIN_WEIGHT: f32 = 24.0;

/// A word that a page has this often gets half of the greatest strength.
const HALF_STRENGTH_COUNT: f32 = 2.0;

#[derive(Serialize, Deserialize)]
pub enum Pagefind {
    /// The list of languages, with that of the page.
    Entry(String),
    Manifest,
    Chunk,
    Fragment,
}

impl SiteIndex for Pagefind {
    const NAME: &'static str = "Pagefind index";
    const RELIABILITY: Reliability = Reliability::ByQuery;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        let stated = page.assets().find(|asset| asset.contains("pagefind/"));
        let folder = match stated {
            Some(asset) => page.resolve(asset)?,
            None if page.html.contains("--nextra-") => {
                page.asset_folder()?.join("_pagefind/").ok()?
            }
            None if page.html.contains("<site-search")
                || page.html.contains("data-pagefind-body") =>
            {
                page.asset_folder()?.join("pagefind/").ok()?
            }
            None => return None,
        };
        let entry = Self::Entry(page.root_attribute("lang").to_ascii_lowercase());
        let files = vec![Next::at(folder.join("pagefind-entry.json").ok()?, entry)];
        Some(Found { root: None, shown_page: None, files })
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        let cbor = || ciborium::from_reader::<Value, _>(&*content(file.body)?).ok();
        match self {
            Self::Entry(language) => return Some(vec![manifest_of(file, &language)?]),
            Self::Manifest => return parts(file, &cbor()?),
            Self::Chunk => add_postings(&cbor()?, lister)?,
            Self::Fragment => {
                let json = String::from_utf8(content(file.body)?).ok()?;
                records::read(&json, &file.url.join("../..").ok()?, lister)?;
            }
        }
        Some(Vec::new())
    }
}

/// Returns what follows the signature. The download may have inflated the file already.
fn content(body: &[u8]) -> Option<Vec<u8>> {
    let mut inflated = Vec::new();
    if body.starts_with(SIGNATURE) {
        body.take(MAX_INFLATED_BYTES).read_to_end(&mut inflated).ok()?;
    } else {
        GzDecoder::new(body).take(MAX_INFLATED_BYTES).read_to_end(&mut inflated).ok()?;
    }
    inflated.strip_prefix(SIGNATURE).map(<[u8]>::to_vec)
}

/// Chooses the page's language, or else the language with the most pages.
fn manifest_of(entry: &IndexFile, wanted: &str) -> Option<Next<Pagefind>> {
    let listed: serde_json::Value = serde_json::from_str(entry.text).ok()?;
    let (_, language) =
        listed["languages"].entries().into_iter().max_by_key(|(tag, language)| {
            (*tag == wanted, primary(tag) == primary(wanted), language["page_count"].as_u64())
        })?;
    let url = entry.url.join(&format!("pagefind.{}.pf_meta", language["hash"].text())).ok()?;
    Some(Next::at(url, Pagefind::Manifest))
}

/// Returns an element of a CBOR array.
fn field(array: &Value, place: usize) -> Option<&Value> {
    array.as_array()?.get(place)
}

fn number(value: &Value) -> Option<i64> {
    value.as_integer()?.try_into().ok()
}

/// A manifest is an array of a version, the pages and the chunks. A page starts with its hash, and a
/// chunk is its first stem, its last stem and its hash.
fn parts(manifest: &IndexFile, fields: &Value) -> Option<Vec<Next<Pagefind>>> {
    let part = |folder: &str, hash: &Value, need: Need, index: Pagefind| {
        let hash = hash.as_text().filter(|hash| hash.len() <= MAX_HASH_BYTES)?;
        let url = manifest.url.join(&format!("{folder}/{hash}.pf_{folder}")).ok()?;
        Some(Next { urls: vec![url], need, index })
    };
    let fragments =
        (0..).zip(field(fields, 1)?.as_array()?).take(MAX_PAGES).map(|(number, page)| {
            part("fragment", field(page, 0)?, Need::Record(number), Pagefind::Fragment)
        });
    let chunks = field(fields, 2)?.as_array()?.iter().take(MAX_PAGES).map(|chunk| {
        let need = Need::StemsUpTo(field(chunk, 1)?.as_text()?.into());
        part("index", field(chunk, 2)?, need, Pagefind::Chunk)
    });
    chunks.chain(fragments).collect()
}

/// A chunk has an array of words, each a stem and its pages. A page is a number and the word's places.
fn add_postings(chunk: &Value, lister: &mut Lister) -> Option<()> {
    let mut stems = BTreeMap::new();
    for word in field(chunk, 0)?.as_array()? {
        let (mut pages, mut last) = (Vec::new(), 0);
        for page in field(word, 1)?.as_array()? {
            // Version 1.5 added a third field, and counts each number from the one before it.
            let from = if field(page, 2).is_some() { last } else { 0 };
            last = u32::try_from(number(field(page, 0)?)?).ok()?.checked_add(from)?;
            pages.push((last, strength(field(page, 1)?.as_array()?)));
        }
        stems.insert(field(word, 0)?.as_text()?, pages);
    }
    stems.into_iter().for_each(|(stem, pages)| lister.postings().push(stem, pages));
    Some(())
}

/// A negative number among the places sets the weight of those that follow it.
fn strength(places: &[Value]) -> f32 {
    let (mut weight, mut count) = (PLAIN_WEIGHT, 0.0);
    for place in places.iter().filter_map(number) {
        match place {
            ..0 => weight = -(place + 1) as f32,
            _ => count += weight / PLAIN_WEIGHT,
        }
    }
    count / (count + HALF_STRENGTH_COUNT)
}
