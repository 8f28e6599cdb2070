//! OpenDocument's styles, each resolved through its parents, and the labels of its lists.

use crate::flow::{LIST_LEVELS, Purpose};
use crate::numerals::numeral;
use crate::runs::{Style, is_fixed_font};
use rustc_hash::FxHashMap;
use smartfetch_xml::Element;
use std::borrow::Cow;

/// A chain of styles may loop, so it is followed only this far.
const MAX_CHAIN: usize = 16;
const MAX_LABEL_BYTES: usize = 100;

/// The name under which the numbering of headings is kept among the list styles.
pub const OUTLINE: &str = " outline";

/// The number of the last item on each level of a list.
pub type Counts = [Option<u32>; LIST_LEVELS];

/// What a style says.
#[derive(Default, Clone, Copy)]
pub struct Formatting {
    pub purpose: Option<Purpose>,
    pub run: Style,
    /// Whether it hides a sheet or a slide.
    pub is_hidden: bool,
}

/// The name of a style, or of a family of them.
type Name<'a> = Cow<'a, str>;

/// The styles of a document.
#[derive(Default)]
pub struct Styles<'a> {
    /// By family and name: what a style itself says, and the name of its parent.
    own: FxHashMap<(Name<'a>, Name<'a>), (Formatting, Option<Name<'a>>)>,
    lists: FxHashMap<Name<'a>, Element<'a>>,
}

impl<'a> Styles<'a> {
    /// Adds the styles in `styles.xml` or `content.xml`.
    pub fn add(&mut self, root: Element<'a>) {
        let groups = root.children().filter(|group| group.name().ends_with("styles"));
        for style in groups.flat_map(Element::children) {
            let name = style.attr("name").unwrap_or_default();
            match style.name() {
                "list-style" => drop(self.lists.insert(name, style)),
                "outline-style" => drop(self.lists.insert(OUTLINE.into(), style)),
                "style" | "default-style" => {
                    let own = (formatting(style, &name), style.attr("parent-style-name"));
                    self.own.insert((style.attr("family").unwrap_or_default(), name), own);
                }
                _ => {}
            }
        }
    }

    /// The formatting that an element has from its style, which is of this family.
    pub fn of(&self, element: Element<'a>, family: &'static str) -> Formatting {
        self.resolved(family, element.attr("style-name").unwrap_or_default())
    }

    /// Whether ordinary text is in a fixed font, which then does not mark code.
    pub fn is_typewritten(&self) -> bool {
        let code = |name: &'static str| self.resolved("paragraph", name.into()).run.code;
        code("Standard").or(code("")) == Some(true)
    }

    fn resolved(&self, family: &'static str, name: Cow<'a, str>) -> Formatting {
        let get = |name| self.own.get(&(family.into(), name));
        let chain = std::iter::successors(get(name), |(_, parent)| get(parent.clone()?));
        chain.take(MAX_CHAIN).fold(Formatting::default(), |above, (base, _)| Formatting {
            purpose: above.purpose.or(base.purpose),
            run: above.run.over(base.run),
            is_hidden: above.is_hidden || base.is_hidden,
        })
    }

    /// Whether the items on a level of a list have neither a bullet nor a number. Presentations
    /// put ordinary paragraphs in such lists.
    pub fn is_unmarked(&self, list_style: &str, level: usize) -> bool {
        let settings = self.lists.get(list_style).and_then(|list| level_settings(*list, level));
        settings.is_some_and(|settings| {
            settings.name() == "list-level-style-number"
                && settings.attr("num-format").is_none_or(|format| format.is_empty())
        })
    }

    /// Counts an item on a level of a list, and returns its label unless it has a bullet or none.
    pub fn next_label(
        &self,
        list_style: &str,
        level: usize,
        counts: &mut Counts,
        restart: Option<u32>,
    ) -> Option<String> {
        let list = self.lists.get(list_style)?;
        let at = |level| level_settings(*list, level);
        let start =
            |level| at(level).and_then(|settings| settings.number("start-value")).unwrap_or(1);
        let following = counts[level].map(|count| count.saturating_add(1));
        counts[level] = restart.or(following).or(Some(start(level)));
        counts[level + 1..].fill(None);
        let settings = at(level)?;
        let format = |level| at(level)?.attr("num-format").filter(|format| !format.is_empty());
        format(level)?;
        let shown = settings.number("display-levels").unwrap_or(1usize).clamp(1, level + 1);
        let numerals = (level + 1 - shown..=level).filter_map(|level| {
            Some(numeral(*counts[level].get_or_insert(start(level)), &format(level)?))
        });
        let affix = |name| {
            settings.attr(name).filter(|affix| affix.len() < MAX_LABEL_BYTES).unwrap_or_default()
        };
        let number = numerals.collect::<Vec<_>>().join(".");
        Some(format!("{}{number}{}", affix("num-prefix"), affix("num-suffix")).trim().into())
    }
}

fn level_settings(list_style: Element, level: usize) -> Option<Element> {
    let mut levels = list_style.children().take(2 * LIST_LEVELS);
    levels.find(|settings| settings.number("level") == Some(level + 1))
}

fn formatting(style: Element, name: &str) -> Formatting {
    let level = style.number("default-outline-level").filter(|&level| level > 0);
    let purpose = Purpose::of_style_name(name).or(level.map(Purpose::Heading));
    let mut run = style.child("text-properties").map(run_style).unwrap_or_default();
    if purpose == Some(Purpose::Code) {
        run.code = Some(true);
    }
    let hides = |properties: Element| {
        properties.attr_is("display", &["false"]) || properties.attr_is("visibility", &["hidden"])
    };
    Formatting { purpose, run, is_hidden: style.children().any(hides) }
}

fn run_style(properties: Element) -> Style {
    let value = |name| properties.attr(name);
    let is_bold = |weight: Cow<str>| {
        weight == "bold" || weight.parse::<u32>().is_ok_and(|number| number >= 600)
    };
    // A position is `super`, `sub` or a percentage, and then the size of the font.
    let raised = |position: Cow<str>| match position.split([' ', '%']).next().unwrap_or("") {
        "super" => 1,
        "sub" => -1,
        percent => percent.parse::<i32>().unwrap_or(0).signum() as i8,
    };
    Style {
        bold: value("font-weight").map(is_bold),
        italic: value("font-style").map(|style| style != "normal"),
        struck: value("text-line-through-style").map(|style| style != "none"),
        code: value("font-name").or(value("font-family")).map(|name| is_fixed_font(&name)),
        raised: value("text-position").map(raised),
    }
}
