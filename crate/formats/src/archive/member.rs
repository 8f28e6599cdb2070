//! Finds the file in an archive that a name asks for.

use crate::document::Unreadable;
use crate::format::Member;
use crate::hint::Hint;
use crate::input::Input;
use crate::limits::MAX_FILE_BYTES;
use smartfetch_archive::{Entry, Failure, GZIP_MAGIC, Visitor, gunzip, read_up_to};
use smartfetch_document::section::PATH_SEPARATOR;
use std::cmp::Reverse;
use std::io::Read;
use std::ops::ControlFlow;

/// Takes out the file that `name` starts with. Its first folders may be left out, as the one that
/// holds a whole package usually is, and then the file nearest the top is meant.
pub fn find(
    input: &Input,
    name: &str,
    walk: impl FnOnce(&mut Visitor) -> Result<(), Failure>,
) -> Result<Option<Member>, Unreadable> {
    let name = name.trim_start_matches("./").trim_start_matches(['/', '#']);
    let mut best = None;
    // The listing reports a fault of the archive, and a file before the fault can still be read.
    let _ = walk(&mut |entry, reader| {
        let Some((length, part)) = matched(&entry.path, name) else {
            return ControlFlow::Continue(());
        };
        let is_same_case = entry.path.ends_with(&name[..length]);
        let rank = (length, is_same_case, Reverse(entry.path.matches('/').count()));
        if best.as_ref().is_none_or(|(best_rank, _)| rank > *best_rank) {
            best = Some((rank, take(input, entry, reader, part)));
        }
        if entry.path == name { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    best.map(|(_, member)| member).transpose()
}

/// How much of `name` stands for this path, and the rest, which names a part of the file.
fn matched<'a>(path: &str, name: &'a str) -> Option<(usize, &'a str)> {
    let starts = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
    starts.map(|start| &path[start..]).find_map(|ending| {
        let (start, rest) = name.split_at_checked(ending.len())?;
        // A slash leads into an archive in the archive, whose name has an extension.
        let inner = || rest.strip_prefix('/').filter(|_| ending.contains('.'));
        let part = rest.strip_prefix('#').or(rest.strip_prefix(PATH_SEPARATOR)).or_else(inner);
        let part = if rest.is_empty() { "" } else { part? };
        start.eq_ignore_ascii_case(ending).then_some((ending.len(), part))
    })
}

fn take(
    input: &Input,
    entry: &Entry,
    reader: &mut dyn Read,
    part: &str,
) -> Result<Member, Unreadable> {
    let refuse = |reason: &str| {
        Unreadable::because(format!("its file {:?} cannot be read, since {reason}", entry.path))
    };
    if let Some(target) = &entry.link {
        return Err(refuse(&format!("it is only a link to {target:?}")));
    }
    let unpack = |reader: &mut dyn Read, expected: u64| {
        let mut bytes = Vec::with_capacity(expected.min(MAX_FILE_BYTES as u64) as usize + 1);
        read_up_to(reader, &mut bytes, MAX_FILE_BYTES + 1)
            .map_err(|failure| refuse(&failure.to_string()))?;
        Ok(bytes)
    };
    let mut bytes = unpack(reader, entry.size)?;
    if bytes.starts_with(GZIP_MAGIC) && bytes.len() <= MAX_FILE_BYTES {
        let inside = unpack(&mut gunzip(&bytes, &input.budget), 0)?;
        bytes = inside;
    }
    // The start of a long text is still of use.
    if bytes.len() > MAX_FILE_BYTES && Hint::new(None, "", &bytes).is_binary {
        return Err(refuse("it unpacks to more than the limit of 32 MiB for one file"));
    }
    Ok(Member { path: entry.path.clone(), part: part.into(), bytes })
}
