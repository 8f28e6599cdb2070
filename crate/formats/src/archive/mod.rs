//! Zip and tar archives. Their main content is a listing, and their whole content is the text of
//! their files, for a search.

mod listing;
mod member;
mod texts;

use crate::document::Unreadable;
use crate::format::{Conversion, InputFormat, Member, Traits};
use crate::hint::{Confidence, Hint};
use crate::input::{Extent, Input};
use smartfetch_archive::{Failure, Visitor, walk_tar, walk_zip};

/// The endings of zip files' names. A file with one of them and no signature is damaged.
const ZIP_ENDINGS: [&str; 10] =
    [".zip", ".whl", ".jar", ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".epub"];

/// Where a tar header has its signature.
const TAR_SIGNATURE_OFFSET: usize = 257;

/// A zip archive, such as a wheel or a jar.
pub struct Zip;

impl InputFormat for Zip {
    const TRAITS: Traits = Traits {
        media_type: Some("application/zip"),
        holds_files: true,
        ..Traits::binary("zip", "ZIP")
    };

    fn detect(hint: &Hint) -> Option<Confidence> {
        // The second signature is that of an empty archive.
        if hint.has_signature(0, b"PK\x03\x04") || hint.has_signature(0, b"PK\x05\x06") {
            return Some(Confidence::Signature);
        }
        (hint.is_binary && hint.has_ending(&ZIP_ENDINGS)).then_some(Confidence::Name)
    }

    fn convert(input: &Input) -> Conversion {
        convert(input, |visit| walk_zip(input.body, &input.budget, visit))
    }

    fn member(input: &Input, name: &str) -> Result<Option<Member>, Unreadable> {
        member::find(input, name, |visit| walk_zip(input.body, &input.budget, visit))
    }
}

/// A tar archive, plain or gzipped, such as a crate or an npm package.
pub struct Tar;

impl InputFormat for Tar {
    const TRAITS: Traits =
        Traits { reads_gzip: true, holds_files: true, ..Traits::binary("tar", "Tar") };

    fn detect(hint: &Hint) -> Option<Confidence> {
        if hint.is_binary && hint.has_signature(TAR_SIGNATURE_OFFSET, b"ustar") {
            return Some(Confidence::Signature);
        }
        // The oldest form of the format has no signature.
        (hint.is_binary && hint.has_ending(&[".tar"])).then_some(Confidence::Name)
    }

    fn convert(input: &Input) -> Conversion {
        convert(input, |visit| walk_tar(input.body, &input.budget, visit))
    }

    fn member(input: &Input, name: &str) -> Result<Option<Member>, Unreadable> {
        member::find(input, name, |visit| walk_tar(input.body, &input.budget, visit))
    }
}

fn convert(input: &Input, walk: impl FnOnce(&mut Visitor) -> Result<(), Failure>) -> Conversion {
    let (mut document, count, failure) = match input.extent {
        Extent::Whole => texts::read(input, walk),
        Extent::Main | Extent::Source => listing::read(input, walk),
    };
    if let Some(failure) = failure {
        if count == 0 {
            return Err(Unreadable::because(failure));
        }
        let sentence = format!("The archive was not read to its end, since {failure}.");
        document.remark =
            Some(document.remark.map_or(sentence.clone(), |remark| format!("{remark} {sentence}")));
        document.has_gaps = true;
    }
    Ok(Some(document))
}
