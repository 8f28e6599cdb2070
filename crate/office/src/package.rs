//! The parts of a document's zip archive, and the relationships between them.
//! ECMA-376 part 2: <https://ecma-international.org/publications-and-standards/standards/ecma-376/>

use encoding_rs::UTF_8;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use smartfetch_archive::{Budget, Zip, read_up_to};
use smartfetch_xml::{Element, Fault, Xml};
use std::cell::{Cell, RefCell};

const MAX_PART_BYTES: usize = 48 << 20;
const PART_LIMIT: &str = "48 MiB or 2,000,000 nodes of XML in one part of a document";
const UNPACKED_LIMIT: &str = "256 MiB unpacked";

/// What a document may repeat or refer to in all, since a few bytes of XML can stand for many.
const MAX_COPIED_BYTES: usize = 24 << 20;
const COPY_LIMIT: &str = "24 MiB of cells and repeated text";

const MAX_NAMED_GAPS: usize = 10;

/// Why a document cannot be read. Each message completes "No text was read: ...".
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Its archive cannot be read.
    #[error(transparent)]
    Archive(#[from] smartfetch_archive::Failure),
    /// A part that it cannot do without is missing, or is not what it should be.
    #[error("it is damaged, since its main part is missing or is not valid")]
    Invalid,
    /// Its chapters are encrypted for a reading application.
    #[error("it is encrypted with digital rights management")]
    Protected,
    /// It is an `.xlsb` file.
    #[error("it is a binary Excel workbook (.xlsb), which can be read once it is saved as .xlsx")]
    BinaryWorkbook,
}

/// An open document. It keeps account of all that could not be read.
pub struct Package<'a> {
    zip: Zip<'a>,
    /// The index of each entry by its path in lower case, since a part's name has no case.
    indices: FxHashMap<String, usize>,
    copied_bytes: Cell<usize>,
    cut_at: Cell<Option<&'static str>>,
    gaps: RefCell<Vec<String>>,
}

impl<'a> Package<'a> {
    /// `None` if the bytes are no zip archive.
    pub fn open(bytes: &'a [u8], budget: &'a Budget) -> Option<Self> {
        let zip = Zip::open(bytes, budget).ok()?;
        let indices = zip.entries.iter().map(|entry| entry.path.to_lowercase()).zip(0..).collect();
        let (copied_bytes, cut_at, gaps) = Default::default();
        Some(Self { zip, indices, copied_bytes, cut_at, gaps })
    }

    /// Whether there is a part at this path.
    pub fn has(&self, path: &str) -> bool {
        self.indices.contains_key(&path.to_lowercase())
    }

    /// The text of a part, up to the limit.
    pub fn text(&self, path: &str) -> Result<String, Failure> {
        let &index = self.indices.get(&path.to_lowercase()).ok_or(Failure::Invalid)?;
        let stated = self.zip.entries[index].size.min(MAX_PART_BYTES as u64) as usize;
        let mut bytes = Vec::with_capacity(stated + 1);
        read_up_to(&mut self.zip.reader(index)?, &mut bytes, MAX_PART_BYTES)?;
        if bytes.len() == MAX_PART_BYTES {
            self.cut(PART_LIMIT);
            bytes.truncate(bytes.iter().rposition(|&byte| byte == b'>').map_or(0, |at| at + 1));
        }
        // A part is in UTF-8, or in UTF-16 with a byte order mark.
        Ok(String::from_utf8(bytes).unwrap_or_else(|error| UTF_8.decode(error.as_bytes()).0.into()))
    }

    /// Reads a part that the document cannot do without.
    pub fn read(&self, path: &str) -> Result<Xml, Failure> {
        let xml = Xml::parse(self.text(path)?);
        match xml.fault {
            _ if xml.root().is_none() => return Err(Failure::Invalid),
            Some(Fault::TooLarge) => self.cut(PART_LIMIT),
            Some(_) if self.cut_at.get().is_none() => self.gap(path),
            _ => {}
        }
        Ok(xml)
    }

