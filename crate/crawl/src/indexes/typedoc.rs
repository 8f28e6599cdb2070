//! TypeDoc's `search.js`, which has the name of every declaration and member.

use super::script::{data, file_name};
use super::{Found, IndexFile, Next, Reliability, SiteIndex};
use crate::listing::entries::LabelKind::Title;
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use serde::{Deserialize, Serialize};
use std::io::{BufReader, Read};

const MAX_INFLATED_BYTES: u64 = 40 << 20;

#[derive(Serialize, Deserialize)]
pub struct TypeDoc;

#[derive(Deserialize)]
struct Index {
    rows: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    name: String,
    url: String,
    parent: Option<String>,
}

impl SiteIndex for TypeDoc {
    const NAME: &'static str = "TypeDoc search index";
    const RELIABILITY: Reliability = Reliability::Stated;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        let script = page.assets().find(|asset| file_name(asset) == "search.js");
        let url = page.resolve(script.filter(|_| page.html.contains("tsd-"))?)?;
        Found::under(page.folder_before("assets/")?, url.as_str(), Self)
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        let Index { rows } = data(file.text).or_else(|| compressed(file.text))?;
        // Before version 0.22 the script is one folder deeper.
        let is_old = file.url.path().ends_with("/js/search.js");
        lister.base = file.url.join(if is_old { "../.." } else { ".." }).ok()?;
        for Row { name, url, parent } in rows {
            let path = parent.map_or(name.clone(), |parent| format!("{parent}.{name}"));
            lister.entry(&url, &[(Title, &path)]);
        }
        Some(Vec::new())
    }
}

/// From version 0.25 the data is a string of Base64, at first of gzip in a `data:` URL, then of zlib.
fn compressed(script: &str) -> Option<Index> {
    let literal = script.split('"').nth(1)?;
    let bytes = BASE64_STANDARD.decode(literal.rsplit(',').next()?).ok()?;
    let inflated: Box<dyn Read> = match literal.starts_with("data:") {
        true => Box::new(GzDecoder::new(&*bytes)),
        false => Box::new(ZlibDecoder::new(&*bytes)),
    };
    serde_json::from_reader(BufReader::new(inflated.take(MAX_INFLATED_BYTES))).ok()
}
