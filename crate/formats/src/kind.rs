//! The one list of formats, and what else a body may be.

pub use crate::declared::BinaryKind;
pub use crate::limits::{MAX_FILE_BYTES, MAX_TEXT_BYTES, text_limit};

use crate::document::Unreadable;
use crate::format::{Conversion, InputFormat, Member, Module, Traits};
use crate::hint::{Confidence, Hint};
use crate::input::Input;
use crate::{archive, compound, feed, html, notebook, office, openapi, pdf, text};
use serde::{Deserialize, Serialize};

/// Makes [`SourceKind`] of a list of formats. It dispatches with `match`, since a table of function
/// pointers would link every conversion into every module.
macro_rules! formats {
    ($($kind:ident: $format:ty $(, in $outer:ident)?;)*) => {
        /// The format that a document came in.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum SourceKind {
            $(#[doc = concat!("Read by `", stringify!($format), "`.")] $kind,)*
        }

        impl SourceKind {
            /// Every format, each with the format that it is a special case of.
            const ALL: &[(Self, Option<Self>)] =
                &[$((Self::$kind, formats!(@outer $($outer)?)),)*];

            /// The fixed facts about this format.
            pub fn traits(self) -> &'static Traits {
                match self {
                    $(Self::$kind => &<$format>::TRAITS,)*
                }
            }

            fn confidence(self, hint: &Hint) -> Option<Confidence> {
                match self {
                    $(Self::$kind => <$format>::detect(hint),)*
                }
            }

            pub(crate) fn member(self, input: &Input, name: &str) -> Result<Option<Member>, Unreadable> {
                match self {
                    $(Self::$kind => <$format>::member(input, name),)*
                }
            }

            /// Runs this format's conversion, which must be in the module that the caller is in.
            pub(crate) fn convert<const IS_WEB: bool>(self, input: &Input) -> Conversion {
                $(if const { matches!(<$format>::TRAITS.module, Module::Web) == IS_WEB } {
                    if self == Self::$kind {
                        return <$format>::convert(input);
                    }
                })*
                unreachable!("a job is sent to the module of its format")
            }
        }
    };
    (@outer) => { None };
    (@outer $outer:ident) => { Some(Self::$outer) };
}

// A format that is `in` another cannot be told from it by its first bytes. The body is downloaded
// as the outer format, and the worker offers it to each inner one first.
formats! {
    Html: html::Html;
    Markdown: text::Markdown;
    LlmsTxt: text::LlmsTxt;
    Text: text::Text;
    OpenApi: openapi::OpenApi, in Text;
    Notebook: notebook::Notebook, in Text;
    Feed: feed::Feed;
    Pdf: pdf::Pdf;
    Compound: compound::Compound;
    Tar: archive::Tar;
    Zip: archive::Zip;
    Docx: office::Docx, in Zip;
    Xlsx: office::Xlsx, in Zip;
    Pptx: office::Pptx, in Zip;
    Odt: office::Odt, in Zip;
    Ods: office::Ods, in Zip;
    Odp: office::Odp, in Zip;
    Epub: office::Epub, in Zip;
}

impl SourceKind {
    /// The format that a body is downloaded as, if it looks like any.
    pub(crate) fn detect(hint: &Hint) -> Option<Self> {
        let rated = Self::within(None).filter_map(|kind| Some((kind.confidence(hint)?, kind)));
        rated.max_by_key(|(confidence, _)| *confidence).map(|(_, kind)| kind)
    }

    /// The special cases of a format, or with `None` the formats that are no special case.
    pub(crate) fn within(outer: Option<Self>) -> impl Iterator<Item = Self> {
        Self::ALL.iter().filter(move |(_, own)| *own == outer).map(|(kind, _)| *kind)
    }

    /// How much is downloaded of a body in this format that starts like this. It is more than
    /// usual if the body may be a special case with a higher limit.
    pub fn max_bytes(self, start: &[u8]) -> usize {
        let hint = Hint::new(None, "", start);
        let possible = Self::within(Some(self)).filter(|inner| inner.confidence(&hint).is_some());
        possible.map(|inner| inner.traits().max_bytes).fold(self.traits().max_bytes, usize::max)
    }
}

/// What a body turned out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BodyKind {
    /// Text, in this format.
    Source(SourceKind),
    /// A binary file in a format that has text to read.
    Document(SourceKind),
    /// An image in a format that models read, proven by its magic bytes.
    Picture {
        /// Its media type.
        mime: &'static str,
    },
    /// Any other file.
    Binary(BinaryKind),
}

impl BodyKind {
    /// Its name in the frontmatter, and what a sentence calls it before the word "file".
    pub fn name_and_label(self) -> (&'static str, &'static str) {
        match self {
            Self::Source(kind) | Self::Document(kind) => (kind.traits().name, kind.traits().label),
            Self::Picture { .. } | Self::Binary(BinaryKind::Image) => ("image", "Image"),
            Self::Binary(BinaryKind::Audio) => ("audio", "Audio"),
            Self::Binary(BinaryKind::Video) => ("video", "Video"),
            Self::Binary(BinaryKind::Binary) => ("binary", "Binary"),
        }
    }
}
