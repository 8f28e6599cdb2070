//! Finds YAML's keys and list items by their indentation. <https://yaml.org/spec/1.2.2/>

use super::keys::{Keys, MAX_DEPTH};
use super::lines;

/// The keys whose values name the item or the document that they are in.
const LABEL_KEYS: [&str; 5] = ["name", "id", "title", "uses", "kind"];

/// A key or an item whose value may still go on.
struct Holder {
    /// The column that it starts in. A document is further left than all.
    column: isize,
    is_item: bool,
    /// How many items its value has so far.
    items: usize,
}

struct Scanner {
    keys: Keys,
    /// One for each open key.
    holders: Vec<Holder>,
    top_items: usize,
    /// The lines to the right of this column go on a value, whatever they look like.
    value_column: Option<isize>,
    /// The offset and the column of the comments just above.
    comments: Option<(usize, isize)>,
}

/// Adds the keys of a text. If it has several documents, they are numbered like items.
pub fn scan(text: &str, keys: Keys) -> Keys {
    let is_marker = |line: &str| {
        line.strip_prefix("---")
            .is_some_and(|after| after.is_empty() || after.starts_with([' ', '\r', '\n']))
    };
    let has_content =
        |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with(['#', '%']);
    let mut contents =
        text.lines().filter(|line| has_content(line)).skip_while(|line| is_marker(line));
    let has_documents = contents.any(is_marker) && contents.any(|line| !is_marker(line));
    let mut scanner =
        Scanner { keys, holders: Vec::new(), top_items: 0, value_column: None, comments: None };
    let (mut documents, mut document_start) = (0, Some(0));
    for (start, line) in lines(text) {
        if scanner.keys.is_done() {
            break;
        } else if is_marker(line) || line.trim_end() == "..." {
            (document_start, scanner.value_column, scanner.comments) = (Some(start), None, None);
            scanner.keep(0);
            continue;
        }
        if has_documents
            && has_content(line)
            && let Some(start) = document_start.take()
        {
            scanner.open(&documents.to_string(), start, -1, true);
            documents += 1;
        }
        scanner.line(start, line);
    }
    scanner.keys
}

impl Scanner {
    fn line(&mut self, start: usize, line: &str) {
        let (mut rest, end) = (line.trim(), start + line.len());
        let mut column = line.bytes().take_while(|&byte| byte == b' ').count() as isize;
        if rest.is_empty() {
            self.comments = None;
            return;
        } else if self.value_column.is_some_and(|value_column| column > value_column) {
            return self.keys.extend(MAX_DEPTH, end);
        } else if rest.starts_with(['#', '%']) {
            self.comments =
                self.comments.filter(|&(_, own)| own == column).or(Some((start, column)));
            return self
                .keys
                .extend(self.holders.partition_point(|holder| holder.column < column), end);
        }
        let comments = self.comments.take().filter(|&(_, own)| own <= column);
        let start = comments.map_or(start, |(start, _)| start);
        self.value_column = None;
        let mut is_in_item = false;
        while let Some(after) =
            rest.strip_prefix('-').filter(|after| after.is_empty() || after.starts_with(' '))
        {
            // The items of a key's value may be in the same column as the key.
            self.keep(self.holders.partition_point(|holder| {
                holder.column < column || (holder.column == column && !holder.is_item)
            }));
            let count =
                self.holders.last_mut().map_or(&mut self.top_items, |holder| &mut holder.items);
            *count += 1;
            let (number, value) = (*count - 1, after.trim_start());
            if key_and_value(value).is_none() && !is_empty_value(value) && !value.starts_with("- ")
            {
                // An item that is only a word or a line is not worth a section.
                self.value_column = Some(column);
                return self.keys.extend(MAX_DEPTH, end);
            }
            self.open(&number.to_string(), start, column, true);
            (column, rest, is_in_item) =
                (column + (rest.len() - value.len()) as isize, value, true);
        }
        if let Some((key, value)) = key_and_value(rest) {
            self.keep(self.holders.partition_point(|holder| holder.column < column));
            if LABEL_KEYS.contains(&key) && self.holders.last().is_some_and(|holder| holder.is_item)
            {
                self.keys.label(self.holders.len() - 1, value);
            }
            self.open(key, start, column, false);
            self.value_column = (!is_empty_value(value)).then_some(column);
        } else if !is_in_item {
            match self.holders.last().filter(|holder| holder.column >= 0 && holder.column < column)
            {
                // A value may start on the line after its key, but a template's action is no value.
                Some(holder) if !rest.starts_with("{{") => self.value_column = Some(holder.column),
                Some(_) => {}
                None => self.keys.stray_line(),
            }
        }
        self.keys.extend(MAX_DEPTH, end);
    }

    fn open(&mut self, name: &str, start: usize, column: isize, is_item: bool) {
        if self.holders.len() < MAX_DEPTH {
            self.keys.open(self.holders.len(), name, start);
            self.holders.push(Holder { column, is_item, items: 0 });
        }
    }

    /// Ends all but the first `depth` holders.
    fn keep(&mut self, depth: usize) {
        self.holders.truncate(depth);
        self.keys.close(depth);
    }
}

/// Splits a line such as `name: value`.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let ends_key = |after: &str| after.is_empty() || after.starts_with([' ', '\t']);
    let (key, after) = match line.chars().next()? {
        quote @ ('"' | '\'') => {
            let (key, after) = line[1..].split_once(quote)?;
            (key, after.trim_start().strip_prefix(':').filter(|after| ends_key(after))?)
        }
        '[' | '{' | '#' | '|' | '>' => return None,
        _ => {
            let (colon, _) = line.match_indices(':').find(|(at, _)| ends_key(&line[at + 1..]))?;
            (line[..colon].trim_end(), &line[colon + 1..])
        }
    };
    (!key.is_empty() && !key.contains(" #")).then(|| (key, after.trim_start()))
}

/// Whether a value is still to come on the next lines, after at most an anchor, a tag and a comment.
fn is_empty_value(value: &str) -> bool {
    let mut words = value.split_whitespace().skip_while(|word| word.starts_with(['&', '!']));
    words.next().is_none_or(|word| word.starts_with('#'))
}
