//! The text in the charts and diagrams that Word, Excel and PowerPoint share (DrawingML).

use crate::package::{Package, Relationships};
use crate::runs::{Runs, escaped};
use smartfetch_xml::Element;
use std::collections::BTreeMap;

/// Markup that older programs do not know comes with a fallback, and only one of them is read.
pub fn alternative(alternatives: Element) -> Option<Element> {
    let has_content = |choice: &Element| choice.descendants().any(|element| element.name() == "t");
    let choice = alternatives.child("Choice");
    choice.filter(has_content).or(alternatives.child("Fallback")).or(choice)
}

/// Adds a picture, with its address if it is on the web. `image` is the element that refers to it.
pub fn picture(whole: Element, image: Element, related: &Relationships, runs: &mut Runs) {
    let url = ["link", "embed", "id"].iter().find_map(|name| related.url(image, name));
    match (url.filter(|url| url.starts_with("http")), description(whole)) {
        (Some(url), alt) => {
            let alt = if alt.is_empty() { "image".into() } else { escaped(&alt) };
            runs.object(&format!("<img src=\"{}\" alt=\"{alt}\">", escaped(url)));
        }
        (None, alt) => runs.image(&alt),
    }
}

/// What the author gave as the description of a picture.
fn description<'a>(picture: Element<'a>) -> String {
    let described = |element: Element<'a>| match element.name() {
        "docPr" | "cNvPr" => element.attr("descr").or(element.attr("title")),
        "shape" => element.attr("alt"),
        _ => None,
    };
    picture.descendants().find_map(described).unwrap_or_default().into()
}

/// The HTML of the chart or the SmartArt diagram that an element refers to, if it is such a one.
pub fn graphic(package: &Package, related: &Relationships, element: Element) -> Option<String> {
    match element.name() {
        "chart" => Some(chart(package, package.part(related.part(element, "id")?)?.root()?)),
        "relIds" => {
            let diagram = package.part(related.part(element, "dm")?)?;
            let texts =
                diagram.root()?.find_all("pt").map(paragraphs).filter(|text| !text.is_empty());
            let items: String = texts.map(|text| format!("<li>{}</li>", escaped(&text))).collect();
            Some(format!("<ul>{items}</ul>"))
        }
        _ => None,
    }
}

/// The paragraphs inside an element, on one line.
pub fn paragraphs(holder: Element) -> String {
    let line = |paragraph: Element| paragraph.find_all("t").map(Element::text).collect::<String>();
    holder.find_all("p").map(line).collect::<Vec<_>>().join(" ").trim().to_owned()
}

/// A chart's titles, and a table of the values that it last drew, with a column for each series.
fn chart(package: &Package, chart: Element) -> String {
    let title_of = |title: Element| match title.find("v") {
        Some(cached) => cached.text().into(),
        None => paragraphs(title),
    };
    let titles: Vec<String> =
        chart.find_all("title").map(title_of).filter(|title| !title.is_empty()).collect();
    let colon = if titles.is_empty() { "" } else { ": " };
    let mut html = format!("<p>Chart{colon}{}</p>", escaped(&titles.join("; ")));
    // Series share a table for as long as they have the same categories.
    let mut tables: Vec<(Points, Vec<(String, Points)>)> = Vec::new();
    for series in chart.find_all("ser") {
        let categories = points(series.child("cat").or(series.child("xVal")));
        let name = series.child("tx").and_then(|name| name.find("v")).map(Element::text);
        let values = points(series.child("val").or(series.child("yVal")));
        let column = (name.unwrap_or_default().into(), values);
        match tables.last_mut() {
            Some((shared, columns)) if *shared == categories => columns.push(column),
            _ => tables.push((categories, vec![column])),
        }
    }
    for (mut categories, columns) in tables {
        for &index in columns.iter().flat_map(|(_, values)| values.keys()) {
            categories.entry(index).or_default();
        }
        if categories.is_empty()
            || !package.may_copy(categories.len().saturating_mul(4 * columns.len()))
        {
            continue;
        }
        html += "<table><tr><th>";
        columns.iter().for_each(|(name, _)| html.extend(["<th>", &escaped(name)]));
        for (index, category) in &categories {
            html.extend(["<tr><td>", &escaped(category)]);
            for (_, values) in &columns {
                html.extend(["<td>", &escaped(values.get(index).map_or("", String::as_str))]);
            }
        }
        html += "</table>";
    }
    html
}

/// Values by their places in a series.
type Points = BTreeMap<u32, String>;

fn points(data: Option<Element>) -> Points {
    let mut points = Points::new();
    let code = data.and_then(|data| data.find("formatCode")).map(Element::text);
    let display = code.map(|code| crate::sheet::NumberDisplay::of_code(&code, false));
    for point in data.into_iter().flat_map(|data| data.find_all("pt")) {
        let text = point.text();
        let shown = display.as_ref().map_or(text.trim().into(), |display| display.show(&text));
        // Categories on several levels each add a part to the label.
        let label = points.entry(point.number("idx").unwrap_or(0)).or_default();
        label.extend([if label.is_empty() { "" } else { ", " }, &shown]);
    }
    points
}
