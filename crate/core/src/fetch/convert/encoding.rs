//! Carries a converted document from a worker to the host's thread. Decoding a large one in one step
//! would hold up the host, so its text and its lists follow the rest, and are decoded with pauses.

use crate::runtime::job::encoded;
use postcard::Deserializer;
use postcard::de_flavors::Slice;
use serde::Deserialize;
use smartfetch_document::pace::Pace;
use smartfetch_document::structure::Structure;
use smartfetch_formats::Converted;
use std::mem::take;

/// The text goes in pieces of this size. Each ends with a character, so it can be checked by itself.
const PIECE_BYTES: usize = 512 << 10;

/// Decoding a section, an anchor or a frame takes about as long as reading this many bytes.
const ITEM_WORK: usize = 256;

type Input<'a> = Deserializer<'a, Slice<'a>>;

/// Runs in the worker.
pub fn encode(mut converted: Converted) -> Vec<u8> {
    let Converted::Document(document) = &mut converted else { return encoded(&converted) };
    let Structure { sections, anchors, frames, .. } = &mut document.structure;
    let (text, lists) =
        (take(&mut document.content), (take(sections), take(anchors), take(frames)));
    encoded(&(converted, text.len(), pieces(&text), lists))
}

/// Reads what [`encode`] wrote.
pub async fn decode(bytes: &[u8], pace: &Pace<'_>) -> Converted {
    let input = &mut Deserializer::from_bytes(bytes);
    let mut converted = next(input);
    if let Converted::Document(document) = &mut converted {
        document.content = text(input, pace).await;
        document.structure.sections = list(input, pace).await;
        document.structure.anchors = list(input, pace).await;
        document.structure.frames = list(input, pace).await;
    }
    converted
}

fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE_BYTES));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

async fn text(input: &mut Input<'_>, pace: &Pace<'_>) -> String {
    let mut text = String::with_capacity(next(input));
    for piece in next::<Vec<&[u8]>>(input) {
        // The standard check of UTF-8 is slow on text that is not ASCII.
        text += simdutf8::basic::from_utf8(piece).expect("the worker wrote a string");
        pace.spend(piece.len()).await;
    }
    text
}

/// Postcard writes a list as its length and then its items.
async fn list<'a, T: Deserialize<'a>>(input: &mut Input<'a>, pace: &Pace<'_>) -> Vec<T> {
    let length = next(input);
    let mut items = Vec::with_capacity(length);
    for _ in 0..length {
        items.push(next(input));
        pace.spend(ITEM_WORK).await;
    }
    items
}

fn next<'a, T: Deserialize<'a>>(input: &mut Input<'a>) -> T {
    T::deserialize(input).expect("the worker runs the same core")
}

#[cfg(test)]
mod tests {
    use super::{PIECE_BYTES, decode, encode};
    use futures_util::FutureExt;
    use smartfetch_document::Format;
    use smartfetch_document::pace::Pace;
    use smartfetch_formats::kind::SourceKind;
    use smartfetch_formats::{ConvertJob, Converted, Extent, Rendition, Unreadable};
    use std::cell::Cell;

    fn converted(html: &str) -> Converted {
        let rendition = Rendition::new(SourceKind::Html, Format::Markdown, Extent::Main);
        let job = ConvertJob::new(&"https://bay.example/".parse().unwrap(), rendition);
        job.convert_web(html.as_bytes())
    }

    /// Checks that the document arrives unchanged, and counts the pauses on its way.
    fn pauses_for(sent: Converted) -> usize {
        let (expected, pauses) = (format!("{sent:?}"), Cell::new(0));
        let pace = Pace::new(|| async { pauses.set(pauses.get() + 1) });
        let received = decode(&encode(sent), &pace).now_or_never().unwrap();
        assert!(format!("{received:?}") == expected);
        pauses.get()
    }

    #[test]
    fn an_ordinary_page_and_a_refusal_take_no_pause() {
        let page = "<h1>Bay</h1><p id=ebb>The sea leaves the bay.</p><pre>ebb()</pre>";
        assert_eq!(pauses_for(converted(page)), 0);
        assert_eq!(pauses_for(converted("")), 0);
        assert_eq!(pauses_for(Converted::Unreadable(Unreadable::because("it is a scan"))), 0);
    }

    #[test]
    fn a_long_text_takes_pauses_and_is_cut_between_characters() {
        assert!(pauses_for(converted(&"河".repeat(2 * PIECE_BYTES))) >= 2);
    }

    #[test]
    fn long_lists_take_pauses_though_their_text_is_short() {
        for part in ["<h2>Ebb</h2>", "<pre>ebb()</pre>"] {
            assert!(pauses_for(converted(&part.repeat(10_000))) >= 2, "{part}");
        }
    }
}
