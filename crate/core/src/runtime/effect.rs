//! The contract between the core and the shim that drives it.
//!
//! The shim calls `step` with no reply, performs the effect it gets back, and calls `step` again
//! with the reply and the time, until the call is done or has failed. An effect that outlasts its
//! deadline is stopped and answered with [`Fault::TimedOut`]. When the host aborts, the shim
//! drops the call instead of replying.

use crate::convert::ConvertJob;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::rc::Rc;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Step {
    Perform {
        effect: Effect,
        deadline_ms: Option<f64>,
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

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    /// Answered with [`Reply::Ok`], or with what the host threw.
    Ask { permission: Permission },
    /// Looks up a host name's addresses.
    Resolve { name: String },
    /// Sends a GET, or a POST of `body`, that follows no redirect. Closes any earlier response.
    Request { url: String, headers: Vec<(String, String)>, body: Option<String> },
    /// Reads the open response, decompressed. Fewer than `min_bytes` mean that it ended.
    Read { min_bytes: usize, max_bytes: usize },
    /// Cancels the open response. Answered with [`Reply::Ok`].
    Close,
    /// Runs `convert` in another instance: on this thread if it is quick, else in the worker.
    /// The job's bytes are a view of the core's memory, to be used or copied before any `await`.
    Convert { job: ConvertJob, is_quick: bool },
    /// Gives the shim a chance to let the host's event loop run. Answered with [`Reply::Ok`].
    Pause,
    /// Has a model with no tools answer. The shim cleans up after it, however it ends.
    Prompt { task: Task },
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

#[derive(Debug, Serialize, TS)]
pub struct Permission {
    pub permission: &'static str,
    pub patterns: Vec<String>,
    pub always: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Task {
    pub model: Model,
    pub system: &'static str,
    pub prompt: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Model {
    /// `provider/model`.
    pub id: String,
    pub variant: Option<String>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Ok,
    Addresses(Vec<String>),
    Head(Head),
    /// As they came: joining them in JavaScript would cost a tenth of a usual call.
    Chunks(#[ts(type = "Uint8Array[]")] Vec<ByteBuf>),
    /// What `convert` returned.
    Converted(#[ts(type = "Uint8Array<ArrayBuffer>")] ByteBuf),
    Answered(String),
    Saved(String),
    Fault(Fault),
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Head {
    pub status: u16,
    /// Names are in lower case. Each character of a value stands for one byte, as in `fetch`.
    pub headers: Vec<(String, String)>,
}

impl Head {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim_ascii())
    }

    /// The items of a comma-separated header, in lower case.
    pub fn list(&self, name: &str) -> impl Iterator<Item = String> {
        self.header(name).unwrap_or("").split(',').map(|item| item.trim().to_ascii_lowercase())
    }
}

/// A header value read as UTF-8, which is how servers write names and addresses.
pub fn header_text(value: &str) -> String {
    let bytes: Option<Vec<u8>> = value.chars().map(|c| u8::try_from(c).ok()).collect();
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| value.to_owned())
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    TimedOut,
    /// The innermost error that the runtime threw.
    Threw {
        code: String,
        message: String,
    },
}

/// What the host knows about who made the call.
#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct Reader {
    pub reads_images: bool,
    pub reads_pdfs: bool,
    /// Where the host cuts a result, if its config says so.
    pub max_bytes: Option<f64>,
    pub max_lines: Option<f64>,
    /// A terminal takes any length.
    pub is_command: bool,
    /// `None` where no model can be prompted.
    pub models: Option<HostModels>,
}

#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct HostModels {
    pub small: Option<Model>,
    pub explorer: Option<Model>,
    pub librarian: Option<Model>,
}

#[derive(Debug, Serialize, TS)]
pub struct Answer {
    pub title: String,
    pub output: String,
    pub attachment: Option<Attachment>,
}

#[derive(Debug, Serialize, TS)]
pub struct Attachment {
    pub mime: &'static str,
    pub filename: String,
    #[ts(type = "Uint8Array")]
    pub bytes: Rc<ByteBuf>,
}
