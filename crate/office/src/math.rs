//! Turns Office's equations (OMML, ECMA-376 part 1, section 22.1) into MathML, of which the HTML
//! crate makes TeX.

use crate::runs::escaped;
use smartfetch_xml::Element;

/// The MathML of an `oMath` element, or of each line of an `oMathPara`.
pub fn equation(element: Element) -> String {
    match element.name() {
        "oMathPara" => {
            let line = |line| format!("<math display=\"block\">{}</math>", row(line));
            element.all("oMath").map(line).collect()
        }
        _ => format!("<math>{}</math>", row(element)),
    }
}

fn row(parent: Element) -> String {
    wrapped("mrow", &parent.children().map(object).collect::<Vec<_>>())
}

fn wrapped(tag: &str, parts: &[String]) -> String {
    format!("<{tag}>{}</{tag}>", parts.concat())
}

fn token(tag: &str, text: &str) -> String {
    wrapped(tag, &[escaped(text)])
}

fn object(element: Element) -> String {
    let part = |name| element.child(name).map_or("<mrow></mrow>".into(), row);
    let properties = element.children().find(|child| child.name().ends_with("Pr"));
    let property = |name| properties?.child(name);
    let value = |name, usual: &'static str| match property(name) {
        Some(property) => property.attr("val").unwrap_or_default(),
        None => usual.into(),
    };
    let is_on =
        |name| property(name).is_some_and(|switch| !switch.attr_is("val", &["0", "off", "false"]));
    let table = |rows: Vec<Vec<Element>>| {
        let cell = |&cell: &Element| wrapped("mtd", &[row(cell)]);
        let line =
            |cells: &Vec<Element>| wrapped("mtr", &cells.iter().map(cell).collect::<Vec<_>>());
        wrapped("mtable", &rows.iter().map(line).collect::<Vec<_>>())
    };
    match element.name() {
        "r" => run(element, is_on("nor"), &value("sty", ""), &value("scr", "")),
        "f" => match &*value("type", "bar") {
            "noBar" => format!("<mfrac linethickness=\"0\">{}{}</mfrac>", part("num"), part("den")),
            _ => wrapped("mfrac", &[part("num"), part("den")]),
        },
        "sSub" => wrapped("msub", &[part("e"), part("sub")]),
        "sSup" => wrapped("msup", &[part("e"), part("sup")]),
        "sSubSup" => wrapped("msubsup", &[part("e"), part("sub"), part("sup")]),
        "sPre" => wrapped("msubsup", &[part(""), part("sub"), part("sup")]) + &part("e"),
        "rad" if element.child("deg").is_none_or(|degree| degree.text().trim().is_empty()) => {
            wrapped("msqrt", &[part("e")])
        }
        "rad" => wrapped("mroot", &[part("e"), part("deg")]),
        "nary" => {
            let sign = token("mo", &value("chr", "∫"));
            wrapped("msubsup", &[sign, part("sub"), part("sup")]) + &part("e")
        }
        "d" => {
            let inside: Vec<String> = element.all("e").map(row).collect();
            let inside = inside.join(&token("mo", &value("sepChr", "|")));
            let (open, close) = (value("begChr", "("), value("endChr", ")"));
            wrapped("mrow", &[token("mo", &open), inside, token("mo", &close)])
        }
        "func" => part("fName") + &part("e"),
        "limLow" => wrapped("munder", &[part("e"), part("lim")]),
        "limUpp" => wrapped("mover", &[part("e"), part("lim")]),
        "acc" => wrapped("mover", &[part("e"), token("mo", &value("chr", "\u{302}"))]),
        "bar" | "groupChr" => {
            let is_above = value("pos", "bot") == "top";
            let usual = if element.name() == "bar" { "‾" } else { "⏟" };
            let tag = if is_above { "mover" } else { "munder" };
            wrapped(tag, &[part("e"), token("mo", &value("chr", usual))])
        }
        "borderBox" => format!("<menclose notation=\"box\">{}</menclose>", part("e")),
        "m" => table(element.all("mr").map(|line| line.all("e").collect()).collect()),
        "eqArr" if element.all("e").count() == 1 => part("e"),
        "eqArr" => table(element.all("e").map(|line| vec![line]).collect()),
        "del" | "moveFrom" => String::new(),
        name if name.ends_with("Pr") => String::new(),
        _ => row(element),
    }
}

/// OMML does not say which characters of a run are names, numbers and operators, and MathML does.
fn run(run: Element, is_prose: bool, style: &str, script: &str) -> String {
    let text: String = run.all("t").map(Element::text).collect();
    // Authors seldom mark words as such, and in a formula the spaces between them would be lost.
    let words =
        text.split(' ').filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
    if is_prose || words.count() > 1 {
        return token("mtext", &text);
    }
    let variant = match (script, style) {
        ("" | "roman", "b" | "bi") => "bold",
        ("roman", _) => "",
        _ => script,
    };
    let variant = if variant.is_empty() {
        "".into()
    } else {
        format!(" mathvariant=\"{}\"", escaped(variant))
    };
    let (mut mathml, mut rest) = (String::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let length_of =
            |goes_on: fn(char) -> bool| rest.find(|c| !goes_on(c)).unwrap_or(rest.len());
        let (tag, length) = match first {
            '0'..='9' => ("mn", length_of(|c| c.is_ascii_digit() || c == '.')),
            // Upright letters are one name, such as `sin`.
            'a'..='z' | 'A'..='Z' if style == "p" => ("mi", length_of(|c| c.is_ascii_alphabetic())),
            _ if first.is_alphabetic() => ("mi", first.len_utf8()),
            _ => ("mo", first.len_utf8()),
        };
        mathml += &format!("<{tag}{variant}>{}</{tag}>", escaped(&rest[..length]));
        rest = &rest[length..];
    }
    mathml
}
