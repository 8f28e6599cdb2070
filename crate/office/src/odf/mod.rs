//! OpenDocument texts, spreadsheets and presentations.
//! <https://docs.oasis-open.org/office/OpenDocument/v1.3/os/part3-schema/>

mod kinds;
mod styles;
mod text;

use crate::flow::{Flow, Margins};
use crate::package::{Failure, Package};
use smartfetch_xml::Xml;
use styles::Styles;
use text::Reader;

/// Converts the document whose content is at `main`.
pub fn convert(package: &Package, main: &str) -> Result<String, Failure> {
    let manifest = package.optional("META-INF/manifest.xml");
    if manifest
        .is_some_and(|xml| xml.root().is_some_and(|root| root.find("encryption-data").is_some()))
    {
        return Err(smartfetch_archive::Failure::Encrypted.into());
    }
    let (shared, content) = (package.optional("styles.xml"), package.read(main)?);
    let mut styles = Styles::default();
    shared.iter().chain([&content]).filter_map(Xml::root).for_each(|root| styles.add(root));
    let body = content.root().and_then(|root| root.child("body")?.children().next());
    let (body, mut reader) = (body.ok_or(Failure::Invalid)?, Reader::new(package, styles));
    Ok(match body.name() {
        "spreadsheet" => kinds::spreadsheet(body, &mut reader),
        "presentation" => kinds::presentation(body, &mut reader),
        _ => {
            let mut flow = Flow::default();
            reader.blocks(body, &mut flow);
            flow.block(&reader.notes.take());
            let pages = shared.as_ref().and_then(|xml| xml.root()?.child("master-styles"));
            let mut margins = Margins::default();
            for margin in pages
                .into_iter()
                .flat_map(|holder| holder.children())
                .flat_map(|holder| holder.children())
            {
                if margins.admits(margin.text().into(), &mut flow) {
                    reader.blocks(margin, &mut flow);
                }
            }
            flow.into_html()
        }
    })
}
