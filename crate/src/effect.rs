//! The contract between the core and the shim that drives it.
//!
//! The shim calls `step` with no reply, performs the effect it gets back, and calls `step` again
//! with the reply and the time, until the call is done or has failed. An effect that outlasts its
//! deadline is stopped and answered with [`Fault::TimedOut`]. When permission is refused or the host
//! aborts, the shim drops the call instead of replying.

use crate::convert::ConvertJob;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::rc::Rc;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Step {
    Perform { effect: Effect, deadline_ms: Option<f64> },
    Done { answer: Answer },
    Failed { message: String },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    /// Answered with [`Reply::Ok`].
    Ask { permission: Permission },
    /// Sends a GET that follows no redirect, and closes any earlier response.
    Request { url: String, headers: Vec<(String, String)> },
    /// Reads the open response, decompressed. Fewer bytes than asked for mean that it ended.
    Read { max_bytes: usize },
    /// Cancels the open response. Answered with [`Reply::Ok`].
    Close,
    /// Runs `convert` in another instance: on this thread if it is quick, else in the worker.
    Convert { job: ConvertJob, is_quick: bool },
    /// Writes a new file, with a number after `stem` if the name is taken.
    Save {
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

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Ok,
    Head(Head),
    Bytes(#[ts(type = "Uint8Array")] ByteBuf),
    /// What `convert` returned.
    Converted(#[ts(type = "Uint8Array<ArrayBuffer>")] ByteBuf),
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

/// What the host knows about the model that made the call.
#[derive(Debug, Clone, Copy, Deserialize, TS)]
pub struct Reader {
    pub reads_images: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Answer {
    pub title: String,
    pub output: String,
    pub image: Option<Image>,
}

#[derive(Debug, Serialize, TS)]
pub struct Image {
    pub mime: &'static str,
    pub filename: String,
    #[ts(type = "Uint8Array")]
    pub bytes: Rc<ByteBuf>,
}
