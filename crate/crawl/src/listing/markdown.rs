//! Reads the links of a Markdown text, such as an `llms.txt` or a sidebar.

use super::entries::LabelKind::{Name, Title};
use super::lister::Lister;
use smartfetch_document::markdown::links::destinations;

/// A longer line is read for its links' own texts alone.
const MAX_ENTRY_BYTES: usize = 1000;

/// How much the heading above a link says of its page, beside 1 for the link's own line.
const HEADING_STRENGTH: f32 = 0.5;

/// Lists the linked pages, at the references that `resolve` makes of the links' targets. Returns
/// whether most of the text is lines with links.
pub fn read(text: &str, lister: &mut Lister, resolve: impl Fn(&str) -> String) -> bool {
    let (mut heading, mut linked_bytes) = ("", 0);
    for line in text.lines() {
        let entry = if line.len() <= MAX_ENTRY_BYTES { line } else { "" };
        if line.starts_with('#') {
            heading = entry;
        }
        let (mut searched_from, is_item) = (0, line.trim_start().starts_with(['-', '*', '[']));
        for target in destinations(line) {
            let before = line[searched_from..target.start].strip_suffix("](").unwrap_or("");
            let title = before.rsplit_once('[').map_or("", |(_, title)| title);
            searched_from = target.end;
            // A link in running text is seldom worded as its page's title.
            let own = (if is_item { Title } else { Name(1.0) }, title);
            let texts = [own, (Name(1.0), entry), (Name(HEADING_STRENGTH), heading)];
            lister.entry(&resolve(&line[target]), &texts);
        }
        if is_item && searched_from > 0 {
            linked_bytes += line.len();
        }
    }
    linked_bytes > text.len() / 2
}
