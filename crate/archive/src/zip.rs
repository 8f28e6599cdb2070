//! Zip archives, which are also what wheels, jars and Office files are.
//! <https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT>

use crate::budget::Budget;
use crate::entry::{Entry, Failure, MAX_ENTRIES, Visitor, path_of};
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use std::io::{self, Read};

/// A zip archive whose directory has been read.
pub struct Zip<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    budget: &'a Budget,
    /// Its files, in the order of its directory.
    pub entries: Vec<Entry>,
    /// Where each of the entries is, and how it is packed.
    places: Vec<(ZipArchiveEntryWayfinder, CompressionMethod)>,
    /// Why the rest of the directory was not read, if it was not.
    pub failure: Option<Failure>,
}

impl<'a> Zip<'a> {
    /// Reads the directory, which is at the end of the file.
    pub fn open(bytes: &'a [u8], budget: &'a Budget) -> Result<Self, Failure> {
        let archive = ZipArchive::from_slice(bytes).map_err(|_| Failure::Damaged)?;
        let (mut entries, mut places, mut failure) = (Vec::new(), Vec::new(), None);
        for record in archive.entries() {
            let Ok(record) = record else {
                failure = Some(Failure::Damaged);
                break;
            };
            if entries.len() == MAX_ENTRIES {
                failure = Some(Failure::TooManyEntries);
                break;
            }
            let path = path_of(record.file_path().as_bytes());
            if !path.is_empty() && !path.ends_with('/') {
                let (size, is_encrypted) =
                    (record.uncompressed_size_hint(), record.flags().is_encrypted());
                entries.push(Entry { path, size, link: None, is_encrypted });
                places.push((record.wayfinder(), record.compression_method()));
            }
        }
        Ok(Self { archive, budget, entries, places, failure })
    }

    /// A reader of the entry at this index, which checks the checksum at its end.
    pub fn reader(&self, index: usize) -> Result<Box<dyn Read + '_>, Failure> {
        if self.entries[index].is_encrypted {
            return Err(Failure::Encrypted);
        }
        let (place, method) = self.places[index];
        let packed = self.archive.get_entry(place).map_err(|_| Failure::Damaged)?;
        let unpacked: Box<dyn Read> = match method {
            CompressionMethod::STORE => Box::new(packed.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed.data())),
            _ => return Err(Failure::Method(method.name().unwrap_or("an unknown method"))),
        };
        Ok(Box::new(self.budget.meter(packed.verifying_reader(unpacked))))
    }
}

/// Visits the files of a zip archive. Those before an error have been visited.
pub fn walk_zip(bytes: &[u8], budget: &Budget, visit: &mut Visitor) -> Result<(), Failure> {
    let zip = Zip::open(bytes, budget)?;
    for (index, entry) in zip.entries.iter().enumerate() {
        if visit(entry, &mut Unopened { zip: &zip, index, reader: None }).is_break() {
            return Ok(());
        }
    }
    zip.failure.map_or(Ok(()), Err)
}

/// Opens a member only when it is first read, so that a listing costs no decompressors.
struct Unopened<'a> {
    zip: &'a Zip<'a>,
    index: usize,
    reader: Option<Box<dyn Read + 'a>>,
}

impl Read for Unopened<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let reader = match self.reader.take() {
            Some(reader) => reader,
            None => self.zip.reader(self.index).map_err(io::Error::other)?,
        };
        self.reader.insert(reader).read(buffer)
    }
}
