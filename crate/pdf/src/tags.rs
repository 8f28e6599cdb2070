//! Reads the structure tree of a tagged file. ISO 32000-1, section 14.8.4.

use crate::extraction::Element;

/// What an element is part of. Elements count from 1, and 0 is none.
#[derive(Clone, Copy, Default)]
pub struct Tag {
    /// The paragraph, heading, item or cell that it is in.
    pub block: u32,
    pub heading_level: Option<u8>,
    pub is_code: bool,
    /// The innermost table that it is in, with the row and the cell.
    pub table: u32,
    pub row: u32,
    pub cell: u32,
    section_depth: u8,
    is_in_text: bool,
}

/// The tag of each element.
pub struct Tags {
    tags: Vec<Tag>,
}

impl Tags {
    pub fn new(elements: &[Element]) -> Self {
        let mut tags = vec![Tag::default()];
        for Element(role, parent) in elements {
            let (own, mut tag) =
                (tags.len() as u32, tags.get(*parent as usize).copied().unwrap_or_default());
            match role.as_bytes() {
                b"Sect" => tag.section_depth = tag.section_depth.saturating_add(1),
                b"H" => tag.heading_level = Some(tag.section_depth.clamp(1, 6)),
                [b'H', digit @ b'1'..=b'9'] => tag.heading_level = Some((digit - b'0').min(6)),
                b"Title" => tag.heading_level = Some(1),
                b"Code" => tag.is_code = true,
                b"Table" => (tag.table, tag.row, tag.cell) = (own, 0, 0),
                b"TR" => tag.row = own,
                b"TD" | b"TH" if tag.row != 0 => tag.cell = own,
                _ => {}
            }
            let is_text =
                matches!(role.as_str(), "P" | "LI" | "TOCI") || tag.heading_level.is_some();
            if matches!(role.as_str(), "L" | "TOC" | "Table" | "Note" | "FENote") {
                tag.is_in_text = false;
            }
            let is_inline = matches!(
                role.as_str(),
                "Span" | "Link" | "Em" | "Strong" | "Reference" | "NonStruct"
            );
            if !tag.is_in_text && (!is_inline || tag.block == 0) {
                tag.block = own;
            }
            tag.is_in_text |= is_text;
            tags.push(tag);
        }
        Self { tags }
    }

    pub fn of(&self, element: u32) -> Tag {
        self.tags.get(element as usize).copied().unwrap_or_default()
    }
}
