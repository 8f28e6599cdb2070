//! The categories that the standard's tree construction sorts elements into.

use crate::dom::names::Tag::{self, *};
use bitflags::bitflags;

bitflags! {
    /// The rules of tree construction that apply to an element.
    #[derive(Clone, Copy)]
    pub struct Category: u16 {
        /// The end tag of an inline element does not reach past it.
        const SPECIAL = 1 << 0;
        /// No end tag but a table's reaches past it.
        const SCOPE = 1 << 1;
        const TABLE_SCOPE = 1 << 2;
        const LIST = 1 << 3;
        const BUTTON = 1 << 4;
        /// A new `<li>` does not close one that is outside it.
        const ITEM_SCOPE = 1 << 5;
        const TABLE_PART = 1 << 6;
        /// Its children are SVG or MathML.
        const FOREIGN = 1 << 7;
        const VOID = 1 << 8;
        const RAW_TEXT = 1 << 9;
        const CLOSES_PARAGRAPH = 1 << 10;
        const FORMATTING = 1 << 11;
    }
}

pub fn category(tag: Tag) -> Category {
    let special = Category::SPECIAL | Category::ITEM_SCOPE;
    let block = special | Category::CLOSES_PARAGRAPH;
    match tag {
        Address | Div | P => block - Category::ITEM_SCOPE,
        Html | Body | Template => special | Category::SCOPE | Category::TABLE_SCOPE,
        Table => block | Category::SCOPE | Category::TABLE_SCOPE | Category::TABLE_PART,
        Td | Th | Caption => special | Category::SCOPE | Category::TABLE_PART,
        Tbody | Thead | Tfoot | Tr => special | Category::TABLE_PART,
        Object | Marquee => special | Category::SCOPE,
        Ul | Ol => block | Category::LIST,
        Button => special | Category::BUTTON,
        Noscript | Noframes | Select => special,
        Svg | Math => Category::FOREIGN,
        Hr => block | Category::VOID,
        Area | Base | Br | Embed | Frame | Img | Input | Link | Meta | Param | Source | Track
        | Wbr => Category::VOID,
        Xmp | Plaintext => block | Category::RAW_TEXT,
        Script | Style | Iframe | Noembed | Title | Textarea => Category::RAW_TEXT,
        A | B | Code | Em | Font | I | S | Small | Strike | Strong | Tt | U => Category::FORMATTING,
        Legend => Category::empty(),
        _ if tag.is_block() => block,
        _ => Category::empty(),
    }
}

/// Whether this start tag closes an `<svg>` or `<math>` that the author left open.
pub fn leaves_foreign_content(tag: Tag) -> bool {
    tag.heading_level().is_some()
        || matches!(
            tag,
            B | Blockquote
                | Body
                | Br
                | Center
                | Code
                | Dd
                | Div
                | Dl
                | Dt
                | Em
                | Hr
                | I
                | Img
                | Li
                | Meta
                | Ol
                | P
                | Pre
                | Small
                | Span
                | Strong
                | Sub
                | Sup
                | Table
                | Ul
        )
}

/// Whether the element of SVG or MathML with this name holds HTML.
pub fn is_integration_point(name: &str) -> bool {
    ["foreignobject", "desc", "title", "mi", "mo", "mn", "ms", "mtext", "annotation-xml"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name))
}
