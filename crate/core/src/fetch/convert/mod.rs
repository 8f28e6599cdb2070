//! Has a worker convert a body, in the module that holds the body's format.

mod encoding;

use super::Fetcher;
use crate::error::Error;
use crate::runtime::job::{Job, WorkerModule};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use smartfetch_document::pace::Pace;
use smartfetch_formats::{ConvertJob, Converted, ConvertedDocument, Module};
use std::rc::Rc;

/// Converts a body in a format of the `web` module.
#[derive(Serialize, Deserialize)]
pub struct ConvertWebJob(ConvertJob);

impl Job for ConvertWebJob {
    const NAME: &'static str = "convert";
    type Output = Converted;

    fn run(self, body: &[u8]) -> Converted {
        self.0.convert_web(body)
    }

    fn encode(output: Converted) -> Vec<u8> {
        encoding::encode(output)
    }

    async fn decode(bytes: &[u8], pace: &Pace<'_>) -> Converted {
        encoding::decode(bytes, pace).await
    }
}

/// Converts a body in a format of the `documents` module.
#[derive(Serialize, Deserialize)]
pub struct ConvertDocumentJob(ConvertJob);

impl Job for ConvertDocumentJob {
    const NAME: &'static str = "convert_document";
    const MODULE: WorkerModule = WorkerModule::Documents;
    type Output = Converted;

    fn run(self, body: &[u8]) -> Converted {
        self.0.convert_document(body)
    }

    fn encode(output: Converted) -> Vec<u8> {
        encoding::encode(output)
    }

    async fn decode(bytes: &[u8], pace: &Pace<'_>) -> Converted {
        encoding::decode(bytes, pace).await
    }

    fn preparation(&self) -> Option<&'static str> {
        self.0.rendition.kind.traits().preparation
    }
}

/// Returns the document, or why the body has none.
pub async fn convert(
    fetcher: &Fetcher<'_>,
    job: ConvertJob,
    body: Rc<ByteBuf>,
) -> Result<Converted, Error> {
    match job.rendition.kind.traits().module {
        Module::Documents => fetcher.host.work(ConvertDocumentJob(job), body).await,
        Module::Web => fetcher.host.work(ConvertWebJob(job), body).await,
    }
}

/// Like [`convert`], for a step that has no use for a body that cannot be read.
pub async fn document(
    fetcher: &Fetcher<'_>,
    job: ConvertJob,
    body: Rc<ByteBuf>,
) -> Result<ConvertedDocument, Error> {
    convert(fetcher, job, body).await?.into_document().map_err(Error::Conversion)
}
