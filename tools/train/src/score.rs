//! The benchmark's F1, for a quick look while training.

use crate::labels::words;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;

/// Scores the overlap of the words that a parser reads in the Markdown with those of the reference.
pub fn f1(markdown: &str, reference: &str) -> f64 {
    let (found, wanted) = (words(&text_of(markdown)), words(reference));
    if found.is_empty() && wanted.is_empty() {
        return 1.0;
    }
    let mut counts: FxHashMap<&str, [usize; 2]> = FxHashMap::default();
    for (side, words) in [&found, &wanted].into_iter().enumerate() {
        words.iter().for_each(|word| counts.entry(word).or_default()[side] += 1);
    }
    let shared: usize = counts.values().map(|&[a, b]| a.min(b)).sum();
    2.0 * shared as f64 / (found.len() + wanted.len()) as f64
}

fn text_of(markdown: &str) -> String {
    let (mut text, mut in_image) = (String::new(), false);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Start(Tag::Image { .. }) => in_image = true,
            Event::End(TagEnd::Image) => in_image = false,
            Event::Text(part) | Event::Code(part) if !in_image => text += &part,
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. })
            | Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
            ) => {}
            _ => text.push(' '),
        }
    }
    text
}
