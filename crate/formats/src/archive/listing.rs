//! Lists an archive's files with their sizes. Each folder is a section.

use crate::document::ConvertedDocument;
use crate::input::Input;
use crate::joined::{Joined, written_format};
use crate::limits::{MAX_TEXT_BYTES, text_limit};
use smartfetch_archive::{Entry, Failure, Visitor};
use smartfetch_document::write::literal;
use std::ops::ControlFlow;

const USAGE: &str = "To read a file, give its path as `section`. `find` and `query` search the \
text files.";

/// Returns the listing, the number of files in it, and why it ends early if it does.
pub fn read(
    input: &Input,
    walk: impl FnOnce(&mut Visitor) -> Result<(), Failure>,
) -> (ConvertedDocument, usize, Option<Failure>) {
    let (mut entries, mut path_bytes) = (Vec::<Entry>::new(), 0);
    let outcome = walk(&mut |entry, _| {
        path_bytes += entry.path.len() + entry.link.as_ref().map_or(0, String::len);
        entries.push(entry.clone());
        if path_bytes > MAX_TEXT_BYTES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    entries.sort_by(|a, b| (folder(a), &a.path).cmp(&(folder(b), &b.path)));
    let total = entries.iter().fold(0u64, |sum, entry| sum.saturating_add(entry.size));
    let files = if entries.len() == 1 { "file" } else { "files" };
    let text = format!("{} {files}, {total} bytes unpacked.\n\n", entries.len());
    let mut listing = Joined { text, ..Joined::default() };
    for files in entries.chunk_by(|a, b| folder(a) == folder(b)) {
        let start = listing.text.len();
        listing.text.extend(files.iter().map(|entry| line(entry, input)));
        listing.structure.definition(start..listing.text.len(), folder(&files[0]));
    }
    let document = ConvertedDocument {
        remark: Some(USAGE.into()),
        cut_at: (path_bytes > MAX_TEXT_BYTES).then(|| text_limit(MAX_TEXT_BYTES)),
        // A short listing is no sign that anything went wrong.
        quality_signals: Vec::new(),
        ..listing.finish(input)
    };
    (document, entries.len(), outcome.err())
}

/// The folder of an entry with its final slash, which is empty at the top.
fn folder(entry: &Entry) -> &str {
    &entry.path[..entry.path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn line(entry: &Entry, input: &Input) -> String {
    let shown = |path| literal(path, written_format(input));
    let facts = match &entry.link {
        Some(target) => format!("link to {}", shown(target)),
        None if entry.is_encrypted => format!("{} bytes, needs a password", entry.size),
        None => format!("{} bytes", entry.size),
    };
    format!("- {} ({facts})\n", shown(&entry.path))
}
