//! Finds the tags that describe a page: `<html>`, `<link>`, `<meta>` and `<script>`. The tree that
//! extraction builds cannot serve, since it keeps no script and few attributes.

use std::borrow::Cow;

const NAMES: [&str; 4] = ["html", "link", "meta", "script"];
const MAX_TAGS: usize = 500;
const MAX_TAG_BYTES: usize = 2000;

/// A start tag.
pub struct Tag<'a> {
    /// In lower case.
    pub name: &'static str,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

impl Tag<'_> {
    /// Returns an attribute's value, which is empty if the tag lacks it.
    pub fn get(&self, name: &str) -> &str {
        let found = self.attributes.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map_or("", |(_, value)| value.trim())
    }

    /// Whether it is a `<link>` with this word in its `rel`.
    pub fn is_link(&self, relation: &str) -> bool {
        let mut relations = self.get("rel").split_ascii_whitespace();
        self.name == "link" && relations.any(|word| word.eq_ignore_ascii_case(relation))
    }

    /// Returns the reference of the script or style sheet that it loads, if it loads one.
    pub fn asset(&self) -> Option<&str> {
        let reference = match self.name {
            "script" => self.get("src"),
            _ if self.is_link("stylesheet") || self.is_link("modulepreload") => self.get("href"),
            _ => "",
        };
        (!reference.is_empty()).then_some(reference)
    }
}

/// Returns the describing tags of a page, in order.
pub fn tags(html: &str) -> Vec<Tag<'_>> {
    html.split('<').filter_map(tag).take(MAX_TAGS).collect()
}

/// `rest` is what follows a `<`.
fn tag(rest: &str) -> Option<Tag<'_>> {
    let name = NAMES.into_iter().find(|name| {
        rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
            && rest[name.len()..].starts_with(|c: char| c.is_ascii_whitespace())
    })?;
    let inside = &rest[name.len()..rest.floor_char_boundary(MAX_TAG_BYTES)];
    Some(Tag { name, attributes: attributes(inside) })
}

/// <https://html.spec.whatwg.org/multipage/syntax.html#attributes-2>
fn attributes(mut rest: &str) -> Vec<(&str, Cow<'_, str>)> {
    let mut attributes = Vec::new();
    let ends_word = |c: char| c.is_ascii_whitespace() || c == '>';
    loop {
        rest = rest.trim_ascii_start();
        let Some(end @ 1..) = rest.find(|c| ends_word(c) || c == '=') else { return attributes };
        let name;
        (name, rest) = rest.split_at(end);
        let Some(after) = rest.trim_ascii_start().strip_prefix('=') else { continue };
        let after = after.trim_ascii_start();
        let value;
        (value, rest) = match after.chars().next() {
            Some(quote @ ('"' | '\'')) => after[1..].split_once(quote).unwrap_or_default(),
            _ => after.split_at(after.find(ends_word).unwrap_or(after.len())),
        };
        attributes.push((name, htmlize::unescape_attribute(value)));
    }
}
