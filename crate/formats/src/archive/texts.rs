//! Joins an archive's text files into one document, each under its path, so that it can be searched.

use crate::document::ConvertedDocument;
use crate::hint::{Hint, SNIFF_BYTES};
use crate::input::Input;
use crate::joined::{Joined, written_format};
use crate::limits::MAX_TEXT_BYTES;
use smartfetch_archive::{Failure, Visitor, read_up_to};
use smartfetch_document::text::{and_more, shorten};
use smartfetch_document::write::{heading_marker, literal};
use std::io::Read;
use std::ops::ControlFlow;

const MAX_JOINED_BYTES: usize = 24 << 20;
const MAX_NAMED_FILES: usize = 5;
const MAX_NAME_BYTES: usize = 200;

/// Returns the document, the number of files seen, and why it ends early if it does.
pub fn read(
    input: &Input,
    walk: impl FnOnce(&mut Visitor) -> Result<(), Failure>,
) -> (ConvertedDocument, usize, Option<Failure>) {
    let (mut joined, format) = (Joined::default(), written_format(input));
    let (mut count, mut text_count, mut skipped_count, mut skipped) = (0, 0, 0, Vec::new());
    let outcome = walk(&mut |entry, reader| {
        count += 1;
        // Every path is there, so that a search for a file's name finds it.
        let start = joined.next_block();
        joined.text.extend([heading_marker(1, format), &literal(&entry.path, format)]);
        joined.structure.heading(start, 1, &entry.path);
        let room = MAX_JOINED_BYTES.saturating_sub(start).min(MAX_TEXT_BYTES);
        match text_of(reader, entry.size <= room as u64, room) {
            Some(Some(bytes)) if let Some(text) = (input.nested)(&entry.path, &bytes, format) => {
                joined.push(&text.content, &text.structure, 1);
                text_count += 1;
            }
            Some(_) => {}
            None => {
                skipped_count += 1;
                let name = || format!("{:?}", shorten(&entry.path, MAX_NAME_BYTES));
                skipped.extend((skipped_count <= MAX_NAMED_FILES).then(name));
            }
        }
        ControlFlow::Continue(())
    });
    let mut remark = format!(
        "The archive's text files were searched: {text_count} of its {count} files. To read or \
        search one file of any format, give its path as `section`."
    );
    if skipped_count > 0 {
        remark += &format!(
            " Not searched, since they cannot be unpacked or are past the limit of 10 MiB each and \
            24 MiB in all: {}.",
            and_more(&skipped.join(", "), skipped_count - skipped.len())
        );
    }
    let document = ConvertedDocument {
        remark: Some(remark),
        has_gaps: skipped_count > 0,
        title: None,
        quality_signals: Vec::new(),
        ..joined.finish(input)
    };
    (document, count, outcome.err())
}

/// Gives `Some(None)` for a file that is not text, and `None` for one that may be but is not read.
fn text_of(reader: &mut dyn Read, fits: bool, room: usize) -> Option<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    read_up_to(reader, &mut bytes, SNIFF_BYTES).ok()?;
    if Hint::new(None, "", &bytes).is_binary {
        return Some(None);
    }
    fits.then(|| read_up_to(reader, &mut bytes, room + 1).ok())??;
    (bytes.len() <= room).then_some(Some(bytes))
}
