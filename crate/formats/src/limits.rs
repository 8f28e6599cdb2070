//! The limits that several formats share.

/// The most of a text that is downloaded and shown.
pub const MAX_TEXT_BYTES: usize = 10 << 20;

/// The most that is downloaded of a file whose text is only a small part of it, such as a PDF.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// Names a limit on text, as a notice gives it.
pub fn text_limit(bytes: usize) -> String {
    format!("{} MiB of text", bytes >> 20)
}

/// Names the limit at which the HTML parser stops.
pub const NODE_LIMIT: &str = "1,000,000 nodes in a page";
