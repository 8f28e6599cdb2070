//! Work on fetched bytes, which never runs on the host's thread.

use postcard::ser_flavors::Size;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use smartfetch_document::pace::Pace;
use ts_rs::TS;

/// A WebAssembly module that workers run. Each is compiled when a job first needs it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WorkerModule {
    /// What nearly every call needs: HTML, text, the site readers and site indexes.
    Web,
    /// The formats that few calls need.
    Documents,
}

/// A pure function of its own fields and a body. It runs in a worker, where it can be stopped and
/// its memory is bounded. Each job has a line in `jobs.rs`, in the list of its module.
pub(crate) trait Job: Serialize + DeserializeOwned {
    /// Names the job in a work order. No two jobs have the same.
    const NAME: &'static str;
    /// The module whose list holds the job.
    const MODULE: WorkerModule = WorkerModule::Web;
    /// Decoded on the host's thread, so it holds what the call needs and no more.
    type Output: Serialize + DeserializeOwned;

    /// Does the work.
    fn run(self, body: &[u8]) -> Self::Output;

    /// Writes the output for the host's thread.
    fn encode(output: Self::Output) -> Vec<u8> {
        encoded(&output)
    }

    /// Reads what `encode` wrote. A job whose output takes long to read replaces both, and pauses.
    async fn decode(bytes: &[u8], _pace: &Pace<'_>) -> Self::Output {
        postcard::from_bytes(bytes).expect("the worker runs the same core")
    }

    /// Names a step of the shim that the worker runs first, and whose output replaces the body.
    fn preparation(&self) -> Option<&'static str> {
        None
    }
}

/// Measures the output first, since a buffer that grows would hold a large text twice over.
pub(crate) fn encoded(output: &impl Serialize) -> Vec<u8> {
    let size = postcard::serialize_with_flavor(output, Size::default());
    let mut bytes = vec![0; size.expect("a job's output is plain data")];
    postcard::to_slice(output, &mut bytes).expect("it was just measured");
    bytes
}
