//! What the core and the shim say to each other about a page in a browser.
//!
//! The browser has no network. It pauses each request of the page until the core answers it.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use ts_rs::TS;

/// Something to do with an open page.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PageCommand {
    /// Waits for the page's next [`PageActivity`].
    Watch,
    /// Answers a paused request.
    Answer {
        /// The id of the [`PageRequest`].
        request: String,
        /// With no response, the request fails.
        response: Option<PageResponse>,
    },
    /// Takes one step of scrolling through the page and opening its closed tabs and disclosures,
    /// and gives an [`Exploration`].
    Explore,
    /// Stops the page's scripts, and gives a [`CapturedPage`].
    Capture {
        /// The HTML is cut at this length.
        max_bytes: usize,
    },
}

/// What a page has done since it was last watched.
#[derive(Debug, Deserialize, TS)]
pub struct PageActivity {
    /// The requests that it has made, each of which waits for an answer.
    pub requests: Vec<PageRequest>,
    /// A new measurement. There are several a second, unless a script holds the page's thread.
    pub text: Option<PageText>,
    /// How long the page's thread had worked in all, at the latest measurement.
    pub work_ms: f64,
}

/// A request that the browser has paused.
#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct PageRequest {
    /// The browser's name for the request.
    pub id: String,
    /// The URL, without its fragment.
    pub url: String,
    /// The HTTP method, in capitals.
    pub method: String,
    /// The headers, with their names in lower case.
    pub headers: Vec<(String, String)>,
    /// The body, or `None` if it has one that the browser does not hand over.
    #[ts(type = "Uint8Array | null")]
    pub body: Option<ByteBuf>,
    /// <https://chromedevtools.github.io/devtools-protocol/tot/Network/#type-ResourceType>
    pub resource_type: String,
    /// Whether the page itself made it, and not one of its frames.
    pub is_top_frame: bool,
    /// Whether the shim has dropped its headers, its body and the end of its URL for their size.
    pub is_too_large: bool,
}

impl PageRequest {
    /// The value of the header with this name, which is given in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// What the page is told that a server sent.
#[derive(Debug, Serialize, TS)]
pub struct PageResponse {
    /// The HTTP status.
    pub status: u16,
    /// The headers, without those about the connection or a coding.
    pub headers: Vec<(String, String)>,
    /// The whole body, decompressed.
    #[ts(type = "Uint8Array")]
    pub body: ByteBuf,
}

/// How much a page shows.
#[derive(Debug, Clone, Copy, Default, Deserialize, TS)]
pub struct PageText {
    /// The number of characters other than digits and white space.
    pub letters: u32,
    /// How many of those are outside navigation, headers, footers and dialogs.
    pub content_letters: u32,
    /// Whether it is still being parsed, or says that it is loading.
    pub is_loading: bool,
    /// Whether scripts that its HTML names have yet to run.
    pub is_starting: bool,
    /// Whether it shows a dialog, or a banner that asks for consent.
    pub has_dialog: bool,
}

/// Where exploring a page stands after a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Exploration {
    /// There are more steps to take.
    Continues,
    /// The next step makes the first click.
    WillClick,
    /// There is nothing left to scroll through or to open.
    Done,
}

/// A page as it is drawn, with its shadow roots and frames in place.
#[derive(Debug, Deserialize, TS)]
pub struct CapturedPage {
    /// The page's HTML, in UTF-8.
    #[ts(type = "Uint8Array")]
    pub html: ByteBuf,
    /// Whether the HTML was longer than the command allowed.
    pub is_cut: bool,
    /// What the HTML is known to lack.
    pub gaps: PageGaps,
    /// The errors in the page's console, each once.
    pub messages: Vec<PageMessage>,
}

/// What exploring a page did not bring out.
#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct PageGaps {
    /// The number of tabs and disclosures whose content was not read.
    pub closed_count: usize,
    /// The labels of the first few of those.
    pub closed_labels: Vec<String>,
    /// Whether a part that is drawn on scrolling was not read to its end.
    pub lacks_scrolled_parts: bool,
}

/// An error in a page's console.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct PageMessage {
    /// What caused it.
    pub kind: MessageKind,
    /// The page's own words, which may end in a stack trace. For a socket it is the URL.
    pub text: String,
    /// Where it was thrown or logged, and then the callers of that, as far as they are known.
    pub stack: Vec<ScriptPlace>,
}

/// The cause of a [`PageMessage`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MessageKind {
    /// An exception or a rejected promise that no script handled.
    Exception,
    /// An error that a script or the browser logged.
    Console,
    /// A WebSocket that could not connect, as none can.
    Socket,
}

/// A place in a script, as the browser was served it.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct ScriptPlace {
    /// The script's URL, or the page's for an inline script.
    pub url: String,
    /// The line, counted from 1.
    pub line: u32,
    /// The column, counted from 1.
    pub column: u32,
}
