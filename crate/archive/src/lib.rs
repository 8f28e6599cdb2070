//! Reads the members of zip and tar archives in memory, within a budget of unpacked bytes.
//!
//! Nothing is written to disk, so a member's path is only a name.

#![warn(missing_docs)]

mod budget;
mod entry;
mod tarball;
mod zip;

pub use budget::{Budget, MAX_UNPACKED_BYTES};
pub use entry::{Entry, Failure, MAX_ENTRIES, Visitor, read_up_to};
pub use tarball::{GZIP_MAGIC, gunzip, walk_tar};
pub use zip::{Zip, walk_zip};
