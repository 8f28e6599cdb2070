//! Microsoft's compound files. None is read, but the answer says what to do instead.
//! <https://learn.microsoft.com/openspecs/windows_protocols/ms-cfb>

use crate::document::Unreadable;
use crate::format::{Conversion, InputFormat, Traits};
use crate::hint::{Confidence, Hint};
use crate::input::Input;

/// The name of a stream that tells what a file is, and the reason to give for it. A document may
/// hold a workbook, and a presentation may hold either, so the order matters.
const STREAMS: [(&str, &str); 4] = [
    ("EncryptedPackage", "it is an encrypted Office document, and needs a password"),
    (
        "PowerPoint Document",
        "it is in the old PowerPoint format (.ppt), and can be read once it is saved as .pptx",
    ),
    (
        "WordDocument",
        "it is in the old Word format (.doc), and can be read once it is saved as .docx",
    ),
    ("Workbook", "it is in the old Excel format (.xls), and can be read once it is saved as .xlsx"),
];

/// An Office file from before 2007, or a later one that has a password.
pub struct Compound;

impl InputFormat for Compound {
    const TRAITS: Traits = Traits::binary("binary", "Binary");

    fn detect(hint: &Hint) -> Option<Confidence> {
        hint.has_signature(0, b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1").then_some(Confidence::Signature)
    }

    fn convert(input: &Input) -> Conversion {
        // The entries of the file's directory are 128 bytes each, and start with a name in UTF-16.
        let has_stream = |name: &str| {
            let stored: Vec<u8> = name.bytes().chain([0]).flat_map(|byte| [byte, 0]).collect();
            input.body.chunks(128).any(|entry| entry.starts_with(&stored))
        };
        let known = STREAMS.iter().find(|(name, _)| has_stream(name));
        Err(Unreadable::because(known.map_or("it is in an old Microsoft format", |(_, why)| why)))
    }
}
