//! Finds the place in the developer's own file that a place in a served script comes from. A
//! development server compiles each file, so the browser's line is often not the one to edit.
//! <https://tc39.es/ecma426/>

use super::network::Network;
use crate::runtime::job::Job;
use crate::runtime::page_effect::ScriptPlace;
use data_url::DataUrl;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use url::Url;

const MAP_COMMENT: &[u8] = b"//# sourceMappingURL=";
const BASE64_DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The place that `served` was compiled from, if its script has a source map that says so.
pub async fn original_place(network: &Network<'_>, served: &ScriptPlace) -> Option<ScriptPlace> {
    let mut url = Url::parse(&served.url).ok()?;
    for is_map in [false, true] {
        let body = Rc::new(network.read_again(&url).await.ok()?.into());
        let job = SourceMapJob { line: served.line, column: served.column, is_map };
        match network.host().work(job, body).await.ok()?? {
            Mapped::Elsewhere(reference) => url = url.join(&reference).ok()?,
            Mapped::Place { source, line, column } => {
                return Some(ScriptPlace { url: url.join(&source).ok()?.into(), line, column });
            }
        }
    }
    None
}

/// Looks a place up in a source map, or in the map that a script ends with.
#[derive(Serialize, Deserialize)]
pub struct SourceMapJob {
    line: u32,
    column: u32,
    is_map: bool,
}

/// What a [`SourceMapJob`] finds.
#[derive(Serialize, Deserialize)]
pub enum Mapped {
    /// The script names this URL for its map.
    Elsewhere(String),
    /// The original place, counted from 1, in a file whose URL is relative to the map's.
    Place { source: String, line: u32, column: u32 },
}

#[derive(Deserialize)]
struct SourceMap {
    sources: Vec<Option<String>>,
    mappings: String,
}

impl Job for SourceMapJob {
    const NAME: &'static str = "source_map";
    type Output = Option<Mapped>;

    fn run(self, body: &[u8]) -> Option<Mapped> {
        if self.is_map {
            return self.look_up(body);
        }
        let start = memchr::memmem::rfind(body, MAP_COMMENT)? + MAP_COMMENT.len();
        let mut words = str::from_utf8(&body[start..]).ok()?.split_whitespace();
        // One that other code follows is only mentioned, or is the map of a part.
        let reference = words.next().filter(|_| words.next().is_none())?;
        match DataUrl::process(reference) {
            Ok(inline) => self.look_up(&inline.decode_to_vec().ok()?.0),
            Err(_) => Some(Mapped::Elsewhere(reference.into())),
        }
    }
}

impl SourceMapJob {
    fn look_up(&self, json: &[u8]) -> Option<Mapped> {
        let SourceMap { sources, mappings } = serde_json::from_slice(json).ok()?;
        // The generated column, the source's index, and the original line and column, all from 0.
        // Each segment holds the differences from the one before.
        let (mut fields, mut found) = ([0_i64; 4], None);
        for (segments, line) in mappings.split(';').zip(1..=self.line) {
            fields[0] = 0;
            for segment in segments.split(',').filter(|segment| !segment.is_empty()) {
                let differences = numbers(segment)?;
                for (field, difference) in fields.iter_mut().zip(&differences) {
                    *field += difference;
                }
                // A line's first segment also stands for the indentation before it.
                let is_reached = fields[0] < self.column.into() || found.is_none();
                if line == self.line && is_reached && differences.len() >= 4 {
                    found = Some(fields);
                }
            }
        }
        let [_, source, line, column] = found?.map(|field| u32::try_from(field).ok());
        let source = sources.into_iter().nth(source? as usize)??;
        Some(Mapped::Place { source, line: line?.checked_add(1)?, column: column?.checked_add(1)? })
    }
}

/// Reads the numbers of a segment. <https://tc39.es/ecma426/#sec-base64-vlq>
fn numbers(segment: &str) -> Option<Vec<i64>> {
    let (mut numbers, mut value, mut shift) = (Vec::new(), 0, 0);
    for byte in segment.bytes() {
        let digit = memchr::memchr(byte, BASE64_DIGITS).filter(|_| shift < 32)? as i64;
        (value, shift) = (value | (digit & 31) << shift, shift + 5);
        if digit < 32 {
            numbers.push(if value & 1 == 1 { -(value >> 1) } else { value >> 1 });
            (value, shift) = (0, 0);
        }
    }
    Some(numbers)
}
