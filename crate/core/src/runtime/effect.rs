//! The contract between the core and the shim that drives it.
//!
//! The shim calls `step` with the time: once to begin, once with each reply, and when the time in
//! `wake_at_ms` has come. A running call answers with the effects to start and those to stop. Each
//! effect has an id, any number may be under way, and their replies may come in any order. The
//! core keeps the deadlines, and stops an effect that it no longer waits for.
//!
//! When the call ends or the host aborts it, the shim stops every effect and drops the call.

use super::job::WorkerModule;
use super::page_effect::{CapturedPage, Exploration, PageActivity, PageCommand};
use crate::http::head::Head;
use crate::http::proxy::Proxy;
use crate::options::Model;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::rc::Rc;
use ts_rs::TS;

/// Unique within a call.
pub type EffectId = u32;

/// Where a call stands after a step.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Step {
    Running {
        start: Vec<(EffectId, Effect)>,
        /// These get no reply. Stopping a `Request` that has had its reply closes the response.
        stop: Vec<EffectId>,
        wake_at_ms: Option<f64>,
        /// News of long work, for the user.
        progress: Option<String>,
    },
    Done {
        answer: Answer,
    },
    Failed {
        message: String,
    },
    /// The shim throws the host's latest refusal, as it is.
    Refused,
}

/// Something that only the shim can do.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    /// Answered with [`Reply::Ok`] or [`Reply::Refused`].
    Ask { permission: Permission },
    /// Looks up a host name's addresses.
    Resolve { name: String },
    /// Sends a request that follows no redirect. Only a POST has a `body`.
    Request {
        method: Method,
        url: String,
        headers: Vec<(String, String)>,
        body: Option<String>,
        connection: Connection,
        /// Whether it must be sent even if an identical request is under way.
        is_refresh: bool,
    },
    /// Reads a `Request`'s response, decompressed. Fewer than `min_bytes` mean that it ended.
    /// Answered with [`Reply::NoRoom`] while the memory budget is spent.
    Read { response: EffectId, min_bytes: usize, max_bytes: usize },
    /// Waits until the process's memory budget has room, and counts `bytes` against it until the
    /// call ends. The shim itself counts what is read and what jobs return.
    Reserve { bytes: usize },
    /// Has the host search with the provider that its user chose.
    Search { query: String },
    /// Has a worker run a job.
    Work { job: WorkOrder },
    /// Gives the shim a chance to let the host's event loop run. Answered with [`Reply::Ok`].
    Pause,
    /// Has a model with no tools answer. The shim cleans up after it, however it ends.
    Prompt { task: ModelTask },
    /// Starts to load `url` in a browser: the one named, or else any that is installed. Answered
    /// with [`Reply::Ok`] or [`Reply::NoBrowser`]. Stopping it closes the page.
    OpenPage { browser: Option<String>, url: String },
    /// Commands the page of an `OpenPage`.
    Page { page: EffectId, command: PageCommand },
    /// Writes a new file, with a number after `stem` if the name is taken.
    Save {
        /// `None` for our own folder in the system's temporary one.
        folder: Option<String>,
        stem: String,
        extension: String,
        #[ts(type = "Uint8Array")]
        bytes: Rc<ByteBuf>,
    },
}

/// How a request reaches its server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Connection {
    /// With no proxy.
    Direct {
        /// The only addresses that may be tried, in order. With none, the runtime finds them.
        addresses: Vec<String>,
        /// Whether the environment names a proxy, which the runtime must be kept from using.
        bypasses_proxy: bool,
    },
    /// Through a proxy, which looks the name up itself.
    Proxy(Proxy),
}

/// The HTTP methods that can be sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Get,
    Head,
    Post,
}

/// What the user is asked to allow.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "tool", rename_all = "snake_case")]
pub enum Permission {
    Webfetch {
        urls: Vec<String>,
    },
    /// A `webfetch` of a URL that a rendered page requests. The host's rules judge each one, but
    /// what the user has said at a prompt in this call holds for the whole origin.
    PageRequest {
        url: String,
    },
    Websearch {
        query: String,
    },
}

/// A job on its way to a worker.
#[derive(Debug, Serialize, TS)]
pub struct WorkOrder {
    pub module: WorkerModule,
    pub name: &'static str,
    /// The job's fields, as JSON.
    pub input: String,
    #[ts(type = "Uint8Array<ArrayBuffer>")]
    pub body: Rc<ByteBuf>,
    /// Names a step of the shim, whose output replaces the body before the job runs.
    pub preparation: Option<&'static str>,
}

/// What a secondary model is sent.
#[derive(Debug, Serialize, TS)]
pub struct ModelTask {
    pub model: Model,
    pub system: &'static str,
    pub prompt: String,
}

/// The result of one effect.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Ok,
    Refused {
        /// The user turned it down at the prompt, which ends a call even if it could have done
        /// without that request. A rule's denial does not.
        is_personal: bool,
    },
    Addresses(Vec<String>),
    Head(Head),
    /// As they came: joining them in JavaScript would cost a tenth of a usual call.
    Chunks(#[ts(type = "Uint8Array[]")] Vec<ByteBuf>),
    /// The last chunks of a body that ends in the middle of its compressed stream.
    BrokenOff(#[ts(type = "Uint8Array[]")] Vec<ByteBuf>),
    /// Nothing was read, because other calls hold the memory budget.
    NoRoom,
    /// The JSON of what the host's own search found.
    Searched(#[ts(type = "Uint8Array")] ByteBuf),
    /// A job's output.
    Worked(#[ts(type = "Uint8Array<ArrayBuffer>")] ByteBuf),
    Answered(String),
    Saved(String),
    NoBrowser,
    Activity(PageActivity),
    Explored(Exploration),
    Captured(CapturedPage),
    Fault(Fault),
}

/// The innermost error that the runtime threw.
#[derive(Debug, Deserialize, TS)]
pub struct Fault {
    pub code: String,
    pub message: String,
}

impl Reply {
    /// For a reply that is not its effect's success.
    pub(crate) fn into_fault(self) -> Fault {
        match self {
            Self::Fault(fault) => fault,
            _ => panic!("the reply does not match its effect"),
        }
    }
}

/// The result of a call.
#[derive(Debug, Serialize, TS)]
pub struct Answer {
    pub title: String,
    pub output: String,
    pub attachment: Option<Attachment>,
}

/// A file for a model that can read it.
#[derive(Debug, Serialize, TS)]
pub struct Attachment {
    pub mime: &'static str,
    pub filename: String,
    #[ts(type = "Uint8Array")]
    pub bytes: Rc<ByteBuf>,
}
