//! Cuts the source into text and tags, and keeps only the attributes that extraction uses.
//! <https://html.spec.whatwg.org/multipage/parsing.html#tokenization>

use super::store::Store;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::Span;
use htmlize::Context;
use memchr::memchr;
use std::ops::Range;
use wide::u8x16;

/// No tag or attribute that the tree knows has a longer name.
const MAX_NAME_BYTES: usize = 24;

/// A longer `class` is cut, because rules read an element's classes again for each of its children.
const MAX_CLASS_BYTES: usize = 1024;

/// A start tag or an end tag.
#[derive(Clone, Copy)]
pub struct TagToken {
    pub tag: Tag,
    pub name: Span,
    pub attributes: Span,
    pub is_self_closing: bool,
}

impl TagToken {
    pub fn implied(tag: Tag) -> Self {
        Self { tag, name: Span::default(), attributes: Span::default(), is_self_closing: false }
    }
}

/// What stands between two texts.
#[derive(Clone, Copy)]
pub enum Markup {
    Start(TagToken),
    End(TagToken),
    /// A comment that React writes around a streamed part.
    Marker(Tag),
    /// Any other comment, a doctype, or the end of the source.
    Nothing,
}

/// Reads the source from start to end.
pub struct Tokenizer<'a> {
    source: &'a [u8],
    at: usize,
    /// Whether the parser is inside SVG or MathML, where `<![CDATA[` opens text.
    pub allows_cdata: bool,
}

