//! PowerPoint presentations (PresentationML, ECMA-376 part 1, section 19).

use crate::flow::{Flow, Item, LIST_LEVELS, Purpose};
use crate::numerals::numeral;
use crate::package::{Failure, Package, Relationships};
use crate::runs::{Runs, Style, escaped, is_fixed_font};
use crate::slide::Slide;
use crate::table::{Cell, table};
use crate::{drawing, math, notes};
use rustc_hash::FxHashMap;
use smartfetch_xml::{Element, Xml};

const TRUE: &[&str] = &["1", "true"];

/// Converts the presentation whose main part is at `main`.
pub fn convert(package: &Package, main: &str) -> Result<String, Failure> {
    let presentation = package.read(main)?;
    let root = presentation.root().filter(|root| root.name() == "presentation");
    let listed = root.ok_or(Failure::Invalid)?.all("sldIdLst").flat_map(Element::children);
    let related = package.relationships(main);
    // Many slides have the same layout and master, so each of those is read once.
    let mut templates: FxHashMap<String, (Option<Xml>, Relationships)> = FxHashMap::default();
    let mut html = String::new();
    for (index, path) in listed.filter_map(|slide| related.part(slide, "id")).enumerate() {
        let related = &package.relationships(path);
        let mut load = |path: Option<&str>| {
            let read = || Some((package.optional(path?), package.relationships(path?)));
            let known =
                templates.entry(path?.to_owned()).or_insert_with(|| read().unwrap_or_default());
            known.1.first("slideMaster").map(str::to_owned)
        };
        let layout = related.first("slideLayout");
        let master = load(layout);
        load(master.as_deref());
        let roots =
            [layout, master.as_deref()].map(|path| templates.get(path?)?.0.as_ref()?.root());
        let mut slide = Slide::default();
        if let Some(root) = package.part(path).as_ref().and_then(Xml::root) {
            slide.is_hidden = root.attr_is("show", &["0", "false"]);
            Reader { package, related, templates: roots }.shapes(root, &mut slide);
        }
        read_notes(package, related, &mut slide);
        html += &slide.into_html(index + 1);
    }
    Ok(html)
}

/// Adds the speaker's notes and the reviewers' comments to a slide.
fn read_notes(package: &Package, related: &Relationships, slide: &mut Slide) {
    if let Some(path) = related.first("notesSlide")
        && let Some(root) = package.part(path).as_ref().and_then(Xml::root)
    {
        let (related, mut page) = (&package.relationships(path), Slide::default());
        Reader { package, related, templates: [None; 2] }.shapes(root, &mut page);
        slide.notes = page.body;
    }
    for comments in related.of_kind("comments").filter_map(|path| package.part(path)) {
        for comment in comments.root().into_iter().flat_map(Element::children) {
            let text = comment
                .child("text")
                .map_or(drawing::paragraphs(comment), |text| text.text().into());
            slide.body.block(&notes::comment("", &format!("<p>{}</p>", escaped(&text))));
        }
    }
}

/// Reads the shapes of one slide.
struct Reader<'a> {
    package: &'a Package<'a>,
    related: &'a Relationships,
    /// The slide's layout and its master, which say where a placeholder has bullets.
    templates: [Option<Element<'a>>; 2],
}

impl<'a> Reader<'a> {
    fn shapes(&self, holder: Element<'a>, slide: &mut Slide) {
        for shape in holder.children() {
            match shape.name() {
                "sp" | "cxnSp" => self.shape(shape, slide),
                "tbl" => slide.body.block(&self.table(shape)),
                "pic" => {
                    let mut runs = Runs::default();
                    drawing::picture(
                        shape,
                        shape.find("blip").unwrap_or(shape),
                        self.related,
                        &mut runs,
                    );
                    slide.body.paragraph(Purpose::Body, None, runs);
                }
                "AlternateContent" if let Some(chosen) = drawing::alternative(shape) => {
                    self.shapes(chosen, slide);
                }
                _ => match drawing::graphic(self.package, self.related, shape) {
                    Some(html) => slide.body.block(&html),
                    None => self.shapes(shape, slide),
                },
            }
        }
    }

    fn shape(&self, shape: Element<'a>, slide: &mut Slide) {
        let Some(body) = shape.child("txBody") else { return };
        let placeholder = placeholder(shape);
        match placeholder.and_then(|placeholder| placeholder.attr("type")).as_deref() {
            Some("sldNum" | "sldImg") => {}
            Some("title" | "ctrTitle") => {
                for runs in body.all("p").map(|paragraph| self.runs(paragraph)) {
                    slide.title.extend([&runs.into_html(), " "]);
                }
            }
            _ => {
                // The lists and the code of one shape do not run on into the next.
                let mut flow = Flow::default();
                self.text(body, &self.inherited_lists(placeholder), &mut flow);
                slide.body.block(&flow.into_html());
            }
        }
    }

