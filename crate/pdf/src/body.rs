//! Measures what is usual in the whole document.

use crate::inline::hyphens::Vocabulary;
use crate::page::PageContent;

/// Sizes are counted in tenths of a point, and steps in twentieths of a size.
const SIZES: usize = 1000;
const STEPS: usize = 54;

const DEFAULT_LEADING: f32 = 1.3;

/// The document's body text.
pub struct BodyText {
    pub size: f32,
    /// The step between a paragraph's lines, in font sizes.
    pub leading: f32,
    pub is_bold: bool,
    pub vocabulary: Vocabulary,
}

impl BodyText {
    pub fn new<'a>(pages: impl Iterator<Item = PageContent<'a>>) -> Self {
        let (mut sizes, mut steps) = (vec![0; SIZES], [0; STEPS]);
        let (mut bold, mut plain, mut vocabulary) = (0, 0, Vocabulary::default());
        for PageContent { pieces, .. } in pages {
            for piece in &pieces {
                // Code, tables and labels may outweigh the prose, but come in shorter pieces.
                let is_prose = !piece.font.is_fixed && piece.text.len() > 40;
                let weight = piece.text.len() * if is_prose { 8 } else { 1 };
                sizes[((piece.size * 10.0).round() as usize).min(SIZES - 1)] += weight;
                *if piece.font.is_bold { &mut bold } else { &mut plain } += weight;
            }
            for pair in pieces.windows(2) {
                let step =
                    (20.0 * (pair[1].baseline - pair[0].baseline) / pair[0].size).round() as usize;
                let goes_on =
                    pair[1].text.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
                        && !pair[0].text.ends_with(['.', ':', '。'])
                        && pair[0].text.len() > 20
                        && !pair[1].font.is_fixed;
                if goes_on && (18..STEPS).contains(&step) {
                    steps[step] += 1;
                }
            }
            vocabulary.add(pieces.iter().map(|piece| piece.text));
        }
        let mode = |counts: &[usize]| {
            (0..counts.len()).rev().max_by_key(|&index| counts[index]).unwrap_or(0)
        };
        let step = mode(&steps);
        Self {
            size: (mode(&sizes) as f32 / 10.0).max(1.0),
            leading: if step == 0 { DEFAULT_LEADING } else { step as f32 / 20.0 },
            is_bold: bold > 2 * plain,
            vocabulary,
        }
    }

    /// A longer step than this is a gap between paragraphs.
    pub fn longest_step(&self, size: f32) -> f32 {
        let step = 1.14 * self.leading + 0.02;
        if (size / self.size - 1.0).abs() < 0.05 { step } else { step.max(1.5) }
    }
}
