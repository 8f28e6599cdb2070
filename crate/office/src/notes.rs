//! Footnotes, endnotes and comments. Each is written at the end of the section that cites it, so
//! that a section can be read alone.

/// The notes that have been cited and not yet written.
#[derive(Default)]
pub struct Notes {
    count: usize,
    waiting: String,
}

impl Notes {
    /// Takes a note's blocks, and returns the mark that cites it.
    pub fn cite(&mut self, html: &str) -> String {
        self.count += 1;
        let number = self.count;
        // The HTML crate takes a leading number for the note's own mark, so there must be one.
        self.waiting += &format!(
            "<div class=\"footnote\" id=\"note-{number}\"><sup>{number}</sup>{html}</div>"
        );
        format!("<sup><a href=\"#note-{number}\">{number}</a></sup>")
    }

    /// The notes that were cited since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.waiting)
    }
}

/// Says that blocks are a reviewer's comment, and not the document's own text.
pub fn comment(author: &str, html: &str) -> String {
    let by = if author.is_empty() { "" } else { " by " };
    let lead = format!("<p>Comment{by}{}: ", crate::runs::escaped(author));
    match html.strip_prefix("<p>") {
        Some(rest) => lead + rest,
        None => lead + "</p>" + html,
    }
}
