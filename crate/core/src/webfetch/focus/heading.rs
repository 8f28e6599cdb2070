//! A heading, an anchor, a defined term, or a definition in source code.

use super::PartFinder;
use crate::error::Error;
use crate::loaded::Focus;
use crate::output::notice::quoted;
use smartfetch_document::lines;
use smartfetch_document::outline::path;
use smartfetch_document::section::{self, Likeness, PATH_SEPARATOR, Part};
use smartfetch_document::structure::SECTION_LIMIT;
use smartfetch_document::text::listed;
use smartfetch_formats::{ConvertedDocument, Extent};

const NEAREST_HEADINGS: usize = 8;
const LISTED_RIVALS: usize = 5;

impl PartFinder<'_> {
    pub(super) async fn heading(&mut self, name: &str, least: Likeness) -> Result<(), Error> {
        let converted = self.loaded.converted.clone();
        let mut part = self.find(&converted, name, least).await;
        let is_within =
            |part: &Option<Part>, bound| part.as_ref().is_some_and(|part| part.likeness <= bound);
        if !is_within(&part, Likeness::Exact) && self.option_in_text(name).await? {
            return Ok(());
        }
        if !is_within(&part, Likeness::OtherCase)
            && self.run_of_sections(name, least, part.is_some()).await
        {
            return Ok(());
        }
        // `/pets` is in the heading of an operation, and `/info/title` is a pointer.
        let section = part.as_ref().and_then(|part| part.section);
        let is_in_title =
            section.is_some_and(|index| converted.structure.sections[index].title.contains(name));
        if converted.is_rewritten && name.starts_with('/') && !is_in_title {
            if self.value_in_source(name).await? {
                return Ok(());
            }
            part =
                self.find(&converted, &heading_at(name), Likeness::OtherPunctuation).await.or(part);
        }
        if !is_within(&part, Likeness::OtherPunctuation)
            && converted.extracted_main
            // The whole page would be past the limit too.
            && !converted.structure.is_at_limit()
            && let Some(whole) = self.read_as(Extent::Whole).await?
        {
            let other = self.find(&whole, name, least).await;
            if is_within(&other, if part.is_some() { Likeness::OtherPunctuation } else { least }) {
                (self.loaded.converted, part) = (whole, other);
            }
        }
        match part {
            Some(part) => self.show_section(part, name).await,
            None => self.report_missing(name).await,
        }
        Ok(())
    }

    /// Shows all from one section to another for a name such as `4.18.2..4.21.2`. Returns whether the
    /// name was taken for that, which it is with an end missing unless it `has_other_match`.
    async fn run_of_sections(
        &mut self,
        name: &str,
        least: Likeness,
        has_other_match: bool,
    ) -> bool {
        let Some((one, other)) = name.split_once("..") else { return false };
        let names = [one, other].map(|end| end.trim_start_matches(['.', ' ', '#']).trim_end());
        if names.contains(&"") {
            return false;
        }
        let (converted, mut ends) = (self.loaded.converted.clone(), Vec::new());
        for name in names {
            match self.find(&converted, name, least).await {
                Some(part) => ends.push((part, name)),
                None if has_other_match => return false,
                None => {
                    self.report_missing(name).await;
                    return true;
                }
            }
        }
        ends.sort_by_key(|(part, _)| part.range.start);
        let [first, last] = [&ends[0], &ends[1]].map(|(part, name)| match part.section {
            Some(index) => path(&converted.structure, index),
            None => quoted(name),
        });
        let range = ends[0].0.range.start..ends[0].0.range.end.max(ends[1].0.range.end);
        self.narrow(range, name, &format!("The sections from {first} to {last}"));
        true
    }

    async fn find(
        &self,
        converted: &ConvertedDocument,
        name: &str,
        least: Likeness,
    ) -> Option<Part> {
        section::find(
            converted.document(self.call.arguments.format),
            name,
            least,
            &self.call.host.pace(),
        )
        .await
    }

    async fn show_section(&mut self, part: Part, asked: &str) {
        let converted = self.loaded.converted.clone();
        let ConvertedDocument { content, structure, .. } = &*converted;
        let (name, mut what) = match part.section {
            Some(it) => {
                (&structure.sections[it].title[..], format!("Section {}", path(structure, it)))
            }
            None => (asked, format!("The part at {}", quoted(asked))),
        };
        if structure.is_source() {
            let pace = &self.call.host.pace();
            let first = lines::number_at(content, part.range.start, pace).await;
            let last = lines::number_at(content, part.range.end - 1, pace).await;
            what += &format!(", lines {first} to {last}");
        }
        if !part.rivals.is_empty() {
            let anchors =
                part.rivals.iter().map(|&index| format!("#{}", structure.sections[index].anchor));
            what += &format!(". Other matches: {}", listed(anchors, LISTED_RIVALS));
        }
        self.narrow(part.range, name, &what);
    }

    async fn report_missing(&mut self, name: &str) {
        let structure = &self.loaded.converted.structure;
        if structure.is_at_limit() {
            self.loaded.notes.push(format!("Only the first {SECTION_LIMIT} can be found by name."));
        }
        let asked = quoted(name);
        if self.call.arguments.section.is_none() {
            self.loaded.lacks_part = true;
            self.loaded
                .notes
                .push(format!("The anchor {asked} was not found, so this is the whole document."));
            return;
        }
        let nearest =
            section::nearest(structure, name, NEAREST_HEADINGS, &self.call.host.pace()).await;
        let lines: String =
            nearest.into_iter().map(|index| format!("\n- {}", path(structure, index))).collect();
        let title = if lines.is_empty() {
            "The document has no headings."
        } else {
            "The nearest headings:\n"
        };
        self.loaded.focus = Focus::Missing(format!(
            "The section {asked} was not found. Try `query`, or fetch it without `section`. {title}{lines}"
        ));
    }
}

/// The heading of what a pointer names in an OpenAPI document: `GET /pets` for `/paths/~1pets/get`.
fn heading_at(pointer: &str) -> String {
    let tokens: Vec<&str> = pointer.split('/').skip(1).collect();
    let heading = match tokens[..] {
        ["paths" | "webhooks", path, method] => format!("{method} {path}"),
        ["components", kind, name] | [kind, name] => [kind, name].join(PATH_SEPARATOR),
        _ => String::new(),
    };
    heading.replace("~1", "/").replace("~0", "~")
}
