//! Suggests names that are spelled like one that was not found.

use crate::text::lowered;

const MAX_SPELLED_CHARS: usize = 60;

/// The work of offering one text, for a `Pace`.
pub const OFFER_WORK: usize = 20 * MAX_SPELLED_CHARS;

/// Keeps the candidates that are spelled most like a name.
pub struct Nearest<T> {
    wanted: Spelling,
    count: usize,
    min_percent: u32,
    best: Vec<(u32, T)>,
}

impl<T> Nearest<T> {
    /// Will keep `count` candidates.
    pub fn new(name: &str, count: usize) -> Self {
        Self { wanted: Spelling::of(name), count, min_percent: 0, best: Vec::new() }
    }

    /// Passes over candidates that share fewer of their pairs of letters with the name.
    pub fn sharing_at_least(self, min_percent: u32) -> Self {
        Self { min_percent, ..self }
    }

    /// Considers a candidate by the nearest of its `names`. Among equals the earlier candidate
    /// wins.
    pub fn offer(&mut self, candidate: T, names: &[&str]) {
        let shares = names.iter().map(|name| self.wanted.shared_percent(&Spelling::of(name)));
        let share = shares.max().unwrap_or(0);
        let place = self.best.partition_point(|&(other, _)| other >= share);
        if place < self.count && share >= self.min_percent {
            self.best.insert(place, (share, candidate));
            self.best.truncate(self.count);
        }
    }

    /// The candidates that were kept.
    pub fn best_first(self) -> Vec<T> {
        self.best.into_iter().map(|(_, candidate)| candidate).collect()
    }
}

/// The pairs of neighbouring letters in a text, hashed into bits.
struct Spelling([u64; 16]);

impl Spelling {
    fn of(text: &str) -> Self {
        let (mut bits, mut previous) = ([0; 16], 0);
        let letters = lowered(text)
            .take(MAX_SPELLED_CHARS)
            .filter(|c| c.is_ascii_alphanumeric() || !c.is_ascii());
        for letter in letters.map(|c| c as usize) {
            let pair = (std::mem::replace(&mut previous, letter) * 37 + letter) % 1024;
            bits[pair / 64] |= 1 << (pair % 64);
        }
        Self(bits)
    }

    fn shared_percent(&self, other: &Self) -> u32 {
        let count = |join: fn(u64, u64) -> u64| -> u32 {
            self.0.iter().zip(other.0).map(|(&own, other)| join(own, other).count_ones()).sum()
        };
        100 * count(|a, b| a & b) / count(|a, b| a | b).max(1)
    }
}