    /// Reads a part that the document refers to. If that fails, the rest is read without it.
    pub fn part(&self, path: &str) -> Option<Xml> {
        match self.read(path) {
            Ok(xml) => return Some(xml),
            Err(Failure::Archive(smartfetch_archive::Failure::TooLarge)) => {
                self.cut(UNPACKED_LIMIT)
            }
            Err(_) => self.gap(path),
        }
        None
    }

    /// Reads a part that a document need not have.
    pub fn optional(&self, path: &str) -> Option<Xml> {
        self.has(path).then(|| self.part(path))?
    }

    /// What a part refers to. The package's own relationships are those of the path `""`.
    pub fn relationships(&self, path: &str) -> Relationships {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let xml = self.optional(&format!("{folder}_rels/{name}.rels"));
        let mut found = Relationships::default();
        for element in xml.iter().filter_map(Xml::root).flat_map(Element::children) {
            let value = |name| element.attr(name).unwrap_or_default();
            let is_external = value("TargetMode") == "External";
            let target = value("Target");
            let target = if is_external { target.into() } else { resolve(path, &target) };
            let kind = value("Type").rsplit('/').next().unwrap_or("").to_owned();
            found.by_id.insert(value("Id").into(), found.all.len());
            found.all.push(Relationship { kind, target, is_external });
        }
        found
    }

    /// Charges text that is written more often than it is stored. Returns whether there was room.
    pub fn may_copy(&self, bytes: usize) -> bool {
        self.copied_bytes.set(self.copied_bytes.get().saturating_add(bytes));
        let has_room = self.copied_bytes.get() <= MAX_COPIED_BYTES;
        if !has_room {
            self.cut(COPY_LIMIT);
        }
        has_room
    }

    fn cut(&self, limit: &'static str) {
        self.cut_at.set(self.cut_at.get().or(Some(limit)));
    }

    /// Records that some of this part's content is missing from the result.
    pub fn gap(&self, path: &str) {
        let mut gaps = self.gaps.borrow_mut();
        if gaps.len() < MAX_NAMED_GAPS && !gaps.iter().any(|known| known == path) {
            gaps.push(path.to_owned());
        }
    }

    /// The limit that was reached, and the first of the parts that were not read whole.
    pub fn losses(self) -> (Option<&'static str>, Vec<String>) {
        (self.cut_at.get(), self.gaps.into_inner())
    }
}

/// The other parts and the URLs that a part refers to.
#[derive(Default)]
pub struct Relationships {
    all: Vec<Relationship>,
    by_id: FxHashMap<String, usize>,
}

struct Relationship {
    /// The last word of its type, which is the same in strict and transitional files.
    kind: String,
    target: String,
    is_external: bool,
}

impl Relationships {
    /// The paths of the parts of this kind.
    pub fn of_kind(&self, kind: &'static str) -> impl Iterator<Item = &str> {
        let parts = self.all.iter().filter(move |other| other.kind == kind && !other.is_external);
        parts.map(|other| other.target.as_str())
    }

    /// The path of the first part of this kind.
    pub fn first(&self, kind: &'static str) -> Option<&str> {
        self.of_kind(kind).next()
    }

    /// The path of the part that an element names in an attribute such as `r:id`.
    pub fn part(&self, element: Element, attribute: &str) -> Option<&str> {
        self.target(element, attribute, false)
    }

    /// The URL that an element names in an attribute such as `r:id`.
    pub fn url(&self, element: Element, attribute: &str) -> Option<&str> {
        self.target(element, attribute, true)
    }

    fn target(&self, element: Element, attribute: &str, is_external: bool) -> Option<&str> {
        let found = &self.all[*self.by_id.get(&*element.prefixed_attr(attribute)?)?];
        (found.is_external == is_external).then_some(&found.target)
    }
}

/// The path that a reference in the part at `base` names.
pub fn resolve(base: &str, reference: &str) -> String {
    let reference = percent_decode_str(reference).decode_utf8_lossy().replace('\\', "/");
    let mut steps: Vec<&str> = base.split('/').collect();
    steps.truncate(if reference.starts_with('/') { 0 } else { steps.len() - 1 });
    for step in reference.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
