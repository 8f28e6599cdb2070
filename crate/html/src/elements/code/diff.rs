//! Gives a diff back the `+` and `-` that its page draws with a style sheet.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::vocabulary::Hints;
use std::ops::Range;

const ADDED: [&str; 9] =
    ["+", "add", "added", "addition", "addedline", "ins", "insert", "inserted", "new"];
const REMOVED: [&str; 11] = [
    "-",
    "−",
    "del",
    "delete",
    "deleted",
    "deletion",
    "deletedline",
    "remove",
    "removed",
    "removal",
    "old",
];

/// A part of the code that the page shows as added or removed.
pub struct Change {
    pub range: Range<usize>,
    pub sign: Sign,
}

/// A `+` or `-`, and how the page gives it.
#[derive(Clone, Copy)]
pub struct Sign {
    symbol: char,
    source: SignSource,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SignSource {
    /// An attribute gives the sign of the line that its element starts on, however little of that
    /// line the element covers.
    Attribute,
    /// A class gives the sign of the lines that its element covers wholly.
    Class,
    /// An `<ins>` or `<del>`. With only `<ins>` the block is no diff: tutorials use it to point at
    /// the new lines of a file that is to be copied.
    Element,
}

pub fn sign(page: &Page, id: NodeId) -> Option<Sign> {
    let tree = &page.tree;
    let pick = |is_any: &dyn Fn(&[&str]) -> bool| match (is_any(&ADDED), is_any(&REMOVED)) {
        (true, false) => Some('+'),
        (false, true) => Some('-'),
        _ => None,
    };
    if let Some(value) = tree.attr(id, Attr::DiffMarker) {
        return Some(Sign {
            symbol: pick(&|names| names.contains(&value.trim()))?,
            source: SignSource::Attribute,
        });
    }
    let (symbol, source) = match tree.tag(id) {
        Tag::Del => ('-', SignSource::Element),
        Tag::Other if tree.attr_is(id, Attr::ElementName, "ins") => ('+', SignSource::Element),
        // A highlighter colours these because of a sign that is in the text.
        _ if !page.has_hint(id, Hints::DIFF) || tree.has_class_word(id, &["hljs"]) => return None,
        _ if tree.has_class(id, "token") => return None,
        _ => (pick(&|names| tree.has_class_word(id, names))?, SignSource::Class),
    };
    Some(Sign { symbol, source })
}

/// Returns the code with a sign or a space before each line, or `None` if it is no diff or has its
/// signs already.
pub fn with_signs(code: &str, mut changes: Vec<Change>) -> Option<String> {
    if changes
        .iter()
        .all(|change| change.sign.symbol == '+' && change.sign.source == SignSource::Element)
    {
        return None;
    }
    changes.sort_by_key(|change| change.range.start);
    let mut changes = changes.iter().peekable();
    // Of the changes that have started, the one that reaches furthest.
    let mut longest: Option<&Change> = None;
    let (mut start, mut lines) = (0, Vec::new());
    for line in code.split('\n') {
        let first = start + line.len() - line.trim_start().len();
        let last = first + line.trim().len();
        let mut stated = None;
        while let Some(change) = changes.next_if(|next| next.range.start <= start + line.len()) {
            if change.sign.source == SignSource::Attribute {
                stated = Some(change.sign.symbol);
            }
            if change.range.start <= first
                && longest.is_none_or(|other| other.range.end < change.range.end)
            {
                longest = Some(change);
            }
        }
        let covering = longest.filter(|change| change.range.end >= last.max(start + 1));
        lines.push((stated.or(covering.map(|change| change.sign.symbol)), line));
        start += line.len() + 1;
    }
    let has_sign = |&(sign, line): &(Option<char>, &str)| {
        sign.is_none_or(|sign| line.trim_start().starts_with(sign))
    };
    let signed = |&(sign, line): &(Option<char>, &str)| match sign {
        None if line.is_empty() || line.starts_with("@@") => line.to_owned(),
        _ => format!("{}{line}", sign.unwrap_or(' ')),
    };
    (!lines.iter().all(has_sign)).then(|| lines.iter().map(signed).collect::<Vec<_>>().join("\n"))
}
