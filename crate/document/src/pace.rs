//! Lets long work on the host's thread give way.

use std::cell::Cell;
use std::pin::Pin;

/// The work between two pauses, which takes a few milliseconds.
const STRIDE: usize = 1 << 20;

type Pause<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;

/// Counts work, and pauses after each stride of it. The unit is a byte read by a plain loop.
pub struct Pace<'a> {
    pause: Box<dyn Fn() -> Pause<'a> + 'a>,
    spent: Cell<usize>,
}

impl<'a> Pace<'a> {
    /// `pause` gives the host's other work a turn.
    pub fn new<F: Future<Output = ()> + 'a>(pause: impl Fn() -> F + 'a) -> Self {
        Self { pause: Box::new(move || Box::pin(pause())), spent: Cell::new(0) }
    }

    /// Counts work that was just done, and pauses if a stride is complete.
    pub async fn spend(&self, work: usize) {
        self.spent.set(self.spent.get().saturating_add(work));
        if self.spent.get() >= STRIDE {
            self.spent.set(0);
            (self.pause)().await;
        }
    }
}
