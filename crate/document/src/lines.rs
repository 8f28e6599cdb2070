//! The lines of a text, and the fragments that name them.

use crate::pace::Pace;
use memchr::{memchr, memchr_iter};
use std::ops::Range;

const CHUNK_BYTES: usize = 64 << 10;

/// The range of each line, with its line end. This is several times as fast as `split_inclusive`.
pub(crate) fn ranges(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let length = match &text.as_bytes()[start..] {
            [] => return None,
            [b'\n', ..] => 1,
            rest => memchr(b'\n', rest).map_or(rest.len(), |at| at + 1),
        };
        start += length;
        Some(start - length..start)
    })
}

/// The width of the white space that starts a line.
pub(crate) fn indent(line: &str) -> usize {
    let gap = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
    gap.fold(0, |width, byte| if byte == b'\t' { width / 8 * 8 + 8 } else { width + 1 })
}

/// The line numbers of `L10`, `L10-L20`, `L10..L20`, `L10-20` or `L10C5-L20C8`.
pub fn numbers(name: &str) -> Option<(usize, usize)> {
    let number = |text: &str| text.split('C').next()?.parse::<usize>().ok().filter(|&n| n > 0);
    let name = name.strip_prefix('L')?;
    let (first, last) =
        name.split_once('-').or_else(|| name.split_once("..")).unwrap_or((name, name));
    let (first, last) = (number(first)?, number(last.trim_start_matches('L'))?);
    Some((first.min(last), first.max(last)))
}

/// The number of the line that holds this offset, from 1.
pub async fn number_at(text: &str, offset: usize, pace: &Pace<'_>) -> usize {
    let mut number = 1;
    for chunk in text.as_bytes()[..offset].chunks(CHUNK_BYTES) {
        number += memchr_iter(b'\n', chunk).count();
        pace.spend(chunk.len() / 4).await;
    }
    number
}

/// The range of the lines `first` to `last`, or `None` if the text ends before them.
pub async fn span(text: &str, first: usize, last: usize, pace: &Pace<'_>) -> Option<Range<usize>> {
    let start = skip(text, 0, first - 1, pace).await;
    if start == text.len() {
        return None;
    }
    Some(start..skip(text, start, last - first + 1, pace).await)
}

/// The offset that is `count` lines on from `start`.
async fn skip(text: &str, mut start: usize, mut count: usize, pace: &Pace<'_>) -> usize {
    if count == 0 {
        return start;
    }
    for chunk in text.as_bytes()[start..].chunks(CHUNK_BYTES) {
        let here = memchr_iter(b'\n', chunk).count();
        if count <= here {
            return start + memchr_iter(b'\n', chunk).nth(count - 1).map_or(0, |at| at + 1);
        }
        (start, count) = (start + chunk.len(), count - here);
        pace.spend(chunk.len() / 4).await;
    }
    start
}
