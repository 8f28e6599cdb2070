//! Builds the tree.

use quick_xml::Reader;
use quick_xml::events::Event;
use std::ops::Range;

/// Readers recurse through elements, so their depth is bounded.
const MAX_DEPTH: usize = 128;
const MAX_NODES: usize = 2_000_000;

/// Why a tree holds less than its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// The text breaks off, or is not XML from some point on.
    Malformed,
    /// It has more than 2,000,000 elements and texts.
    TooLarge,
    /// Elements that are nested more than 128 deep stand beside their parents instead of in them.
    TooDeep,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NodeKind {
    Element,
    Text,
    CData,
}

/// An element or a text. Nodes are stored in document order.
pub(crate) struct Node {
    pub kind: NodeKind,
    /// The lengths of an element's prefix with its colon, and of its whole name.
    pub prefix_bytes: u8,
    pub name_bytes: u8,
    /// A text, or what is between the brackets of a start tag.
    pub own: Range<u32>,
    /// Where an element's end tag starts.
    pub content_end: u32,
    /// The index of the first node that is not inside this one.
    pub next: u32,
}

/// An XML text with its nodes.
pub struct Xml {
    pub(crate) text: String,
    pub(crate) nodes: Vec<Node>,
    /// Why the tree is not all that the text says, if it is not.
    pub fault: Option<Fault>,
}

impl Xml {
    /// Reads as much of a text as it can.
    pub fn parse(text: String) -> Self {
        // Growing step by step would leave each smaller buffer behind.
        let tags = memchr::memchr_iter(b'<', text.as_bytes()).count();
        let nodes = Vec::with_capacity(tags.min(MAX_NODES));
        let mut builder = Builder { text: &text, nodes, open: Vec::new(), fault: None };
        builder.read();
        let Builder { nodes, fault, .. } = builder;
        Self { text, nodes, fault }
    }
}

/// A forgiving reader of the text from this offset on, and the offset that it counts from.
fn reader_from(text: &str, offset: usize) -> (usize, Reader<&[u8]>) {
    // The reader would skip a byte order mark without counting it, which would shift every offset.
    let rest = text[offset..].trim_start_matches('\u{feff}');
    let mut reader = Reader::from_str(rest);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends) = (true, true);
    config.check_end_names = false;
    (text.len() - rest.len(), reader)
}

struct Builder<'a> {
    text: &'a str,
    nodes: Vec<Node>,
    /// The indices of the elements whose end tags are still to come.
    open: Vec<usize>,
    fault: Option<Fault>,
}

impl Builder<'_> {
    fn read(&mut self) {
        let (mut skipped, mut reader) = reader_from(self.text, 0);
        let mut end = skipped;
        let fault = loop {
            // In `a < b` the bracket is text. The reader would take it for a tag and swallow the rest.
            if let [b'<', next, ..] = self.text.as_bytes()[end..]
                && next.is_ascii()
                && !next.is_ascii_alphabetic()
                && !b"_:/!?".contains(&next)
                && self.nodes.len() < MAX_NODES
            {
                self.text(end..end + 1);
                (skipped, reader) = reader_from(self.text, end + 1);
                end = skipped;
                continue;
            }
            let (start, event) = (end, reader.read_event());
            if self.nodes.len() == MAX_NODES {
                break Some(Fault::TooLarge);
            }
            let Ok(event) = event else { break Some(Fault::Malformed) };
            end = skipped + reader.buffer_position() as usize;
            match event {
                Event::Start(tag) => self.start(start + 1..end - 1, tag.name().0, true),
                Event::Empty(tag) => self.start(start + 1..end - 2, tag.name().0, false),
                Event::End(tag) => self.end(tag.name().0, start),
                Event::Text(_) | Event::GeneralRef(_) => self.text(start..end),
                Event::CData(_) => {
                    self.push(NodeKind::CData, start + "<![CDATA[".len()..end - "]]>".len())
                }
                Event::Eof => break (!self.open.is_empty()).then_some(Fault::Malformed),
                _ => {}
            }
        };
        self.fault = fault.or(self.fault);
        self.close_from(0, end);
    }

    fn push(&mut self, kind: NodeKind, own: Range<usize>) {
        let (own, next) = (own.start as u32..own.end as u32, self.nodes.len() as u32 + 1);
        self.nodes.push(Node { kind, prefix_bytes: 0, name_bytes: 0, own, content_end: 0, next });
    }

    /// The reader reports each entity apart from the text around it, and they are joined again here.
    fn text(&mut self, range: Range<usize>) {
        match self.nodes.last_mut() {
            Some(last) if last.kind == NodeKind::Text && last.own.end as usize == range.start => {
                last.own.end = range.end as u32;
            }
            _ => self.push(NodeKind::Text, range),
        }
    }

    fn start(&mut self, own: Range<usize>, name: &str, has_content: bool) {
        let (index, name) = (self.nodes.len(), &name[..name.floor_char_boundary(u8::MAX.into())]);
        self.push(NodeKind::Element, own);
        self.nodes[index].name_bytes = name.len() as u8;
        let colon = name.bytes().position(|byte| byte == b':');
        self.nodes[index].prefix_bytes = colon.map_or(0, |at| at as u8 + 1);
        if has_content && self.open.len() < MAX_DEPTH {
            self.open.push(index);
        } else if has_content {
            self.fault = Some(Fault::TooDeep);
        }
    }

    /// An end tag closes the nearest open element of its name, and is ignored if there is none.
    fn end(&mut self, name: &str, at: usize) {
        let has_name = |&index: &usize| {
            let Node { own, name_bytes, .. } = &self.nodes[index];
            self.text[own.start as usize..][..usize::from(*name_bytes)] == *name
        };
        if let Some(depth) = self.open.iter().rposition(has_name) {
            self.close_from(depth, at);
        }
    }

    fn close_from(&mut self, depth: usize, at: usize) {
        let next = self.nodes.len() as u32;
        for index in self.open.drain(depth..) {
            (self.nodes[index].content_end, self.nodes[index].next) = (at as u32, next);
        }
    }
}
