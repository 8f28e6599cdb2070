//! Runs a tool call as an ordinary `async fn`, one poll for each reply from the shim.

use crate::cache::Cache;
use crate::effect::{Answer, Effect, Reader, Reply, Step};
use crate::error::Error;
use crate::pipeline;
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Where a running call leaves its next effect and finds the reply.
#[derive(Default)]
pub(crate) struct Mailbox {
    outgoing: Cell<Option<Step>>,
    incoming: Cell<Option<Reply>>,
    now_ms: Cell<f64>,
}

impl Mailbox {
    pub async fn perform(&self, effect: Effect, deadline_ms: Option<f64>) -> Reply {
        self.outgoing.set(Some(Step::Perform { effect, deadline_ms }));
        poll_fn(|_| self.incoming.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub fn now_ms(&self) -> f64 {
        self.now_ms.get()
    }
}

/// The `webfetch` tool. Its calls share one cache.
#[derive(Default)]
pub struct Webfetch {
    cache: Rc<RefCell<Cache>>,
}

impl Webfetch {
    pub fn call(&self, arguments: Value, reader: Reader) -> Call {
        let mailbox = Rc::new(Mailbox::default());
        let (shared, cache) = (mailbox.clone(), self.cache.clone());
        let future = async move { pipeline::webfetch(&shared, &cache, &arguments, reader).await };
        Call { mailbox, future: Box::pin(future) }
    }
}

pub struct Call {
    mailbox: Rc<Mailbox>,
    future: Pin<Box<dyn Future<Output = Result<Answer, Error>>>>,
}

impl Call {
    pub fn step(&mut self, reply: Option<Reply>, now_ms: f64) -> Step {
        self.mailbox.incoming.set(reply);
        self.mailbox.now_ms.set(now_ms);
        match self.future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(answer)) => Step::Done { answer },
            Poll::Ready(Err(error)) => Step::Failed { message: error.to_string() },
            Poll::Pending => self.mailbox.outgoing.take().expect("each effect needs a reply"),
        }
    }
}
