//! Cuts a range of a document into pieces that fit, at the best places.

use super::Document;
use super::pace::Pace;
use super::structure::Frame;
use crate::Format;
use memchr::{memchr, memchr_iter, memrchr, memrchr_iter};
use std::cmp::Reverse;
use std::ops::{Add, Div, Range, Sub};

/// A size as the host measures it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Size {
    /// The length in UTF-8.
    pub bytes: usize,
    /// The number of `\n`.
    pub line_ends: usize,
}

impl Size {
    /// Larger than any text, and still small enough to add to.
    pub const UNLIMITED: Self = Self { bytes: usize::MAX / 4, line_ends: usize::MAX / 4 };

    /// The size of a text.
    pub fn of(text: &str) -> Self {
        Self { bytes: text.len(), line_ends: memchr_iter(b'\n', text.as_bytes()).count() }
    }

    /// Whether the other size is within this one in both measures.
    pub fn holds(self, other: Self) -> bool {
        other.bytes <= self.bytes && other.line_ends <= self.line_ends
    }

    /// Whether a text is within this size.
    pub fn fits(self, text: &str) -> bool {
        text.len() <= self.bytes && self.holds(Self::of(text))
    }

    /// This size with no more than so many bytes.
    pub fn at_most(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.min(bytes), ..self }
    }

    /// The length of the longest start of `text` that fits.
    pub fn reach(self, text: &str) -> usize {
        let window = &text.as_bytes()[..text.floor_char_boundary(self.bytes)];
        if window.len() <= self.line_ends {
            return window.len();
        }
        memchr_iter(b'\n', window).nth(self.line_ends).unwrap_or(window.len())
    }
}

impl Add for Size {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { bytes: self.bytes + other.bytes, line_ends: self.line_ends + other.line_ends }
    }
}

impl Sub for Size {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self {
            bytes: self.bytes.saturating_sub(other.bytes),
            line_ends: self.line_ends.saturating_sub(other.line_ends),
        }
    }
}

impl Div<usize> for Size {
    type Output = Self;
    fn div(self, parts: usize) -> Self {
        Self { bytes: self.bytes / parts, line_ends: self.line_ends / parts }
    }
}

/// The line end that closes a fence after a cut inside a line.
const LINE_END: Size = Size { bytes: 1, line_ends: 1 };

/// Cuts pieces of at most `room` each, counting the fences and headers that a cut repeats.
#[derive(Clone, Copy)]
pub struct Cutter<'a> {
    /// The document to cut.
    pub document: Document<'a>,
    /// The largest piece.
    pub room: Size,
}

