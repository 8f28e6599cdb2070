//! What zip and tar archives have in common.

use std::io::{self, Read};
use std::ops::ControlFlow;

/// The members after this many are not listed.
pub const MAX_ENTRIES: usize = 100_000;

/// A longer path is cut.
const MAX_PATH_BYTES: usize = 1000;

/// A file in an archive. Folders are not entries.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Its path, with forward slashes and with no `./` or `/` in front.
    pub path: String,
    /// Its unpacked size, as the archive states it.
    pub size: u64,
    /// Where it leads, if it is a link.
    pub link: Option<String>,
    /// Whether it needs a password.
    pub is_encrypted: bool,
}

/// Is given each entry in turn, with a reader of its bytes.
pub type Visitor<'a> = dyn FnMut(&Entry, &mut dyn Read) -> ControlFlow<()> + 'a;

/// Why an archive or a member cannot be read. Each message completes "No text was read: ...".
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// Its structure or a checksum is wrong.
    #[error("it is damaged or incomplete")]
    Damaged,
    /// It needs a password.
    #[error("it is encrypted, and needs a password")]
    Encrypted,
    /// It is packed with a method other than Deflate.
    #[error("it is compressed with {0}, and only Deflate is read")]
    Method(&'static str),
    /// The budget is spent.
    #[error("it unpacks to more than the limit of 256 MiB")]
    TooLarge,
    /// It has more than [`MAX_ENTRIES`].
    #[error("it has more than the limit of 100,000 files")]
    TooManyEntries,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or(Self::Damaged)
    }
}

/// Reads on until the member ends or `bytes` has `total`.
pub fn read_up_to(reader: &mut dyn Read, bytes: &mut Vec<u8>, total: usize) -> Result<(), Failure> {
    reader.take(total.saturating_sub(bytes.len()) as u64).read_to_end(bytes)?;
    Ok(())
}

/// Makes a path that fits on one line of the bytes that an archive stores.
pub(crate) fn path_of(raw: &[u8]) -> String {
    let text = String::from_utf8_lossy(&raw[..raw.len().min(MAX_PATH_BYTES)]);
    let portable = text.replace('\\', "/").replace(char::is_control, "\u{fffd}");
    portable.trim_start_matches("./").trim_start_matches('/').to_owned()
}
