//! Runs a tool call as an ordinary `async fn`, one poll for each reply from the shim.

use crate::cache::Cache;
use crate::effect::{Answer, Effect, Reader, Reply, Step};
use crate::error::Error;
use crate::options::Options;
use crate::pipeline;
use crate::policy::secrets::Secrets;
use crate::search;
use serde_json::Value;
use smartfetch_document::text::without_controls;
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

/// Both tools. Their calls share one cache.
pub struct Tools {
    options: Rc<Options>,
    cache: Rc<RefCell<Cache>>,
}

impl Tools {
    pub fn new(options: Options) -> Self {
        Self { options: Rc::new(options), cache: Rc::default() }
    }

    pub fn webfetch(&self, arguments: Value, reader: Reader) -> Call {
        let mailbox = Rc::new(Mailbox::default());
        let (shared, options, cache) = (mailbox.clone(), self.options.clone(), self.cache.clone());
        let future =
            async move { pipeline::webfetch(&shared, &options, &cache, &arguments, &reader).await };
        Call { secrets: self.options.header_secrets(), mailbox, future: Box::pin(future) }
    }

    pub fn websearch(&self, arguments: Value, reader: Reader) -> Call {
        let mailbox = Rc::new(Mailbox::default());
        let (shared, options) = (mailbox.clone(), self.options.clone());
        let future =
            async move { pipeline::websearch(&shared, &options, &arguments, &reader).await };
        Call {
            secrets: search::secrets(self.options.environment),
            mailbox,
            future: Box::pin(future),
        }
    }
}

pub struct Call {
    secrets: Secrets,
    mailbox: Rc<Mailbox>,
    future: Pin<Box<dyn Future<Output = Result<Answer, Error>>>>,
}

impl Call {
    pub fn step(&mut self, reply: Option<Reply>, now_ms: f64) -> Step {
        self.mailbox.incoming.set(reply);
        self.mailbox.now_ms.set(now_ms);
        match self.future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(Answer { title, output, attachment })) => {
                let (title, output) = (self.clean(title), self.secrets.masked(output));
                Step::Done { answer: Answer { title, output, attachment } }
            }
            Poll::Ready(Err(Error::Refused { .. })) => Step::Refused,
            Poll::Ready(Err(error)) => Step::Failed { message: self.clean(error.to_string()) },
            Poll::Pending => self.mailbox.outgoing.take().expect("each effect needs a reply"),
        }
    }

    fn clean(&self, text: String) -> String {
        self.secrets.masked(without_controls(&text).into_owned())
    }
}
