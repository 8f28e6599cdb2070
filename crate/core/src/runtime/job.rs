//! Work on fetched bytes, which never runs on the host's thread.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A pure function of its own fields and a body. It runs in a worker, where it can be stopped and
/// its memory is bounded. Each job has a line in `jobs.rs`.
pub trait Job: Serialize + DeserializeOwned {
    const NAME: &'static str;
    /// Decoded on the host's thread, so it holds what the call needs and no more.
    type Output: Serialize + DeserializeOwned;

    fn run(self, body: &[u8]) -> Self::Output;

    /// Whether the worker first replaces the body with the JSON of what pdf.js finds in it.
    fn is_pdf(&self) -> bool {
        false
    }
}