    /// The list styles that a placeholder has from the templates, the nearest first.
    fn inherited_lists(&self, own: Option<Element>) -> Vec<Element<'a>> {
        let (Some(own), [layout, master]) = (own, self.templates) else { return Vec::new() };
        let is_same = |shape: &Element| {
            placeholder(*shape).is_some_and(|other| other.attr("idx") == own.attr("idx"))
        };
        let in_layout =
            layout.and_then(|layout| layout.find_all("sp").find(is_same)?.find("lstStyle"));
        let is_body = !own.attr_is("type", &["subTitle", "ftr", "hdr", "dt"]);
        let in_master =
            master.filter(|_| is_body).and_then(|master| master.at(&["txStyles", "bodyStyle"]));
        in_layout.into_iter().chain(in_master).collect()
    }

    fn text(&self, body: Element<'a>, inherited_lists: &[Element<'a>], flow: &mut Flow) {
        let mut counts = [0u32; LIST_LEVELS];
        for paragraph in body.all("p") {
            let (own, runs) = (paragraph.child("pPr"), self.runs(paragraph));
            let level = own.and_then(|own| own.number("lvl")).unwrap_or(0).min(LIST_LEVELS - 1);
            let name = format!("lvl{}pPr", level + 1);
            let lists = body.child("lstStyle").into_iter().chain(inherited_lists.iter().copied());
            let is_bullet = |setting: &Element| {
                matches!(setting.name(), "buNone" | "buChar" | "buBlip" | "buAutoNum")
            };
            let mut settings = own.into_iter().chain(lists.filter_map(|list| list.child(&name)));
            let bullet = settings.find_map(|settings| settings.children().find(is_bullet));
            let item = bullet.filter(|bullet| bullet.name() != "buNone").map(|bullet| Item {
                level,
                label: (bullet.name() == "buAutoNum").then(|| label(bullet, counts[level])),
            });
            if !runs.is_blank() {
                let is_counted = item.as_ref().is_some_and(|item| item.label.is_some());
                counts[level] = if is_counted { counts[level] + 1 } else { 0 };
                counts[level + 1..].fill(0);
            }
            flow.paragraph(Purpose::Body, item, runs);
        }
    }

    fn runs(&self, paragraph: Element) -> Runs {
        let (mut runs, mut open_link) = (Runs::default(), None);
        for run in paragraph.children() {
            let properties = run.child("rPr");
            let link = properties.and_then(|own| self.related.url(own.child("hlinkClick")?, "id"));
            if std::mem::replace(&mut open_link, link) != link {
                runs.link(link.filter(|url| self.package.may_copy(url.len())));
            }
            let style = properties.map(run_style).unwrap_or_default();
            match (run.name(), run.child("t")) {
                ("br", _) => runs.text("\n", style),
                (_, Some(text)) => runs.text(&text.text().replace("_x000B_", "\n"), style),
                _ if let Some(formula) = run.find("oMathPara").or(run.find("oMath")) => {
                    runs.object(&math::equation(formula));
                }
                _ => {}
            }
        }
        runs
    }

    fn table(&self, element: Element<'a>) -> String {
        let is_shown =
            |cell: &Element| !cell.attr_is("hMerge", TRUE) && !cell.attr_is("vMerge", TRUE);
        let read = |cell: Element<'a>| {
            let (mut flow, span) = (Flow::in_cell(), |name| cell.number(name).unwrap_or(1));
            cell.all("txBody").for_each(|body| self.text(body, &[], &mut flow));
            Cell::new(flow, span("gridSpan"), span("rowSpan"))
        };
        let cells = |row: Element<'a>| row.all("tc").filter(is_shown).map(read).collect();
        table(&element.all("tr").map(cells).collect::<Vec<_>>())
    }
}

fn placeholder(shape: Element) -> Option<Element> {
    shape.at(&["nvSpPr", "nvPr", "ph"])
}

fn run_style(properties: Element) -> Style {
    let font = properties.child("latin").and_then(|font| font.attr("typeface"));
    Style {
        bold: Some(properties.attr_is("b", TRUE)),
        italic: Some(properties.attr_is("i", TRUE)),
        struck: Some(properties.attr_is("strike", &["sngStrike", "dblStrike"])),
        code: font.map(|name| is_fixed_font(&name)),
        raised: properties.number::<i32>("baseline").map(|shift| shift.signum() as i8),
    }
}

/// The label of an item that follows `earlier` others, in a scheme such as `alphaLcParenR`.
fn label(bullet: Element, earlier: u32) -> String {
    let scheme = bullet.attr("type").unwrap_or_default();
    let systems = [("alphaLc", "a"), ("alphaUc", "A"), ("romanLc", "i"), ("romanUc", "I")];
    let first =
        systems.iter().find(|(name, _)| scheme.starts_with(name)).map_or("1", |system| system.1);
    let number = numeral(bullet.number("startAt").unwrap_or(1u32).saturating_add(earlier), first);
    match &*scheme {
        name if name.ends_with("ParenBoth") => format!("({number})"),
        name if name.ends_with("ParenR") => format!("{number})"),
        _ => format!("{number}."),
    }
}