impl Cutter<'_> {
    /// Pages that together are `range`. If there are several, the first leaves `spare` free.
    pub async fn pages(
        self,
        range: Range<usize>,
        spare: Size,
        pace: &Pace<'_>,
    ) -> Vec<Range<usize>> {
        if self.cut(range.clone(), Size::default()) == range.end {
            return vec![range];
        }
        let (mut pages, mut start, mut spare) = (Vec::new(), range.start, spare);
        while start < range.end {
            let end = self.cut(start..range.end, std::mem::take(&mut spare));
            pages.push(start..end);
            // A cut reads its room a few times over, and stops at each line end in it.
            let line_ends = self.room.line_ends.min(end - start);
            pace.spend(self.room.bytes.min(range.end - start) + 16 * line_ends).await;
            start = end;
        }
        pages
    }

    /// The text of pieces that follow one another, with or without gaps. Those in one code block or
    /// table share its fence or header.
    pub fn excerpts(self, ranges: &[Range<usize>]) -> String {
        let Document { text, structure, format } = self.document;
        let (mut excerpt, mut end) = (String::new(), None);
        let close = |excerpt: &mut String, end: usize| {
            let closing = self.edges_at(end).1;
            if !closing.is_empty() && format != Format::Html && !excerpt.ends_with('\n') {
                excerpt.push('\n');
            }
            *excerpt += closing;
        };
        for range in ranges {
            let shares_frame = |end| {
                structure.frame_around(end).is_some_and(|frame| range.start < frame.range.end)
            };
            match end.replace(range.end) {
                Some(end) if end == range.start => {}
                Some(end) if shares_frame(end) => {
                    excerpt += if excerpt.ends_with('\n') { "" } else { "\n" }
                }
                Some(end) => {
                    close(&mut excerpt, end);
                    excerpt.truncate(excerpt.trim_end().len());
                    excerpt.extend(["\n\n", self.edges_at(range.start).0]);
                }
                None => excerpt += self.edges_at(range.start).0,
            }
            excerpt += &text[range.clone()];
        }
        end.into_iter().for_each(|end| close(&mut excerpt, end));
        excerpt
    }

    /// The text of a piece, with a code block or table that it splits reopened and closed.
    pub fn excerpt(self, range: Range<usize>) -> String {
        self.excerpts(&[range])
    }

    /// Where the first piece of `range` ends, if it is to leave `spare` free.
    pub fn cut(self, range: Range<usize>, spare: Size) -> usize {
        let Document { text, structure, .. } = self.document;
        let (start, rest) = (range.start, &text[range.clone()]);
        let room = self.room - spare - Size::of(self.edges_at(start).0);
        let mut limit = start + room.reach(rest);
        if let closing @ 1.. = self.edges_at(limit).1.len() {
            limit = start + (room - Size { bytes: closing, line_ends: 1 } - LINE_END).reach(rest);
        }
        if limit == range.end {
            return limit;
        }
        let half = start + (limit - start) / 2;
        let boundary = match structure.is_json() {
            true => self.value_end_between(half, limit),
            false => self.heading_between(half, limit),
        };
        let cut = boundary.unwrap_or_else(|| match structure.frame_around(limit) {
            Some(frame) => self.cut_for_frame(frame, start, limit),
            None => self.cut_in_prose(start, limit),
        });
        // However small the room, a piece holds something.
        self.before_bare_headings(start, cut).max(text.ceil_char_boundary(start + 1))
    }

    /// Where the last of the highest headings between two offsets starts.
    fn heading_between(self, after: usize, limit: usize) -> Option<usize> {
        let structure = self.document.structure;
        let sections = structure.sections[structure.sections_in(after + 1..limit + 1)].iter();
        sections.rev().min_by_key(|section| section.level).map(|section| section.range.start)
    }

    /// The end of the last of the highest JSON values between two offsets, after its comma and line
    /// end.
    fn value_end_between(self, after: usize, limit: usize) -> Option<usize> {
        let Document { text, structure, .. } = self.document;
        let around = structure.lineage(structure.section_at(after));
        let values = around.chain(structure.sections_in(after..limit));
        let ended =
            values.map(|index| &structure.sections[index]).filter(|value| value.range.end <= limit);
        let end = ended.max_by_key(|value| (Reverse(value.level), value.range.end))?.range.end;
        let rest = text[end..limit].strip_prefix(',').unwrap_or(&text[end..limit]);
        Some(limit - rest.trim_start_matches(['\r', '\n']).len())
    }

    /// Moves a cut up past headings that would end the piece, so that each goes with what follows
    /// it. It stays if too little would be left.
    fn before_bare_headings(self, start: usize, mut cut: usize) -> usize {
        let Document { text, structure, .. } = self.document;
        let least = start + (cut - start) / 2;
        for section in structure.sections[structure.sections_in(least + 1..cut)].iter().rev() {
            let is_bare = !text[section.range.start..cut].trim_ascii_end().contains('\n');
            if !is_bare || section.range.end <= cut {
                break;
            }
            cut = section.range.start;
        }
        cut
    }

    fn cut_for_frame(self, frame: &Frame, start: usize, limit: usize) -> usize {
        let text = self.document.text;
        let first = frame.body.start.max(start);
        // The last line of the body stays with the closing fence.
        let limit = text.floor_char_boundary(limit.min(frame.body.end.saturating_sub(2)));
        let has_a_line = limit > first && text[first..limit].contains('\n');
        let can_wait = frame.range.start > start;
        if can_wait && (!has_a_line || self.room.fits(&text[frame.range.clone()])) {
            frame.range.start
        } else {
            self.cut_in_lines(if limit > first { first } else { start }, limit.max(start))
        }
    }

    fn cut_in_prose(self, start: usize, limit: usize) -> usize {
        let Document { text, structure, .. } = self.document;
        let frames = &structure.frames;
        let ended = &frames[..frames.partition_point(|frame| frame.range.end <= limit)];
        let first = ended.last().map_or(0, |frame| frame.range.end).max(start);
        let half = first.max(start + (limit - start) / 2);
        let bytes = text.as_bytes();
        let follows_blank_line =
            |&at: &usize| matches!(bytes[..at], [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n']);
        let mut line_starts = memrchr_iter(b'\n', &bytes[half..limit]).map(|at| half + at + 1);
        line_starts.find(follows_blank_line).unwrap_or_else(|| {
            if first > start && first == half { first } else { self.cut_in_lines(start, limit) }
        })
    }

    /// Cuts after a line. In a line that no piece could hold, it cuts after a word or else a
    /// character.
    fn cut_in_lines(self, start: usize, limit: usize) -> usize {
        let text = self.document.text;
        let bytes = text.as_bytes();
        let line = memrchr(b'\n', &bytes[start..limit]).map_or(start, |at| start + at + 1);
        let ahead = &bytes[line..bytes.len().min(line + self.room.bytes)];
        if line > start && (ahead.len() < self.room.bytes || memchr(b'\n', ahead).is_some()) {
            return line;
        }
        let half = text.ceil_char_boundary(line + (limit - line) / 2);
        let cut = text[half..limit].rfind([' ', ',', '>', '。']).map(|at| half + at + 1);
        let cut = cut.map_or(limit, |after| text.ceil_char_boundary(after));
        let is_open = |open: char, close: char| {
            text[half..cut]
                .rfind([open, close])
                .map(|at| half + at)
                .filter(|&at| bytes[at] == open as u8)
        };
        match self.document.format {
            Format::Html => is_open('<', '>').or_else(|| is_open('&', ';')).unwrap_or(cut),
            Format::Markdown | Format::Text => cut,
        }
    }

    /// What reopens and what closes the frame that a cut here splits. A header that would crowd
    /// out the rows is not repeated.
    fn edges_at(&self, offset: usize) -> (&str, &str) {
        let text = self.document.text;
        let frame = self.document.structure.frame_around(offset);
        let edges = frame.filter(|frame| frame.body.start < offset && offset < frame.body.end).map(
            |frame| {
                (&text[frame.range.start..frame.body.start], &text[frame.body.end..frame.range.end])
            },
        );
        let is_small = |(opening, closing): &(&str, &str)| {
            opening.len() + closing.len() <= self.room.bytes / 2
                && (self.room / 2).holds(Size::of(opening) + Size::of(closing) + LINE_END)
        };
        edges.filter(is_small).unwrap_or_default()
    }
}
