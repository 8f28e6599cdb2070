//! Makes one ranking of those of several wordings.

use super::terms::Scores;

/// Favours what one wording ranks high over what all rank low, so a wrong guess adds its few best
/// items and leaves the order of the others.
const POWER: f32 = 1.5;

/// Fuses scores as shares of each wording's best.
#[derive(Default)]
pub struct Fusion {
    best: Scores,
}

impl Fusion {
    /// Takes in an item's scores. Every item is noted before any is fused.
    pub fn note(&mut self, scores: &Scores) {
        self.best.iter_mut().zip(scores).for_each(|(best, score)| *best = best.max(*score));
    }

    /// One score for an item, from 0 to 1.
    pub fn fuse(&self, scores: &Scores) -> f32 {
        let (mut sum, mut wordings) = (0.0, 0.0);
        for (score, &best) in scores.iter().zip(&self.best) {
            if best > 0.0 {
                sum += (score / best).powf(POWER);
                wordings += 1.0;
            }
        }
        if sum > 0.0 { (sum / wordings).powf(POWER.recip()) } else { 0.0 }
    }
}
