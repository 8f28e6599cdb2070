//! What a response body is, and how much of it is read.

pub(crate) mod filename;

use serde_bytes::ByteBuf;
use smartfetch_document::Format;
use smartfetch_formats::Origin;
use smartfetch_formats::kind::{BodyKind, SourceKind};
use std::rc::Rc;

const MAX_BINARY_BYTES: usize = 2 << 20;
/// The most that is downloaded of a file with no text, if it is to be saved.
pub const MAX_SAVED_BYTES: usize = 10 << 20;
/// The largest image that a model is given.
pub const MAX_ATTACHED_BYTES: usize = 5 << 20;

/// What a call can do with a body.
#[derive(Debug, Clone, Copy)]
pub struct BodyNeeds {
    /// The format that the call is to write.
    pub format: Format,
    /// Whether a file is to be written to disk.
    pub save_binary: bool,
    /// Whether the model can be given an image.
    pub reads_images: bool,
    /// A limit on text that is lower than its format's own.
    pub max_text_bytes: Option<usize>,
}

impl BodyNeeds {
    /// The most that is downloaded of a body of this kind.
    pub fn limit(self, kind: BodyKind) -> usize {
        match kind {
            BodyKind::Source(_) if let Some(bytes) = self.max_text_bytes => bytes,
            BodyKind::Source(kind) | BodyKind::Document(kind) => kind.traits().max_bytes,
            _ if self.save_binary => MAX_SAVED_BYTES,
            BodyKind::Picture { .. } if self.reads_images => MAX_ATTACHED_BYTES,
            _ => MAX_BINARY_BYTES,
        }
    }
}

/// Whether a body is a gzip file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    /// It is not, or its format reads it as it is.
    None,
    /// The bytes are the text that was in it.
    Opened,
    /// It was to be saved, so it was left packed.
    Unopened,
}

/// A downloaded body, with the headers that say how to read it.
#[derive(Debug)]
pub struct Payload {
    /// Which download this is.
    pub number: u64,
    /// The response's status code.
    pub status: u16,
    /// What the body turned out to be.
    pub kind: BodyKind,
    /// The response's `Content-Type` header.
    pub content_type: Option<String>,
    /// The response's `Content-Disposition` header, which may offer a file name.
    pub content_disposition: Option<String>,
    /// The whole size, where it is known.
    pub length: Option<u64>,
    /// The body. It is empty for a binary that was cut.
    pub bytes: Rc<ByteBuf>,
    /// The limit that the body went past.
    pub cut_at: Option<usize>,
    /// A sentence that says how the server sent less than all of it.
    pub shortfall: Option<String>,
    /// Whether it came as a gzip file, and was opened.
    pub packing: Packing,
    /// The server sent Markdown or text because we asked for that, and may have HTML too.
    pub is_negotiated: bool,
    /// The response's `Link` header.
    pub link_header: String,
    /// Its place in the download, if it is a file that was taken out of an archive.
    pub origin: Option<Origin>,
}

impl Payload {
    /// A whole text in this format, which has no other form and is not packed.
    pub fn of_text(number: u64, status: u16, kind: SourceKind, bytes: Rc<ByteBuf>) -> Self {
        Self {
            number,
            status,
            kind: BodyKind::Source(kind),
            content_type: None,
            content_disposition: None,
            length: None,
            bytes,
            cut_at: None,
            shortfall: None,
            packing: Packing::None,
            is_negotiated: false,
            link_header: String::new(),
            origin: None,
        }
    }

    /// Whether a stored body can stand in for a new download.
    pub fn answers(&self, needs: BodyNeeds) -> bool {
        let large_enough = self.cut_at.is_none_or(|limit| limit >= needs.limit(self.kind));
        // Every format can be made from HTML, but HTML cannot be made from a server's Markdown.
        let has_format = !(self.is_negotiated && needs.format == Format::Html);
        let wrong_packing = if needs.save_binary { Packing::Opened } else { Packing::Unopened };
        large_enough && has_format && self.packing != wrong_packing
    }

    /// Whether the bytes are less than the whole, by a limit of ours or by the server's doing.
    pub fn is_partial(&self) -> bool {
        self.cut_at.is_some() || self.shortfall.is_some()
    }

    /// The memory that the cache is charged for it.
    pub fn heap_bytes(&self) -> usize {
        let headers = self.content_type.iter().chain(&self.content_disposition);
        self.bytes.len() + self.link_header.len() + headers.map(String::len).sum::<usize>()
    }
}
