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
use serde::{Deserialize, Serialize, Serializer};
use serde_bytes::ByteBuf;
use std::rc::Rc;
use ts_rs::TS;

/// Unique within a call.
pub type EffectId = u32;

/// Where a call stands after a step.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Step {
    /// The call waits for replies, or for a time.
    Running {
        /// The effects to begin, each with its id.
        start: Vec<(EffectId, Effect)>,
        /// The effects to end, which then get no reply. Stopping a `Request` that has had its reply closes the response.
        stop: Vec<EffectId>,
        /// When to step the call again even if no reply has come.
        wake_at_ms: Option<f64>,
        /// News of long work, for the user.
        progress: Option<String>,
    },
    /// The call has ended with a result.
    Done {
        /// What the host is given.
        answer: Answer,
    },
    /// The call has ended with an error.
    Failed {
        /// What the model is told.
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
    Ask {
        /// What the host is asked to allow.
        permission: Permission,
    },
    /// Looks up a host name's addresses.
    Resolve {
        /// The host name.
        name: String,
    },
    /// Sends a request that follows no redirect. Only a POST has a `body`.
    Request {
        /// The HTTP method.
        method: Method,
        /// The URL, without a fragment.
        url: String,
        /// The names and values of the headers.
        headers: Vec<(String, String)>,
        /// What a POST sends.
        body: Option<String>,
        /// Whether it goes through a proxy, or to which addresses.
        connection: Connection,
        /// Whether it must be sent even if an identical request is under way.
        is_refresh: bool,
    },
    /// Reads a `Request`'s response, decompressed. Fewer than `min_bytes` mean that it ended.
    /// Answered with [`Reply::NoRoom`] while the memory budget is spent.
    Read {
        /// The id of the `Request`.
        response: EffectId,
        /// How many bytes to wait for.
        min_bytes: usize,
        /// The most bytes to return.
        max_bytes: usize,
    },
    /// Waits until the process's memory budget has room, and counts `bytes` against it until the
    /// call ends. The shim itself counts what is read and what jobs return.
    Reserve {
        /// How much the call is about to take.
        bytes: usize,
    },
    /// Has the host search with the provider that its user chose.
    Search {
        /// What to find.
        query: String,
    },
    /// Has a worker run a job.
    Work {
        /// The job and its body.
        job: WorkOrder,
    },
    /// Gives the shim a chance to let the host's event loop run. Answered with [`Reply::Ok`].
    Pause,
    /// Has a model with no tools answer. The shim cleans up after it, however it ends.
    Prompt {
        /// The model and what it is sent.
        task: ModelTask,
    },
    /// Starts to load `url` in a browser: the one named, or else any that is installed. Answered
    /// with [`Reply::Ok`] or [`Reply::NoBrowser`]. Stopping it closes the page.
    OpenPage {
        /// The program that the options name, if they do.
        browser: Option<String>,
        /// The page to load.
        url: String,
    },
    /// Commands the page of an `OpenPage`.
    Page {
        /// The id of the `OpenPage`.
        page: EffectId,
        /// What the page is to do.
        command: PageCommand,
    },
    /// Writes a new file, with a number after `stem` if the name is taken.
    Save {
        /// `None` for our own folder in the system's temporary one.
        folder: Option<String>,
        /// The file's name, without its extension.
        stem: String,
        /// The extension with its dot, or nothing.
        extension: String,
        /// The file's content.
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
    /// Asks for a resource.
    Get,
    /// Asks for its headers alone. Only a rendered page sends it.
    Head,
    /// Sends a body, to a search provider or for a rendered page.
    Post,
}

/// What the user is asked to allow.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "tool", rename_all = "snake_case")]
pub enum Permission {
    /// Requests for pages, all in one prompt.
    Webfetch {
        /// The URLs that may be requested.
        urls: Vec<String>,
    },
    /// A `webfetch` of a URL that a rendered page requests. The host's rules judge each one, but
    /// what the user has said at a prompt in this call holds for the whole origin.
    PageRequest {
        /// The URL that the page requests.
        url: String,
    },
    /// A search of the web.
    Websearch {
        /// What the provider will be sent.
        query: String,
    },
}

/// A job on its way to a worker.
#[derive(Debug, Serialize, TS)]
pub struct WorkOrder {
    /// The module that holds the job.
    pub module: WorkerModule,
    /// The job's name in that module's list.
    pub name: &'static str,
    /// The job's fields, as JSON.
    pub input: String,
    /// The bytes that it works on. The shim is told only their number, and copies them a slice at a
    /// time, since a large copy would hold up the host.
    #[serde(rename = "body_bytes", serialize_with = "length")]
    #[ts(type = "number")]
    pub body: Rc<ByteBuf>,
    /// Names a step of the shim, whose output replaces the body before the job runs.
    pub preparation: Option<&'static str>,
}

fn length<S: Serializer>(body: &ByteBuf, output: S) -> Result<S::Ok, S::Error> {
    body.len().serialize(output)
}

/// What a secondary model is sent.
#[derive(Debug, Serialize, TS)]
pub struct ModelTask {
    /// The model to ask.
    pub model: Model,
    /// The system prompt.
    pub system: &'static str,
    /// The task, with the text that it is about.
    pub prompt: String,
}

/// The result of one effect.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// The effect succeeded and has no value.
    Ok,
    /// The host did not grant the permission.
    Refused {
        /// The user turned it down at the prompt, which ends a call even if it could have done
        /// without that request. A rule's denial does not.
        is_personal: bool,
    },
    /// The IP addresses of a name.
    Addresses(Vec<String>),
    /// A response's status and headers.
    Head(Head),
    /// A part of a body, in the chunks that it came in. Joining them in JavaScript would cost a tenth of a usual call.
    Chunks(#[ts(type = "Uint8Array[]")] Vec<ByteBuf>),
    /// The last chunks of a body that ends in the middle of its compressed stream.
    BrokenOff(#[ts(type = "Uint8Array[]")] Vec<ByteBuf>),
    /// Nothing was read, because other calls hold the memory budget.
    NoRoom,
    /// The JSON of what the host's own search found.
    Searched(#[ts(type = "Uint8Array")] ByteBuf),
    /// A job's output.
    Worked(#[ts(type = "Uint8Array<ArrayBuffer>")] ByteBuf),
    /// A model's answer.
    Answered(String),
    /// The path of the new file.
    Saved(String),
    /// No browser is installed.
    NoBrowser,
    /// What a page has done since it was last watched.
    Activity(PageActivity),
    /// What scrolling a page and opening its parts came to.
    Explored(Exploration),
    /// The page as the browser has drawn it.
    Captured(CapturedPage),
    /// The effect threw an error.
    Fault(Fault),
}

/// The innermost error that the runtime threw.
#[derive(Debug, Deserialize, TS)]
pub struct Fault {
    /// A code such as `ENOTFOUND`, or nothing.
    pub code: String,
    /// The runtime's own words.
    pub message: String,
}

impl Reply {
    /// Returns the error of a reply that is not its effect's success.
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
    /// What the host shows its user for the call.
    pub title: String,
    /// What the model reads.
    pub output: String,
    /// An image or a document that goes with the output.
    pub attachment: Option<Attachment>,
}

/// A file for a model that can read it.
#[derive(Debug, Serialize, TS)]
pub struct Attachment {
    /// Its media type.
    pub mime: &'static str,
    /// Its name, which has no path.
    pub filename: String,
    /// Its content.
    #[ts(type = "Uint8Array")]
    pub bytes: Rc<ByteBuf>,
}
