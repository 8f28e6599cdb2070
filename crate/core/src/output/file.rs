//! What the model reads in place of a binary file.

use crate::http::payload::MAX_SAVED_BYTES;

/// The facts about a file that the model is told.
pub struct FileNotice<'a> {
    /// What sort of file it is, such as "Image".
    pub label: &'a str,
    /// The file's name.
    pub name: &'a str,
    /// Its size in bytes, if that is known.
    pub length: Option<u64>,
    /// The limit that kept it from being downloaded, if one did.
    pub exceeded_limit: Option<usize>,
    /// Why its text was not read.
    pub failure: Option<&'a str>,
    /// Whether the model is given the file itself.
    pub is_attached: bool,
    /// Where it was written to disk.
    pub saved_path: Option<&'a str>,
}

impl FileNotice<'_> {
    /// The sentences that the model reads.
    pub fn text(&self) -> String {
        let size = self.length.map_or("size unknown".into(), |bytes| format!("{bytes} bytes"));
        let mut notice = format!("{} file \"{}\" ({size}).", self.label, self.name);
        if let Some(limit) = self.exceeded_limit {
            notice += &format!(" Not downloaded: it exceeds the limit of {} MiB.", limit >> 20);
        }
        if let Some(reason) = self.failure {
            notice += &format!(" No text was read: {reason}.");
        }
        if self.is_attached {
            notice += " It is attached.";
        }
        let could_be_saved = self.exceeded_limit.is_none_or(|limit| {
            limit < MAX_SAVED_BYTES
                && self.length.is_none_or(|bytes| bytes <= MAX_SAVED_BYTES as u64)
        });
        if let Some(path) = self.saved_path {
            notice += &format!(" Saved to {path}");
        } else if !self.is_attached && could_be_saved {
            notice += " To write it to disk, fetch it with save_binary=true.";
        }
        notice
    }
}
