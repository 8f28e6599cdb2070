//! Steps a call's future.

use super::effect::{Answer, EffectId, Reply, Step};
use super::mailbox::Mailbox;
use crate::error::Error;
use futures_util::future::LocalBoxFuture;
use smartfetch_document::marks::defuse;
use smartfetch_document::text::without_controls;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

/// One tool call, from its arguments to its answer.
pub struct Call {
    mailbox: Mailbox,
    future: LocalBoxFuture<'static, Result<Answer, Error>>,
    woken: Arc<WakeFlag>,
}

/// Set when one part of a call lets another go on with no effect between them, as a lock does.
#[derive(Default)]
struct WakeFlag(AtomicBool);

impl Wake for WakeFlag {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Call {
    pub(crate) fn new(run: impl AsyncFnOnce(Mailbox) -> Result<Answer, Error> + 'static) -> Self {
        let mailbox = Mailbox::default();
        let future = Box::pin(run(mailbox.clone()));
        Self { mailbox, future, woken: Arc::default() }
    }

    pub fn step(&mut self, reply: Option<(EffectId, Reply)>, now_ms: f64) -> Step {
        self.mailbox.deliver(reply, now_ms);
        let waker = Waker::from(self.woken.clone());
        loop {
            self.woken.0.store(false, Ordering::Relaxed);
            match self.future.as_mut().poll(&mut Context::from_waker(&waker)) {
                Poll::Ready(result) => return self.finish(result),
                Poll::Pending if self.woken.0.load(Ordering::Relaxed) => {}
                Poll::Pending => return self.mailbox.running(),
            }
        }
    }

    fn finish(&self, result: Result<Answer, Error>) -> Step {
        let secrets = self.mailbox.secrets();
        let clean = |text: String| {
            let mut text = secrets.masked(without_controls(&text).into_owned());
            defuse(&mut text);
            text
        };
        match result {
            Ok(Answer { title, output, attachment }) => {
                let (title, output) = (clean(title), secrets.masked(output));
                Step::Done { answer: Answer { title, output, attachment } }
            }
            Err(Error::Refused { .. }) => Step::Refused,
            Err(error) => Step::Failed { message: clean(error.to_string()) },
        }
    }
}
