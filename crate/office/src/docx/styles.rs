//! Word's styles, each resolved through the styles that it is based on.

use crate::flow::Purpose;
use crate::runs::{Style, is_fixed_font};
use rustc_hash::FxHashMap;
use smartfetch_xml::Element;

/// A chain of styles may loop, so it is followed only this far.
const MAX_CHAIN: usize = 16;

/// What a style, or a paragraph's own formatting, says about a paragraph.
#[derive(Default, Clone, Copy)]
pub struct Formatting {
    pub purpose: Option<Purpose>,
    pub run: Style,
    /// The id of its list, where 0 means none, and its level in that list.
    pub list: Option<u32>,
    pub level: Option<usize>,
}

impl Formatting {
    /// Reads the `pPr` and `rPr` children of a style or a paragraph.
    pub fn of(holder: Element) -> Self {
        let paragraph = holder.child("pPr");
        let value = |path: &[&str]| paragraph?.at(path)?.number::<u32>("val");
        Self {
            purpose: value(&["outlineLvl"]).map(|level| match level {
                0..9 => Purpose::Heading(level as u8 + 1),
                _ => Purpose::Body,
            }),
            run: holder.child("rPr").map(run_style).unwrap_or_default(),
            list: value(&["numPr", "numId"]),
            level: value(&["numPr", "ilvl"]).map(|level| level as usize),
        }
    }

    /// This formatting, with what it leaves open taken from `base`.
    pub fn over(self, base: Self) -> Self {
        // Code is no heading either, so "not in the outline" leaves a style for code as it is.
        let is_kept = self.purpose == Some(Purpose::Body)
            && matches!(base.purpose, Some(Purpose::Code | Purpose::Quote));
        Self {
            purpose: if is_kept { base.purpose } else { self.purpose.or(base.purpose) },
            run: self.run.over(base.run),
            list: self.list.or(base.list),
            level: self.level.or(base.level),
        }
    }
}

/// Reads an `rPr` element.
pub fn run_style(properties: Element) -> Style {
    let mut style = Style::default();
    for property in properties.children() {
        let is_on = || !property.attr_is("val", &["0", "false", "off"]);
        match property.name() {
            "b" => style.bold = Some(is_on()),
            "i" => style.italic = Some(is_on()),
            "strike" | "dstrike" => style.struck = Some(is_on() || style.struck == Some(true)),
            "rFonts" => {
                let font = property.attr("asciiTheme").or_else(|| property.attr("ascii"));
                style.code = font.map(|name| is_fixed_font(&name));
            }
            "vertAlign" => {
                style.raised = property.attr("val").map(|place| match &*place {
                    "superscript" => 1,
                    "subscript" => -1,
                    _ => 0,
                });
            }
            _ => {}
        }
    }
    style
}

/// The styles of a document, by their ids.
#[derive(Default)]
pub struct Styles {
    resolved: FxHashMap<String, Formatting>,
    /// Whether ordinary text is in a fixed font, which then does not mark code.
    pub is_typewritten: bool,
}

impl Styles {
    /// Reads the root of `styles.xml`.
    pub fn read(root: Element) -> Self {
        let mut own = FxHashMap::default();
        let mut usual = root.find("rPrDefault").map(Formatting::of).unwrap_or_default().run;
        for style in root.all("style") {
            let value = |name| style.child(name)?.attr("val");
            let mut formatting = Formatting::of(style);
            let named = value("name").and_then(|name| Purpose::of_style_name(&name));
            formatting.purpose = named.or(formatting.purpose);
            if named == Some(Purpose::Code) {
                formatting.run.code = Some(true);
            }
            if style.attr_is("type", &["paragraph"]) && style.attr_is("default", &["1", "true"]) {
                usual = formatting.run.over(usual);
            }
            own.insert(style.attr("styleId").unwrap_or_default(), (formatting, value("basedOn")));
        }
        let resolve = |id| {
            let chain = std::iter::successors(own.get(id), |(_, base)| own.get(base.as_ref()?));
            chain.take(MAX_CHAIN).fold(Formatting::default(), |above, (base, _)| above.over(*base))
        };
        let resolved = own.keys().map(|id| (id.to_string(), resolve(id))).collect();
        Self { resolved, is_typewritten: usual.code == Some(true) }
    }

    /// A style that the file does not define is one of Word's own, whose id tells its purpose.
    pub fn get(&self, id: &str) -> Formatting {
        let built_in =
            || Formatting { purpose: Purpose::of_style_name(id), ..Formatting::default() };
        self.resolved.get(id).copied().unwrap_or_else(built_in)
    }
}
