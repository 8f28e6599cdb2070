//! The element and attribute names that extraction looks at.

const fn ascii(name: &[u8]) -> &str {
    let Ok(name) = str::from_utf8(name) else { panic!("tag names are ASCII") };
    name
}

macro_rules! tags {
    ($($variant:ident $name:literal)*) => {
        /// The kind of a node.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Tag {
            $($variant,)*
            /// Any other element.
            Other,
            Text,
            /// The comments that React writes around a streamed part.
            SuspenseStart,
            SuspenseEnd,
        }

        impl Tag {
            pub fn from_name(name: &[u8]) -> Self {
                match name {
                    $($name => Self::$variant,)*
                    _ => Self::Other,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => const { ascii($name) },)*
                    _ => "",
                }
            }
        }
    };
}

tags! {
    A b"a" Address b"address" Annotation b"annotation" Article b"article" Aside b"aside"
    Audio b"audio" B b"b" Base b"base" Blockquote b"blockquote" Body b"body" Br b"br"
    Button b"button" Canvas b"canvas" Caption b"caption" Center b"center" Code b"code"
    Datalist b"datalist" Dd b"dd" Del b"del" Details b"details" Dialog b"dialog" Div b"div"
    Dl b"dl" Dt b"dt" Em b"em" Fieldset b"fieldset" Figcaption b"figcaption" Figure b"figure"
    Font b"font" Footer b"footer" Form b"form" H1 b"h1" H2 b"h2" H3 b"h3" H4 b"h4" H5 b"h5"
    H6 b"h6" Head b"head" Header b"header" Hgroup b"hgroup" Hr b"hr" Html b"html" I b"i"
    Iframe b"iframe" Img b"img" Input b"input" Kbd b"kbd" Label b"label" Legend b"legend"
    Li b"li" Link b"link" Listing b"listing" Main b"main" Math b"math" Menu b"menu" Meta b"meta"
    Nav b"nav" Noembed b"noembed" Noframes b"noframes" Noscript b"noscript" Ol b"ol" P b"p"
     Plaintext b"plaintext" Pre b"pre" Q b"q" Rp b"rp" Rt b"rt" S b"s" Samp b"samp"
    Script b"script" Section b"section" Select b"select" Small b"small" Span b"span"
    Strike b"strike" Strong b"strong" Style b"style" Sub b"sub" Summary b"summary" Sup b"sup"
    Svg b"svg" Table b"table" Tbody b"tbody" Td b"td" Template b"template" Textarea b"textarea"
    Tfoot b"tfoot" Th b"th" Thead b"thead" Time b"time" Title b"title" Tr b"tr" Tt b"tt"
    Ul b"ul" Var b"var" Video b"video" Xmp b"xmp"
    // Only the parser tells these apart.
    Area b"area" Col b"col" Colgroup b"colgroup" Embed b"embed" Frame b"frame" Marquee b"marquee"
    Object b"object" Option b"option" Param b"param" Source b"source" Track b"track" U b"u"
    Wbr b"wbr"
}

impl Tag {
    /// Whether a browser starts a new line for it by default.
    pub fn is_block(self) -> bool {
        const IS_BLOCK: [bool; 256] = {
            use Tag::*;
            let blocks = [
                Address, Article, Aside, Blockquote, Body, Caption, Center, Dd, Details, Dialog,
                Div, Dl, Dt, Fieldset, Figcaption, Figure, Footer, Form, H1, H2, H3, H4, H5, H6,
                Header, Hgroup, Hr, Html, Legend, Li, Listing, Main, Menu, Nav, Ol, P, Plaintext,
                Pre, Section, Summary, Table, Tbody, Td, Tfoot, Th, Thead, Tr, Ul, Xmp,
            ];
            let (mut table, mut index) = ([false; 256], 0);
            while index < blocks.len() {
                table[blocks[index] as usize] = true;
                index += 1;
            }
            table
        };
        IS_BLOCK[self as usize]
    }

    pub fn heading_level(self) -> Option<u8> {
        let level = (self as u8).wrapping_sub(Self::H1 as u8);
        (level < 6).then(|| level + 1)
    }

    pub fn is_preformatted(self) -> bool {
        matches!(self, Self::Pre | Self::Xmp | Self::Listing | Self::Plaintext)
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Ul | Self::Ol | Self::Menu)
    }

    pub fn is_cell(self) -> bool {
        matches!(self, Self::Td | Self::Th)
    }

    pub fn is_inline_code(self) -> bool {
        matches!(self, Self::Code | Self::Kbd | Self::Samp | Self::Tt)
    }
}

