//! Lines of a text, and printed pages.

use super::PartFinder;
use smartfetch_document::lines;
use smartfetch_formats::kind::SourceKind;

impl PartFinder<'_> {
    /// Returns whether the name is such a number.
    pub(super) async fn numbered(&mut self, name: &str) -> bool {
        let page = || name.split('&').find_map(|pair| pair.strip_prefix("page="))?.parse().ok();
        let traits = self.loaded.kind.traits();
        match self.loaded.kind {
            SourceKind::Html => return false,
            _ if traits.has_pages
                && let Some(number) = page() =>
            {
                self.printed_page(name, number)
            }
            _ if !traits.is_text => return false,
            _ if let Some((first, last)) = lines::numbers(name) => {
                self.lines(name, first, last).await
            }
            _ => return false,
        }
        true
    }

    fn printed_page(&mut self, name: &str, number: usize) {
        let anchors = &self.loaded.converted.structure.anchors;
        let (anchor, count) = (format!("page={number}"), anchors.len());
        let label = self.loaded.kind.traits().label;
        match anchors.iter().find(|page| page.name == anchor).map(|page| page.range.clone()) {
            Some(range) => {
                self.narrow(range, name, &format!("Page {number} of the {label}'s {count}"))
            }
            None => self.past_the_end(&format!("The {label} has only pages 1 to {count}")),
        }
    }

    async fn lines(&mut self, name: &str, first: usize, last: usize) {
        let (text, pace) = (&self.loaded.converted.content, &self.call.host.pace());
        let count = lines::number_at(text, text.len().saturating_sub(1), pace).await;
        match lines::span(text, first, last, pace).await {
            Some(range) => self.narrow(
                range,
                name,
                &format!("Lines {first} to {} of {count}", last.min(count)),
            ),
            None => self.past_the_end(&format!("The text has only {count} lines")),
        }
    }

    fn past_the_end(&mut self, sentence: &str) {
        self.loaded.lacks_part = true;
        self.loaded.notes.push(format!("{sentence}, so this is all of it."));
    }
}
