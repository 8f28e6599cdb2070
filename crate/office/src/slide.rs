//! Writes a slide, the same way for PowerPoint and OpenDocument.

use crate::flow::Flow;

/// What is read of a slide.
#[derive(Default)]
pub struct Slide {
    /// The HTML of its title, on one line.
    pub title: String,
    pub body: Flow,
    /// What the speaker is to say.
    pub notes: Flow,
    pub is_hidden: bool,
}

impl Slide {
    /// Its section. The number in the heading gives a slide without a title a name too.
    pub fn into_html(self, number: usize) -> String {
        let hidden = if self.is_hidden { " (hidden)" } else { "" };
        let (title, notes) = (self.title.replace("<br>", " "), self.notes.into_html());
        let colon = if title.trim().is_empty() { "" } else { ": " };
        let mut html =
            format!("<h2 id=\"slide-{number}\">Slide {number}{hidden}{colon}{title}</h2>");
        html += &self.body.into_html();
        if !notes.is_empty() {
            html.extend(["<p>Speaker notes:</p><blockquote>", &notes, "</blockquote>"]);
        }
        html
    }
}