macro_rules! attributes {
    ($($variant:ident $($name:pat_param)|+,)*) => {
        /// An attribute that the tree keeps, under any of the names that serve its purpose.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Attr {
            $($variant,)*
            /// Not an attribute: the name of a [`Tag::Other`].
            ElementName,
            /// Not an attribute: the text that is drawn in an `<svg>`.
            DrawnText,
        }

        impl Attr {
            /// One of sixteen bits, which it shares with a few other attributes.
            pub const fn filter_bit(self) -> u16 {
                1 << (self as u32 % u16::BITS)
            }

            /// Returns `None` for an attribute that the tree does not keep.
            pub fn from_name(name: &[u8]) -> Option<Self> {
                match name {
                    $($($name)|+ => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

// The tokenizer finds duplicates with a set that has one bit for each attribute.
const _: () = assert!(Attr::ElementName as u32 <= u128::BITS);

attributes! {
    Action b"action",
    Alt b"alt",
    AriaExpanded b"aria-expanded",
    AriaHidden b"aria-hidden",
    AriaLabel b"aria-label",
    As b"data-as",
    Atop b"atop",
    Autocomplete b"autocomplete",
    CfEmail b"data-cfemail",
    Charset b"charset",
    Checked b"checked",
    Class b"class",
    Close b"close",
    Colspan b"colspan" | b"aria-colspan",
    Content b"content",
    Controls b"aria-controls" | b"data-bs-target" | b"data-target" | b"popovertarget",
    DataLanguage b"data-lang" | b"data-language" | b"data-code-language" | b"language",
    DataValue b"data-value" | b"data-source" | b"videoid",
    DescribedBy b"aria-describedby" | b"aria-details",
    DiffMarker b"data-code-marker" | b"data-type-marker" | b"data-marker" | b"data-diff"
        | b"data-diff-type" | b"data-diff-line" | b"data-line-type" | b"data-diff-marker",
    Display b"display",
    Encoding b"encoding",
    Glyph b"data-c",
    HasPopup b"aria-haspopup",
    Height b"height",
    Hidden b"hidden",
    Href b"href" | b"xlink:href",
    Id b"id",
    Itemprop b"itemprop",
    LabelledBy b"aria-labelledby",
    Lang b"lang",
    LazySrc b"data-src" | b"data-lazy-src" | b"data-original" | b"data-actualsrc",
    LazySrcset b"data-srcset" | b"data-lazy-srcset" | b"data-original-set",
    LineThickness b"linethickness",
    MathMl b"data-mathml",
    MathNode b"data-mml-node",
    MathVariant b"mathvariant",
    Name b"name" | b"property" | b"http-equiv",
    Notation b"notation",
    Open b"open",
    OtherSrc [b'd', b'a', b't', b'a', b'-', .., b's', b'r', b'c'] | b"data-lazy" | b"data-echo"
        | b"data-url" | b"data-image" | b"data-img" | b"data-lazyload" | b"data-orig-file",
    Placeholder b"placeholder",
    Rel b"rel",
    Reversed b"reversed",
    AriaRole b"role",
    Rowspan b"rowspan" | b"aria-rowspan",
    Selected b"selected" | b"aria-selected",
    Separators b"separators",
    ShadowRootMode b"shadowrootmode" | b"shadowroot",
    Shape b"d" | b"data-icon",
    Slot b"slot",
    Src b"src" | b"data",
    Srcdoc b"srcdoc",
    Srcset b"srcset",
    Start b"start",
    Style b"style",
    Tab b"data-tab" | b"data-tab-panel" | b"data-tab-content" | b"data-tab-id" | b"data-panel",
    TabTitle b"data-title" | b"data-label" | b"data-tab-title",
    TestId b"data-testid" | b"data-test" | b"data-component" | b"data-widget_type",
    Tex b"alttext" | b"data-latex" | b"data-tex" | b"data-math" | b"data-formula" | b"data-katex"
        | b"data-equation" | b"data-equation-content" | b"data-expr" | b"data-expression"
        | b"data-original-tex" | b"data-tex-source" | b"data-latex-source" | b"data-math-source",
    Title b"title",
    Tooltip b"data-content" | b"data-bs-content" | b"data-tippy-content" | b"data-tooltip"
        | b"data-footnote" | b"data-footnote-content" | b"data-bigfoot-footnote" | b"data-note",
    Transform b"transform",
    Type b"type",
    Value b"value",
    Width b"width",
}
