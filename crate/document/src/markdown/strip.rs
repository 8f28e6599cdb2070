//! Takes link targets, or all markup, out of a whole document. Code is never touched.

use super::inline::{Edit, Labels, Removal, edits};
use super::title::split_id;
use crate::lines;
use crate::structure::Structure;
use std::ops::Range;

/// The targets of later definitions stay, since their labels are not remembered.
const MAX_LABELS: usize = 50_000;

/// A longer paragraph is read in parts, which bounds the memory that its edits take.
const MAX_PARAGRAPH_BYTES: usize = 64 << 10;

/// A block that is indented this much further than its list item's text is code.
const CODE_INDENT: usize = 4;

/// Builds the new text, and remembers how offsets moved.
struct Stripper<'a> {
    text: &'a str,
    removal: Removal,
    labels: Labels,
    output: String,
    copied: usize,
    /// For each edit: where it started and ended in the old text, and where it ends in the new one.
    moves: Vec<[u32; 3]>,
}

/// The text without that markup. `structure` is moved to match, so every part is still found.
pub fn strip(text: &str, structure: &mut Structure, removal: Removal) -> String {
    let output = String::with_capacity(text.len());
    let mut stripper =
        Stripper { text, removal, labels: Labels::default(), output, copied: 0, moves: Vec::new() };
    if removal != Removal::HtmlLinkTargets {
        let prose = lines::ranges(text).filter(|line| code_around(structure, line).is_none());
        let labels = prose.filter_map(|line| defined_label(&text[line]));
        stripper.labels = labels.take(MAX_LABELS).map(str::to_lowercase).collect();
    }
    stripper.read_blocks(structure);
    let Stripper { mut output, copied, moves, .. } = stripper;
    output += &text[copied..];
    structure.shift(|offset| {
        match moves[..moves.partition_point(|edit| (edit[0] as usize) < offset)] {
            [.., [_, old_end, new_end]] => {
                new_end as usize + offset.saturating_sub(old_end as usize)
            }
            [] => offset,
        }
    });
    output
}

impl Stripper<'_> {
    fn read_blocks(&mut self, structure: &Structure) {
        let (text, removes_all) = (self.text, self.removal == Removal::AllMarkup);
        let (mut paragraph, mut item_indent) = (0..0, 0);
        for line in lines::ranges(text) {
            let (source, indent) =
                (text[line.clone()].trim_ascii(), lines::indent(&text[line.clone()]));
            let (marker_bytes, code) = (list_marker_bytes(source), code_around(structure, &line));
            let is_indented_code = paragraph.is_empty()
                && indent >= item_indent + CODE_INDENT
                && !source.starts_with('<');
            let is_heading = source.starts_with('#')
                && !structure.sections_in(line.start..line.start + 1).is_empty();
            let is_definition = defined_label(source)
                .is_some_and(|label| self.labels.contains(&label.to_lowercase()));
            let is_prose = code.is_none()
                && !source.is_empty()
                && !is_indented_code
                && !is_heading
                && !is_definition;
            if !is_prose
                || marker_bytes > 0
                || source.starts_with('|')
                || paragraph.len() > MAX_PARAGRAPH_BYTES
            {
                self.inline(std::mem::take(&mut paragraph));
            }
            if is_heading || code.as_ref().is_some_and(|body| line.start < body.start) {
                item_indent =
                    if marker_bytes > 0 { indent + marker_bytes } else { item_indent.min(indent) };
            }
            if let Some(body) = code {
                // A fence on the line of a list's marker stays, since the marker must.
                let is_fence = !body.contains(&line.start) && marker_bytes == 0;
                self.delete_if(removes_all && is_fence, line);
            } else if is_heading {
                self.heading(line);
            } else if is_prose && paragraph.is_empty() {
                item_indent =
                    if marker_bytes > 0 { indent + marker_bytes } else { item_indent.min(indent) };
                paragraph = line;
            } else if is_prose {
                paragraph.end = line.end;
            } else {
                self.delete_if(is_definition && !is_indented_code, line);
            }
        }
        self.inline(paragraph);
    }

    fn heading(&mut self, line: Range<usize>) {
        let (source, removes_all) =
            (self.text[line.clone()].trim_ascii_end(), self.removal == Removal::AllMarkup);
        let title = source.trim_start().trim_start_matches('#').trim_start();
        let start = line.start + source.len() - title.len();
        let unclosed = Some(title.trim_end_matches('#')).filter(|rest| rest.ends_with(' '));
        let end = start + split_id(unclosed.unwrap_or(title)).0.trim_end().len();
        self.delete_if(removes_all, line.start..start);
        self.inline(start..end);
        self.delete_if(removes_all, end..line.start + source.len());
    }

    fn inline(&mut self, range: Range<usize>) {
        let (text, labels) = (self.text, std::mem::take(&mut self.labels));
        for Edit { range: inner, replacement } in edits(&text[range.clone()], self.removal, &labels)
        {
            self.replace(range.start + inner.start..range.start + inner.end, &replacement);
        }
        self.labels = labels;
    }

    fn delete_if(&mut self, is_wanted: bool, range: Range<usize>) {
        if is_wanted && !range.is_empty() {
            self.replace(range, "");
        }
    }

    fn replace(&mut self, range: Range<usize>, replacement: &str) {
        self.output.extend([&self.text[self.copied..range.start], replacement]);
        self.copied = range.end;
        self.moves.push([range.start, range.end, self.output.len()].map(|offset| offset as u32));
    }
}

