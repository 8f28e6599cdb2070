//! E-books. Their chapters are joined into one page, in reading order.
//! <https://www.w3.org/TR/epub-33/>

use crate::package::{Failure, Package, resolve};
use crate::runs::{Runs, escaped, push_escaped};
use rustc_hash::FxHashMap;
use smartfetch_xml::{Content, Element, Xml};

/// These have no end tag in HTML.
const VOID_ELEMENTS: [&str; 5] = ["br", "hr", "col", "wbr", "input"];

/// The path of the part that lists a book's chapters, if the package is a book.
pub fn main_part(package: &Package) -> Option<String> {
    let container = package.read("META-INF/container.xml").ok()?;
    let path = container.root()?.find("rootfile")?.attr("full-path")?;
    Some(resolve("", &path)).filter(|path| path.ends_with(".opf") || package.has("mimetype"))
}

/// Converts the book whose list of chapters is at `main`.
pub fn convert(package: &Package, main: &str) -> Result<String, Failure> {
    let xml = package.read(main)?;
    let root = xml.root().ok_or(Failure::Invalid)?;
    let path_of = |item: Element| Some(resolve(main, &item.attr("href")?));
    let items: FxHashMap<_, _> =
        root.find_all("item").filter_map(|item| Some((item.attr("id")?, item))).collect();
    let (mut paths, mut numbers) = (Vec::new(), FxHashMap::default());
    for path in
        root.find_all("itemref").filter_map(|entry| path_of(*items.get(&entry.attr("idref")?)?))
    {
        numbers.entry(path.clone()).or_insert_with(|| {
            paths.push(path);
            paths.len()
        });
    }
    if paths.is_empty() {
        return Err(Failure::Invalid);
    }
    // Books also list their fonts here, which are only obscured.
    let encryption = package.optional("META-INF/encryption.xml");
    let encrypted =
        encryption.iter().filter_map(Xml::root).flat_map(|root| root.find_all("CipherReference"));
    if encrypted
        .filter_map(|reference| reference.attr("URI"))
        .any(|path| numbers.contains_key(&resolve("", &path)))
    {
        return Err(Failure::Protected);
    }
    let is_contents = |item: &Element| {
        item.attr_is("media-type", &["application/x-dtbncx+xml"])
            || item
                .attr("properties")
                .is_some_and(|words| words.split(' ').any(|word| word == "nav"))
    };
    let contents = root.find_all("item").find(is_contents).and_then(path_of);
    let titles = contents.map(|path| chapter_titles(package, &path)).unwrap_or_default();

    let mut html = String::new();
    for name in ["title", "creator"] {
        let tag = if name == "title" { "h1" } else { "p" };
        let text = root.find(name).map(Element::text).unwrap_or_default();
        html += &format!("<{tag}>{}</{tag}>", escaped(&text));
    }
    for path in &paths {
        let xml = package.part(path);
        let Some(body) =
            xml.as_ref().and_then(Xml::root).map(|root| root.child("body").unwrap_or(root))
        else {
            continue;
        };
        let chapter = Chapter { path, numbers: &numbers };
        html += &format!("<section id=\"{}\">", chapter.anchor(path, "").unwrap_or_default());
        let has_heading = body
            .descendants()
            .any(|element| matches!(element.name().as_bytes(), [b'h', b'1'..=b'6']));
        if let Some(title) = titles.get(path).filter(|_| !has_heading) {
            html.extend(["<h2>", &escaped(title), "</h2>"]);
        }
        chapter.write_contents(body, &mut html);
        html += "</section>";
    }
    Ok(html)
}

/// What the table of contents first calls each chapter, by the chapter's path.
fn chapter_titles(package: &Package, path: &str) -> FxHashMap<String, String> {
    let (xml, mut titles) = (package.optional(path), FxHashMap::default());
    for entry in xml.iter().filter_map(Xml::root).flat_map(Element::descendants) {
        let (target, label) = match entry.name() {
            "a" => (entry.attr("href"), Some(entry)),
            "navPoint" => (
                entry.child("content").and_then(|content| content.attr("src")),
                entry.child("navLabel"),
            ),
            _ => continue,
        };
        if let (Some(target), Some(label)) = (target, label) {
            let file = resolve(path, target.split('#').next().unwrap_or(""));
            titles.entry(file).or_insert_with(|| label.text().into());
        }
    }
    titles
}

/// Writes one chapter's XHTML as HTML, in which an empty tag such as `<a/>` would stay open.
struct Chapter<'a> {
    path: &'a str,
    /// The number of each chapter, by its path.
    numbers: &'a FxHashMap<String, usize>,
}

impl Chapter<'_> {
    /// Chapters may use the same ids, so each id gets its chapter's number.
    fn anchor(&self, path: &str, id: &str) -> Option<String> {
        let number = self.numbers.get(path)?;
        Some(if id.is_empty() { format!("c{number}") } else { format!("c{number}-{id}") })
    }

    /// `None` for a link to a file in the book that is no chapter.
    fn link(&self, target: &str) -> Option<String> {
        let (file, id) = target.split_once('#').unwrap_or((target, ""));
        if file.contains(':') {
            return Some(target.into());
        }
        let path = if file.is_empty() { self.path.into() } else { resolve(self.path, file) };
        Some(format!("#{}", self.anchor(&path, id)?))
    }

    fn write_contents(&self, holder: Element, html: &mut String) {
        for content in holder.contents() {
            match content {
                Content::Text(text) => push_escaped(html, &text),
                Content::Element(element) => self.write_element(element, html),
            }
        }
    }

    fn write_element(&self, element: Element, html: &mut String) {
        let name = element.name();
        match name {
            "script" | "style" | "head" => return,
            "img" => {
                let mut runs = Runs::default();
                runs.image(&element.attr("alt").unwrap_or_default());
                return html.push_str(&runs.into_html());
            }
            _ => html.extend(["<", name]),
        }
        for (key, written) in element.attributes() {
            let value = match key {
                "id" | "name" => element.attr(key).and_then(|id| self.anchor(self.path, &id)),
                "href" => element.attr(key).and_then(|target| self.link(&target)),
                // The HTML crate knows notes by their roles.
                "epub:type" if written.contains("note") => {
                    html.extend([" role=\"doc-", &escaped(&written), "\""]);
                    continue;
                }
                _ => {
                    html.extend([" ", key, "=\"", &written.replace('"', "&quot;"), "\""]);
                    continue;
                }
            };
            html.extend(value.map(|value| format!(" {key}=\"{}\"", escaped(&value))));
        }
        *html += ">";
        self.write_contents(element, html);
        if !VOID_ELEMENTS.contains(&name) {
            html.extend(["</", name, ">"]);
        }
    }
}
