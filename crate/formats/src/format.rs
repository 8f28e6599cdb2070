//! What a format must say about itself to be recognised and converted.

use crate::document::{ConvertedDocument, Unreadable};
use crate::hint::{Confidence, Hint};
use crate::input::Input;
use crate::limits::{MAX_FILE_BYTES, MAX_TEXT_BYTES};

/// A format that a body may come in. Each has a file of its own, and one line in `kind.rs`.
pub trait InputFormat {
    /// What the rest of the program knows about it.
    const TRAITS: Traits;

    /// Says whether a body looks like this format. It runs on the host's thread, so it may only
    /// compare the few facts of the hint.
    fn detect(hint: &Hint) -> Option<Confidence>;

    /// Converts a body. It runs in a worker, and is linked only into the format's module.
    fn convert(input: &Input) -> Conversion;

    /// Takes out the file that a name asks for, if the format holds files. The caller hands it to
    /// its own format.
    fn member(_input: &Input, _name: &str) -> Result<Option<Member>, Unreadable> {
        Ok(None)
    }
}

/// A file that was taken out of an archive.
pub struct Member {
    /// Its path in that archive.
    pub path: String,
    /// What was left of the name after the path. It names a part of the file, or is empty.
    pub part: String,
    /// Its bytes, or one more than the limit on a file if it is longer.
    pub bytes: Vec<u8>,
}

/// What became of a body. `Ok(None)` means that it is not in this format after all, or is wanted
/// as it was served.
pub type Conversion = Result<Option<ConvertedDocument>, Unreadable>;

/// The WebAssembly module that holds a conversion.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Module {
    /// Nearly every call loads this one.
    Web,
    /// This one is loaded when a call first needs it.
    Documents,
}

/// The fixed facts about a format.
#[derive(Debug, Clone, Copy)]
pub struct Traits {
    /// Its `source_kind` in the frontmatter.
    pub name: &'static str,
    /// What a sentence calls it, before the word "file".
    pub label: &'static str,
    /// Where its conversion is.
    pub module: Module,
    /// The most that is downloaded.
    pub max_bytes: usize,
    /// Whether the body is text, which is still of use when it is cut or cannot be converted.
    pub is_text: bool,
    /// The type under which a model may be given the file itself.
    pub media_type: Option<&'static str>,
    /// Names a step of the shim, whose output replaces the body before it is converted.
    pub preparation: Option<&'static str>,
    /// Whether it has printed pages, each with an anchor such as `page=3`.
    pub has_pages: bool,
    /// Whether its conversion also takes the file when that is gzipped.
    pub reads_gzip: bool,
    /// Whether it holds files. When it is searched, each is a section whose title is its path.
    pub holds_files: bool,
}

impl Traits {
    /// The usual traits of a text format.
    pub(crate) const fn text(name: &'static str, label: &'static str) -> Self {
        Self {
            name,
            label,
            module: Module::Web,
            max_bytes: MAX_TEXT_BYTES,
            is_text: true,
            media_type: None,
            preparation: None,
            has_pages: false,
            reads_gzip: false,
            holds_files: false,
        }
    }

    /// The usual traits of a binary format.
    pub(crate) const fn binary(name: &'static str, label: &'static str) -> Self {
        let (module, max_bytes) = (Module::Documents, MAX_FILE_BYTES);
        Self { module, max_bytes, is_text: false, ..Self::text(name, label) }
    }
}
