//! Tar archives, plain or gzipped, which are also what crates and npm packages are.

use crate::budget::Budget;
use crate::entry::{Entry, Failure, MAX_ENTRIES, Visitor, path_of};
use flate2::bufread::MultiGzDecoder;
use std::io::Read;

/// The first bytes of a gzip file.
pub const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b, 8];

/// A reader of what a gzip file holds.
pub fn gunzip<'a>(bytes: &'a [u8], budget: &'a Budget) -> impl Read + 'a {
    budget.meter(MultiGzDecoder::new(bytes))
}

/// Visits the files and links of a tar archive. Those before an error have been visited.
pub fn walk_tar(bytes: &[u8], budget: &Budget, visit: &mut Visitor) -> Result<(), Failure> {
    let stream: Box<dyn Read> = match bytes.starts_with(GZIP_MAGIC) {
        true => Box::new(gunzip(bytes, budget)),
        false => Box::new(bytes),
    };
    let mut count = 0;
    for member in tar::Archive::new(stream).entries()? {
        let mut member = member?;
        let kind = member.header().entry_type();
        let path = path_of(&member.path_bytes());
        if kind.is_dir() || kind.is_pax_global_extensions() || path.ends_with('/') {
            continue;
        }
        count += 1;
        if count > MAX_ENTRIES {
            return Err(Failure::TooManyEntries);
        }
        let link = member.link_name_bytes().map(|target| path_of(&target));
        let entry = Entry { path, size: member.size(), link, is_encrypted: false };
        // A sparse file's holes are read without being unpacked, so they are charged here.
        let flow = match kind.is_gnu_sparse() {
            true => visit(&entry, &mut budget.meter(&mut member)),
            false => visit(&entry, &mut member),
        };
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}
