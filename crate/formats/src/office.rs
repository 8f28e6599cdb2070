//! The documents that are packed as zip archives. `smartfetch_office` makes HTML of them.

use crate::document::{ConvertedDocument, Unreadable};
use crate::format::{Conversion, InputFormat, Traits};
use crate::hint::{Confidence, Hint};
use crate::input::Input;
use crate::joined::{described, written_format};
use crate::limits::NODE_LIMIT;
use smartfetch_document::text::{shorten, single_line};
use smartfetch_html::{Page, Selection, parse};
use smartfetch_office::{Converted, Kind};

const MAX_PART_NAME_BYTES: usize = 100;

/// These formats differ only in their names, and in the [`Kind`] that they ask for.
macro_rules! office_formats {
    ($($kind:ident: $name:literal, $label:literal;)*) => {$(
        #[doc = concat!("A `.", $name, "` file.")]
        pub struct $kind;

        impl InputFormat for $kind {
            const TRAITS: Traits = Traits::binary($name, $label);

            /// Only the directory at the end of a zip archive tells what it is.
            fn detect(_: &Hint) -> Option<Confidence> {
                Some(Confidence::Possible)
            }

            fn convert(input: &Input) -> Conversion {
                convert(input, Kind::$kind)
            }
        }
    )*};
}

office_formats! {
    Docx: "docx", "Word";
    Xlsx: "xlsx", "Excel";
    Pptx: "pptx", "PowerPoint";
    Odt: "odt", "OpenDocument text";
    Ods: "ods", "OpenDocument spreadsheet";
    Odp: "odp", "OpenDocument presentation";
    Epub: "epub", "EPUB";
}

fn convert(input: &Input, kind: Kind) -> Conversion {
    let converted = smartfetch_office::convert(input.body, kind, &input.budget);
    let Some(Converted { html, title, cut_at, gaps }) = converted.map_err(Unreadable::because)?
    else {
        return Ok(None);
    };
    let tree = parse(&html);
    drop(html);
    let page = Page::new(tree, input.url.clone());
    let (text, structure) = page.write(&Selection::whole(&page), written_format(input));
    let name = |path: &String| format!("{:?}", shorten(&single_line(path), MAX_PART_NAME_BYTES));
    let names = gaps.iter().map(name).collect::<Vec<_>>().join(", ");
    let remark = format!(
        "Content is missing, since these parts of the file are damaged or cannot be read: {names}."
    );
    Ok(Some(ConvertedDocument {
        cut_at: page.was_cut().then_some(NODE_LIMIT).or(cut_at).map(Into::into),
        has_gaps: !gaps.is_empty(),
        remark: (!gaps.is_empty()).then_some(remark),
        ..described(input, text, structure, title)
    }))
}
