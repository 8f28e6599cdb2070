//! Where a running call leaves its effects and finds their replies.

use super::effect::{Effect, EffectId, Reply, Step};
use crate::http::secrets::Secrets;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

/// The effects of one call, and its clock.
#[derive(Clone, Default)]
pub struct Mailbox(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    now_ms: f64,
    /// How long the user has been at prompts.
    asked_ms: f64,
    last_id: EffectId,
    open: BTreeMap<EffectId, Slot>,
    to_start: Vec<(EffectId, Effect)>,
    to_stop: Vec<EffectId>,
    progress: Option<String>,
    secrets: Secrets,
}

struct Slot {
    /// On the call's clock.
    deadline_ms: f64,
    /// Whether the shim has something to stop: work under way, or an open response.
    is_held: bool,
    is_ask: bool,
    reply: Option<Reply>,
    waker: Option<Waker>,
}

impl State {
    fn clock_ms(&self) -> f64 {
        self.now_ms - self.asked_ms
    }

    fn is_asking(&self) -> bool {
        self.open.values().any(|slot| slot.is_ask && slot.reply.is_none())
    }
}

impl Mailbox {
    /// The time of day, for what outlives the call.
    pub fn now_ms(&self) -> f64 {
        self.0.borrow().now_ms
    }

    /// The clock of deadlines, which stands still while the user is at a prompt.
    pub fn clock_ms(&self) -> f64 {
        self.0.borrow().clock_ms()
    }

    pub fn report(&self, progress: String) {
        self.0.borrow_mut().progress = Some(progress);
    }

    /// Has these masked from now on in all that leaves the call, but for its requests.
    pub fn conceal(&self, secrets: Secrets) {
        self.0.borrow_mut().secrets.extend(&secrets);
    }

    pub(super) fn secrets(&self) -> Secrets {
        self.0.borrow().secrets.clone()
    }

    pub fn start(&self, effect: Effect, deadline_ms: f64) -> Started {
        self.open(Some(effect), deadline_ms)
    }

    pub async fn sleep_until(&self, clock_ms: f64) {
        self.open(None, clock_ms).reply().await;
    }

    fn open(&self, effect: Option<Effect>, deadline_ms: f64) -> Started {
        let mut state = self.0.borrow_mut();
        state.last_id += 1;
        let (id, is_ask) = (state.last_id, matches!(effect, Some(Effect::Ask { .. })));
        let slot =
            Slot { deadline_ms, is_held: effect.is_some(), is_ask, reply: None, waker: None };
        state.to_start.extend(effect.map(|effect| (id, effect)));
        state.open.insert(id, slot);
        Started { id, mailbox: self.clone() }
    }

    /// For an effect that leaves nothing open. `None` if the deadline came first.
    pub async fn perform(&self, effect: Effect, deadline_ms: f64) -> Option<Reply> {
        let started = self.start(effect, deadline_ms);
        let reply = started.reply().await?;
        self.0.borrow_mut().open.entry(started.id).and_modify(|slot| slot.is_held = false);
        Some(reply)
    }

    /// Moves the clock, and wakes what has had its reply or is out of time.
    pub(super) fn deliver(&self, reply: Option<(EffectId, Reply)>, now_ms: f64) {
        let state = &mut *self.0.borrow_mut();
        if state.is_asking() {
            state.asked_ms += now_ms - state.now_ms;
        }
        state.now_ms = now_ms;
        if let Some((id, reply)) = reply {
            state.open.entry(id).and_modify(|slot| slot.reply = Some(reply));
        }
        let clock_ms = state.clock_ms();
        for slot in state.open.values_mut() {
            if (slot.reply.is_some() || slot.deadline_ms <= clock_ms)
                && let Some(waker) = slot.waker.take()
            {
                waker.wake();
            }
        }
    }

    /// What the shim has to do for the call to go on.
    pub(super) fn running(&self) -> Step {
        let state = &mut *self.0.borrow_mut();
        let awaited = state.open.values().filter(|slot| slot.waker.is_some());
        let nearest_ms = awaited.map(|slot| slot.deadline_ms).reduce(f64::min);
        let nearest_ms = nearest_ms.expect("a call waits only for its effects");
        Step::Running {
            wake_at_ms: (nearest_ms.is_finite() && !state.is_asking())
                .then_some(nearest_ms + state.asked_ms),
            start: std::mem::take(&mut state.to_start),
            progress: state.progress.take(),
            stop: std::mem::take(&mut state.to_stop),
        }
    }
}

/// An effect that the shim was given. Dropping this stops it.
pub struct Started {
    pub id: EffectId,
    mailbox: Mailbox,
}

impl Started {
    /// `None` if the deadline came first.
    pub async fn reply(&self) -> Option<Reply> {
        poll_fn(|context| {
            let mut state = self.mailbox.0.borrow_mut();
            let clock_ms = state.clock_ms();
            let slot = state.open.get_mut(&self.id).expect("a slot lives as long as its handle");
            if slot.reply.is_some() || slot.deadline_ms <= clock_ms {
                return Poll::Ready(slot.reply.take());
            }
            slot.waker = Some(context.waker().clone());
            Poll::Pending
        })
        .await
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        let mut state = self.mailbox.0.borrow_mut();
        let is_held = state.open.remove(&self.id).is_some_and(|slot| slot.is_held);
        if let Some(place) = state.to_start.iter().position(|(id, _)| *id == self.id) {
            state.to_start.remove(place);
        } else if is_held {
            state.to_stop.push(self.id);
        }
    }
}
