//! Takes a file out of an archive, as a download of its own that is then read in its own format.

use super::{FetchOptions, Fetcher};
use crate::error::Error;
use crate::http::payload::Payload;
use crate::loaded::Fetched;
use crate::runtime::job::{Job, WorkerModule};
use serde::{Deserialize, Serialize};
use smartfetch_formats::kind::SourceKind;
use smartfetch_formats::{ConvertJob, Extracted, Unreadable};
use std::rc::Rc;

/// Finds the file that a name asks for, in the archive that the inner job would convert.
#[derive(Serialize, Deserialize)]
pub struct ExtractJob {
    archive: ConvertJob,
    name: String,
}

impl Job for ExtractJob {
    const NAME: &'static str = "extract";
    const MODULE: WorkerModule = WorkerModule::Documents;
    type Output = Result<Option<Extracted>, Unreadable>;

    fn run(self, body: &[u8]) -> Self::Output {
        self.archive.extract(body, &self.name)
    }
}

/// What a call's `section` or fragment led to in an archive.
pub enum Opened {
    /// A file, and what the call wants of it now that its path has been used up.
    File(Fetched, Box<FetchOptions>),
    /// A file that cannot be taken out.
    Unreadable(Unreadable),
    /// No file was asked for, or none has that name.
    Nothing,
}

/// Opens the file that the fragment names, or else the one that `section` names. With both, the
/// section is a part of the fragment's file.
pub async fn open(
    fetcher: &Fetcher<'_>,
    from: &Fetched,
    archive: ConvertJob,
) -> Result<Opened, Error> {
    let (mut wanted, anchor) = (fetcher.wanted.clone(), fetcher.wanted.anchor());
    let Some(name) = anchor.clone().or(wanted.section.clone()) else { return Ok(Opened::Nothing) };
    let extracted = fetcher.host.work(ExtractJob { archive, name }, from.payload.bytes.clone());
    let Extracted { bytes, origin, part, is_cut } = match extracted.await? {
        Ok(Some(extracted)) => extracted,
        Ok(None) => return Ok(Opened::Nothing),
        Err(unreadable) => return Ok(Opened::Unreadable(unreadable)),
    };
    match anchor {
        Some(_) => wanted.target.requested.set_fragment(Some(&part.replace('%', "%25"))),
        None => wanted.section = Some(part).filter(|part| !part.is_empty()),
    }
    let kind = origin.classify(&bytes);
    let (length, number) = (bytes.len(), fetcher.cache.borrow_mut().number_download());
    let payload = Payload {
        kind,
        length: (!is_cut).then_some(length as u64),
        cut_at: is_cut.then_some(length),
        origin: Some(origin),
        ..Payload::of_text(number, from.payload.status, SourceKind::Text, Rc::new(bytes))
    };
    Ok(Opened::File(Fetched { payload: Rc::new(payload), ..from.clone() }, Box::new(wanted)))
}
