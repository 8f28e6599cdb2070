//! What the formats of feeds have in common, written as HTML.

use smartfetch_document::text::{collapse_whitespace, push_html_escaped};
use url::Url;

/// A summary that starts with this many of the content's characters only repeats it.
const COMPARED_CHARACTERS: usize = 40;

/// An entry of a feed, or the feed's own description.
pub struct Entry {
    /// The level of its heading: 1 for the feed, and 2 for an entry.
    pub level: u8,
    /// What its relative links are resolved against.
    pub base: Url,
    /// These three are HTML.
    pub title: String,
    pub summary: String,
    pub content: String,
    /// The name and the HTML of each of its dates, links and so on.
    facts: Vec<(&'static str, String)>,
}

impl Entry {
    pub fn new(level: u8, base: Url) -> Self {
        let (title, summary, content, facts) = Default::default();
        Self { level, base, title, summary, content, facts }
    }

    /// Adds a fact, unless it is blank or has been given under any name.
    pub fn fact(&mut self, name: &'static str, text: &str) {
        self.add(name, escaped(text.trim()));
    }

    /// Adds a fact that is a link.
    pub fn link(&mut self, name: &'static str, reference: &str) {
        if let Some(url) =
            self.base.join(reference.trim()).ok().filter(|_| !reference.trim().is_empty())
        {
            self.add(
                name,
                format!("<a href=\"{0}\">{0}</a>", escaped(url.as_str()).replace('"', "%22")),
            );
        }
    }

    fn add(&mut self, name: &'static str, html: String) {
        const MAX_COMPARED: usize = 16;
        let is_known = self.facts.iter().take(MAX_COMPARED).any(|(_, known)| *known == html);
        if !html.is_empty() && !is_known {
            self.facts.push((name, html));
        }
    }

    /// Its heading, its facts and its text.
    pub fn html(&self) -> String {
        let mut facts: Vec<_> = self.facts.iter().collect();
        facts.sort_by_key(|(name, _)| !matches!(*name, "Date" | "Updated"));
        // An entry of a microblog has no title, and is known by its date.
        let untitled = facts.first().filter(|(name, _)| matches!(*name, "Date" | "Updated"));
        let title = match self.title.trim() {
            "" => untitled.map_or("Untitled", |(_, date)| date),
            title => title,
        };
        let mut html = format!("<h{0}>{title}</h{0}><ul>", self.level);
        for same in facts.chunk_by(|a, b| a.0 == b.0) {
            let values: Vec<&str> = same.iter().map(|(_, value)| value.as_str()).collect();
            html += &format!("<li>{}: {}</li>", same[0].0, values.join(", "));
        }
        html += "</ul>";
        let start: String = letters(&self.summary).take(COMPARED_CHARACTERS).collect();
        let is_repeated =
            !start.is_empty() && letters(&self.content).collect::<String>().contains(&start);
        if !is_repeated || letters(&self.summary).count() > letters(&self.content).count() {
            html.extend(["<div>", &demoted(&self.summary), "</div>"]);
        }
        html + &demoted(&self.content)
    }
}

/// Text as HTML.
pub fn escaped(text: &str) -> String {
    let mut html = String::new();
    push_html_escaped(&mut html, text);
    html
}

/// Keeps the paragraphs and the lines of HTML that was made of plain text.
pub fn with_lines(html: &str) -> String {
    html.trim().replace('\r', "").replace("\n\n", "<p>").replace('\n', "<br>")
}

/// Makes HTML of a title whose format is not stated. In real feeds `Vec<T>` is text, and `&#8217;`
/// is a character.
pub fn loose_title(text: &str) -> String {
    collapse_whitespace(text).replace('<', "&lt;")
}

/// The letters and digits outside the tags of some HTML.
fn letters(html: &str) -> impl Iterator<Item = char> {
    let texts = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    texts.flat_map(str::chars).filter(|c| c.is_alphanumeric())
}

/// Moves the headings of an entry's content below the entry's own.
fn demoted(html: &str) -> String {
    let levels = || {
        html.match_indices('<').filter_map(|(at, _)| {
            let name = at + 1 + usize::from(html[at + 1..].starts_with('/'));
            match html.as_bytes()[name..] {
                [b'h' | b'H', digit @ b'1'..=b'6', ..] => Some((name + 1, digit)),
                _ => None,
            }
        })
    };
    let shift = b'3'.saturating_sub(levels().map(|(_, digit)| digit).min().unwrap_or(b'3'));
    let mut bytes = html.as_bytes().to_vec();
    levels().for_each(|(at, digit)| bytes[at] = (digit + shift).min(b'6'));
    String::from_utf8(bytes).expect("digits were replaced by digits")
}
