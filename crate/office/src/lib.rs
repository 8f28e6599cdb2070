//! Turns Office, OpenDocument and EPUB files into plain HTML, which the HTML crate then writes.
//!
//! It keeps what a reader needs: text, structure, links and values as they are displayed. Layout,
//! colours and the pixels of images are out of scope.

#![warn(missing_docs)]

mod docx;
mod drawing;
mod epub;
mod flow;
mod math;
mod notes;
mod numerals;
mod odf;
mod package;
mod pptx;
mod runs;
mod sheet;
mod slide;
mod table;
mod xlsx;

pub use package::Failure;

use package::Package;
use smartfetch_archive::Budget;

/// The kinds of document that are packed as zip archives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A Word document.
    Docx,
    /// An Excel workbook.
    Xlsx,
    /// A PowerPoint presentation.
    Pptx,
    /// An OpenDocument text.
    Odt,
    /// An OpenDocument spreadsheet.
    Ods,
    /// An OpenDocument presentation.
    Odp,
    /// An e-book.
    Epub,
}

/// A document as HTML.
pub struct Converted {
    /// Its content.
    pub html: String,
    /// The title in its metadata.
    pub title: Option<String>,
    /// The name of the limit that cut it.
    pub cut_at: Option<&'static str>,
    /// The names of the parts that could not be read, or not to their end.
    pub gaps: Vec<String>,
}

/// Converts a zip archive, or returns `Ok(None)` if it is not a document of this kind.
pub fn convert(bytes: &[u8], kind: Kind, budget: &Budget) -> Result<Option<Converted>, Failure> {
    let Some(package) = Package::open(bytes, budget) else { return Ok(None) };
    let Some((_, main)) = identify(&package).filter(|(found, _)| *found == kind) else {
        return Ok(None);
    };
    let (html, metadata) = match kind {
        Kind::Docx => (docx::convert(&package, &main)?, "docProps/core.xml"),
        Kind::Xlsx => (xlsx::convert(&package, &main)?, "docProps/core.xml"),
        Kind::Pptx => (pptx::convert(&package, &main)?, "docProps/core.xml"),
        Kind::Odt | Kind::Ods | Kind::Odp => (odf::convert(&package, &main)?, "meta.xml"),
        Kind::Epub => (epub::convert(&package, &main)?, main.as_str()),
    };
    let metadata = package.read(metadata).ok();
    let title = metadata.and_then(|xml| Some(xml.root()?.find("title")?.text().trim().to_owned()));
    let (cut_at, gaps) = package.losses();
    Ok(Some(Converted { html, title: title.filter(|title| !title.is_empty()), cut_at, gaps }))
}

/// The kind of a package and the path of its main part, from what the package says of itself.
fn identify(package: &Package) -> Option<(Kind, String)> {
    if let Ok(media_type) = package.text("mimetype") {
        let subtype = media_type.trim().trim_end_matches("-template").trim_end_matches("-master");
        let kind = match subtype.strip_prefix("application/")? {
            "vnd.oasis.opendocument.text" => Kind::Odt,
            "vnd.oasis.opendocument.spreadsheet" => Kind::Ods,
            "vnd.oasis.opendocument.presentation" => Kind::Odp,
            "epub+zip" => return Some((Kind::Epub, epub::main_part(package)?)),
            _ => return None,
        };
        return Some((kind, "content.xml".into()));
    }
    if let Some(main) = epub::main_part(package) {
        return Some((Kind::Epub, main));
    }
    let usual = [
        (Kind::Docx, "word/", "document.xml"),
        (Kind::Xlsx, "xl/", "workbook.xml"),
        (Kind::Pptx, "ppt/", "presentation.xml"),
    ];
    let stated = package.relationships("").first("officeDocument").map(str::to_owned);
    usual.into_iter().find_map(|(kind, folder, name)| match &stated {
        Some(main) => {
            (main.starts_with(folder) || main.ends_with(name)).then(|| (kind, main.clone()))
        }
        None => Some((kind, [folder, name].concat())).filter(|(_, main)| package.has(main)),
    })
}