impl<'a> Tokenizer<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source: source.as_bytes(), at: 0, allows_cdata: false }
    }

    /// The next text, which may be empty, and the markup that ends it.
    pub fn next(&mut self, store: &mut Store) -> Option<(Span, Markup)> {
        if self.at >= self.source.len() {
            return None;
        }
        if self.allows_cdata && self.rest().starts_with(b"<![CDATA[") {
            let start = self.at + "<![CDATA[".len();
            return Some((Span::new(start, self.skip_past(start, b"]]>")), Markup::Nothing));
        }
        let text = self.text(store);
        let markup = match *self.rest() {
            [] => Markup::Nothing,
            [_, b'/', letter, ..] if letter.is_ascii_alphabetic() => {
                self.tag(2, store).map_or(Markup::Nothing, Markup::End)
            }
            [_, b'!', b'-', b'-', ..] => self.comment(),
            [_, b'!', b'[', ..] if self.allows_cdata && self.rest().starts_with(b"<![CDATA[") => {
                Markup::Nothing
            }
            [_, b'/' | b'!' | b'?', ..] => {
                self.skip_past(self.at, b">");
                Markup::Nothing
            }
            _ => self.tag(1, store).map_or(Markup::Nothing, Markup::Start),
        };
        Some((text, markup))
    }

    /// The content of an element that holds no markup, up to its end tag.
    pub fn raw_text(&mut self, tag: Tag) -> Range<usize> {
        let (start, name) = (self.at, tag.name().as_bytes());
        // In a script, `<!--` and then `<script>` make the next `</script>` part of the code.
        let (mut in_comment, mut in_inner_script, mut checked) = (false, false, start);
        self.at = self.source.len();
        for at in memchr::memchr_iter(b'<', &self.source[start..]).map(|offset| start + offset) {
            if in_comment && memchr::memmem::find(&self.source[checked..at], b"-->").is_some() {
                (in_comment, in_inner_script) = (false, false);
            }
            checked = at;
            match &self.source[at + 1..] {
                [b'/', rest @ ..] if starts_with_name(rest, name) && tag != Tag::Plaintext => {
                    if !std::mem::take(&mut in_inner_script) {
                        self.at = at;
                        break;
                    }
                }
                [b'!', b'-', b'-', ..] => in_comment = tag == Tag::Script,
                rest => in_inner_script |= in_comment && starts_with_name(rest, name),
            }
        }
        start..self.at
    }

    /// A newline right after `<pre>` is not part of its text.
    pub fn skip_newline(&mut self) {
        self.at += usize::from(self.peek() == Some(b'\n'));
    }

    fn rest(&self) -> &'a [u8] {
        &self.source[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.source.get(self.at).copied()
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.at +=
            self.rest().iter().position(|&byte| !is_skipped(byte)).unwrap_or(self.rest().len());
    }

    /// Moves to the next byte whose lane `stops` sets. Names and values are mostly shorter than one
    /// vector, so this seldom has a branch to mispredict, and it needs no call as `memchr` does.
    #[inline(always)]
    fn skip_until(&mut self, stops: impl Fn(u8x16) -> u8x16) {
        let (mut at, source) = (self.at, self.source);
        self.at = loop {
            let Some(&lanes) = source[at..].first_chunk() else {
                break source[at..]
                    .iter()
                    .position(|&byte| is_among(byte, &stops))
                    .map_or(source.len(), |offset| at + offset);
            };
            match stops(u8x16::from(lanes)).to_bitmask() {
                0 => at += 16,
                found => break at + found.trailing_zeros() as usize,
            }
        };
    }

    /// Returns where `end` starts, or where the source ends.
    fn skip_past(&mut self, from: usize, end: &[u8]) -> usize {
        let found = memchr::memmem::find(&self.source[from..], end).map(|offset| from + offset);
        self.at = found.map_or(self.source.len(), |found| found + end.len());
        found.unwrap_or(self.at)
    }

    /// Moves to the next `end`, and returns whether it passed an ampersand.
    fn skip_to(&mut self, end: u8) -> bool {
        self.skip_until(|lanes| equal(lanes, end) | equal(lanes, b'&'));
        let has_ampersand = self.peek() == Some(b'&');
        if has_ampersand {
            self.at += memchr(end, self.rest()).unwrap_or(self.rest().len());
        }
        has_ampersand
    }

    fn text(&mut self, store: &mut Store) -> Span {
        let (start, mut has_references) = (self.at, false);
        loop {
            match *self.rest() {
                [] | [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!' | b'?', ..] => break,
                [b'<', ..] => self.at += 1,
                _ => has_references |= self.skip_to(b'<'),
            }
        }
        if has_references {
            store.unescaped(start..self.at, Context::General)
        } else {
            Span::new(start, self.at)
        }
    }

    fn comment(&mut self) -> Markup {
        let (source, start) = (self.source, self.at + "<!--".len());
        let mut ends = memchr::memchr_iter(b'>', &source[start..]).map(|offset| start + offset);
        let end = ends
            .find(|&end| source[..end].ends_with(b"--") || source[start..end].ends_with(b"--!"));
        self.at = end.map_or(source.len(), |end| end + 1);
        match &source[start..self.at] {
            b"$-->" | b"$?-->" | b"$!-->" => Markup::Marker(Tag::SuspenseStart),
            b"/$-->" => Markup::Marker(Tag::SuspenseEnd),
            _ => Markup::Nothing,
        }
    }

    /// Reads a tag and stores its attributes. Returns `None` if the source ends inside it.
    fn tag(&mut self, opening_bytes: usize, store: &mut Store) -> Option<TagToken> {
        self.at += opening_bytes;
        let start = self.at;
        self.skip_until(name_ends);
        let name = Span::new(start, self.at);
        let tag = look_up(&self.source[name.range()], |name| {
            Some(Tag::from_name(name)).filter(|&tag| tag != Tag::Other)
        });
        let first = store.attributes.len();
        // One bit for each `Attr` on this tag. The first of two duplicates wins.
        let mut seen = 0u128;
        let is_self_closing = loop {
            let gap = self.at;
            self.skip_while(|byte| byte <= b' ' || byte == b'/');
            if self.peek()? == b'>' {
                break self.at > gap && self.source[self.at - 1] == b'/';
            }
            self.attribute(store, &mut seen);
        };
        self.at += 1;
        if tag.is_none() {
            store.attributes.push((Attr::ElementName, name));
        }
        let attributes = Span::new(first, store.attributes.len());
        Some(TagToken { tag: tag.unwrap_or(Tag::Other), name, attributes, is_self_closing })
    }

    fn attribute(&mut self, store: &mut Store, seen: &mut u128) {
        let start = self.at;
        self.at += 1;
        self.skip_until(|lanes| name_ends(lanes) | equal(lanes, b'='));
        let name = look_up(&self.source[start..self.at], Attr::from_name);
        self.skip_while(|byte| byte <= b' ');
        let (mut value, has_references) =
            if self.peek() == Some(b'=') { self.value() } else { (0..0, false) };
        if name == Some(Attr::Class) && value.len() > MAX_CLASS_BYTES {
            let kept = &self.source[value.start..][..MAX_CLASS_BYTES];
            value.end = value.start + memchr::memrchr(b' ', kept).unwrap_or(0);
        }
        if let Some(name) = name.filter(|&name| *seen & (1 << name as u8) == 0) {
            *seen |= 1 << name as u8;
            let value = if has_references {
                store.unescaped(value, Context::Attribute)
            } else {
                Span::new(value.start, value.end)
            };
            store.attributes.push((name, value));
        }
    }

    /// Reads an attribute's value. Returns its place, and whether it may hold character references.
    fn value(&mut self) -> (Range<usize>, bool) {
        self.at += 1;
        self.skip_while(|byte| byte <= b' ');
        let start = self.at;
        let Some(quote @ (b'"' | b'\'')) = self.peek() else {
            self.skip_while(|byte| byte > b' ' && byte != b'>');
            return (start..self.at, self.source[start..self.at].contains(&b'&'));
        };
        self.at += 1;
        let has_references = self.skip_to(quote);
        let end = self.at;
        self.at = self.source.len().min(end + 1);
        (start + 1..end, has_references)
    }
}

/// The source has no control characters, so all that is left up to the space is white space.
fn name_ends(lanes: u8x16) -> u8x16 {
    equal(lanes.max(u8x16::splat(b' ')), b' ') | equal(lanes, b'/') | equal(lanes, b'>')
}

fn equal(lanes: u8x16, byte: u8) -> u8x16 {
    lanes.simd_eq(u8x16::splat(byte))
}

/// Asks about one byte with a test that is written for sixteen.
fn is_among(byte: u8, test: impl Fn(u8x16) -> u8x16) -> bool {
    test(u8x16::splat(byte)).to_bitmask() != 0
}

fn starts_with_name(text: &[u8], name: &[u8]) -> bool {
    text.get(name.len()).is_some_and(|&byte| is_among(byte, name_ends))
        && text[..name.len()].eq_ignore_ascii_case(name)
}

/// Looks a name up in any case. It is tried unchanged first, since nearly all are in lower case.
fn look_up<T>(name: &[u8], find: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
    find(name).or_else(|| {
        let may_differ = name.len() <= MAX_NAME_BYTES && name.iter().any(u8::is_ascii_uppercase);
        may_differ.then(|| find(&name.to_ascii_lowercase()))?
    })
}
