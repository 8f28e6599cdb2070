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
    /// With no response, the request fails.
    Answer { request: String, response: Option<PageResponse> },
    /// Stops the page's scripts, and gives a [`CapturedPage`].
    Capture { max_bytes: usize },
}

/// What a page has done since it was last watched.
#[derive(Debug, Deserialize, TS)]
pub struct PageActivity {
    pub requests: Vec<PageRequest>,
    /// A new measurement. There are several a second, unless a script holds the page's thread.
    pub text: Option<PageText>,
}

/// A request that the browser has paused.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct PageRequest {
    pub id: String,
    pub url: String,
    pub method: String,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    /// `None` if it has one that the browser does not hand over.
    #[ts(type = "Uint8Array | null")]
    pub body: Option<ByteBuf>,
    /// <https://chromedevtools.github.io/devtools-protocol/tot/Network/#type-ResourceType>
    pub resource_type: String,
    pub is_top_frame: bool,
}

impl PageRequest {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// What the page is told that a server sent.
#[derive(Debug, Serialize, TS)]
pub struct PageResponse {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    #[ts(type = "Uint8Array")]
    pub body: ByteBuf,
}

/// How much a page shows.
#[derive(Debug, Clone, Copy, Deserialize, TS)]
pub struct PageText {
    /// Characters other than digits and white space.
    pub letters: u32,
    /// Those outside navigation, headers and footers.
    pub content_letters: u32,
    /// Whether it is still being parsed, or says that it is loading.
    pub is_loading: bool,
}

/// A page as it is drawn, with its shadow roots and frames in place.
#[derive(Debug, Deserialize, TS)]
pub struct CapturedPage {
    /// In UTF-8.
    #[ts(type = "Uint8Array")]
    pub html: ByteBuf,
    pub is_cut: bool,
}
