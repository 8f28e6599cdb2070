//! Work on fetched bytes, which never runs on the host's thread.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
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
pub trait Job: Serialize + DeserializeOwned {
    /// Names the job in a work order. No two jobs have the same.
    const NAME: &'static str;
    /// The module whose list holds the job.
    const MODULE: WorkerModule = WorkerModule::Web;
    /// Decoded on the host's thread, so it holds what the call needs and no more.
    type Output: Serialize + DeserializeOwned;

    /// Does the work.
    fn run(self, body: &[u8]) -> Self::Output;

    /// Names a step of the shim that the worker runs first, and whose output replaces the body.
    fn preparation(&self) -> Option<&'static str> {
        None
    }
}