/// The body of the code block that a line starts in.
fn code_around(structure: &Structure, line: &Range<usize>) -> Option<Range<usize>> {
    let frame = structure.frame_from(line.start)?;
    (frame.is_code && frame.range.start < line.end).then(|| frame.body.clone())
}

/// The label of a line such as `[label]: https://example.com "Title"`.
fn defined_label(line: &str) -> Option<&str> {
    let (label, rest) = line.trim_ascii_start().strip_prefix('[')?.split_once("]:")?;
    let mut words = rest.split_ascii_whitespace();
    let is_target = words.next().is_some_and(|target| target.contains(['/', '#', '.']));
    let is_title = words.next().is_none_or(|title| title.starts_with(['"', '\'', '(']));
    (is_target && is_title && !label.starts_with('^') && !label.contains(']')).then_some(label)
}

/// The width of the `- ` or `1. ` that starts a list item, or else 0.
fn list_marker_bytes(line: &str) -> usize {
    let digits = line.bytes().take(10).take_while(u8::is_ascii_digit).count();
    match (digits, &line.as_bytes()[digits..]) {
        (0, [b'-' | b'*' | b'+', b' ', ..]) | (1.., [b'.' | b')', b' ', ..]) => digits + 2,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Dialect, scan};
    use super::{Removal, strip};

    const SOURCE: &str = "# [1.0](https://a.example/v1) {#one}\n\n\
        - **Fix** `a[i](x/y)` in [the\n  queue](/q_(1) \"Q\") ([#2][pr])\n    - ![Plot](p.png) of a\\_b &lt; 2*3, <a href=\"/x\">here</a>\n\n\
        ## Use\n\n```md\n[kept](/link) *too*\n```\n\n    __init__ [kept](/link)\n\n\
        See <https://b.example>, f[i](x) and [PR].\n\n[pr]: https://a.example/2\n";

    fn stripped(removal: Removal) -> (String, String) {
        let mut structure = scan(SOURCE, Dialect::Markdown);
        let text = strip(SOURCE, &mut structure, removal);
        assert_eq!(structure.sections[0].anchor, "one");
        assert_eq!(&text[structure.frames[0].body.clone()], "[kept](/link) *too*\n");
        let (first, second) = text.split_at(structure.sections[1].range.start);
        (first.into(), second.into())
    }

    #[test]
    fn link_targets_go_and_other_markup_stays() {
        let (first, second) = stripped(Removal::LinkTargets);
        assert_eq!(
            first,
            "# 1.0 {#one}\n\n- **Fix** `a[i](x/y)` in the\n  queue (#2)\n    - Plot of a\\_b &lt; 2*3, <a>here</a>\n\n"
        );
        assert_eq!(
            second,
            "## Use\n\n```md\n[kept](/link) *too*\n```\n\n    __init__ [kept](/link)\n\nSee <https://b.example>, f[i](x) and PR.\n\n"
        );
    }

    #[test]
    fn plain_text_has_no_markup_outside_code() {
        let (first, second) = stripped(Removal::AllMarkup);
        assert_eq!(
            first,
            "1.0\n\n- Fix a[i](x/y) in the\n  queue (#2)\n    - Plot of a_b < 2*3, here\n\n"
        );
        assert_eq!(
            second,
            "Use\n\n[kept](/link) *too*\n\n    __init__ [kept](/link)\n\nSee https://b.example, f[i](x) and PR.\n\n"
        );
    }
}
