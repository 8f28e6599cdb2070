//! Steps a call's future, and masks secrets in what leaves it for a model or for the user.

use super::effect::{Answer, Effect, EffectId, Permission, Reply, Step};
use super::mailbox::Mailbox;
use crate::error::Error;
use crate::http::secrets::{MASK_NOTICE, shows_mask};
use crate::options::Options;
use futures_util::future::LocalBoxFuture;
use smartfetch_document::marks::defuse;
use smartfetch_document::text::without_controls;
use std::mem::take;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use url::Url;

/// One tool call, from its arguments to its answer.
pub struct Call {
    mailbox: Mailbox,
    options: Rc<Options>,
    future: LocalBoxFuture<'static, Result<Answer, Error>>,
    woken: Arc<WakeFlag>,
}

/// Records that one part of a call has let another go on with no effect between them, as a lock
/// does, so that the future is polled again.
#[derive(Default)]
struct WakeFlag(AtomicBool);

impl Wake for WakeFlag {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Call {
    /// Prepares a call. Nothing runs until the first step.
    pub(crate) fn new(
        options: Rc<Options>,
        run: impl AsyncFnOnce(Mailbox) -> Result<Answer, Error> + 'static,
    ) -> Self {
        let mailbox = Mailbox::default();
        let future = Box::pin(run(mailbox.clone()));
        Self { mailbox, options, future, woken: Arc::default() }
    }

    /// Gives the call the time and an effect's reply, and runs it until it ends or has to wait.
    pub fn step(&mut self, reply: Option<(EffectId, Reply)>, now_ms: f64) -> Step {
        self.mailbox.deliver(reply, now_ms);
        let waker = Waker::from(self.woken.clone());
        loop {
            self.woken.0.store(false, Ordering::Relaxed);
            match self.future.as_mut().poll(&mut Context::from_waker(&waker)) {
                Poll::Ready(result) => return self.finish(result),
                Poll::Pending if self.woken.0.load(Ordering::Relaxed) => {}
                Poll::Pending => return self.masked(self.mailbox.running()),
            }
        }
    }

    /// Bodies were masked as they came. A secret may also come back in a redirect's URL, or show
    /// only once a file has been converted.
    fn masked(&self, mut step: Step) -> Step {
        let Step::Running { start, .. } = &mut step else { return step };
        for (_, effect) in start {
            match effect {
                Effect::Prompt { task } => {
                    task.prompt = self.mailbox.secrets().masked(take(&mut task.prompt));
                }
                Effect::Ask { permission: Permission::Webfetch { urls } } => self.mask_asked(urls),
                Effect::Ask { permission: Permission::PageRequest { url } } => {
                    self.mask_asked(std::slice::from_mut(url));
                }
                _ => {}
            }
        }
        step
    }

    /// Learns the secrets of `urls`, since every source is asked for before it is read, even from
    /// the cache. Only their queries are masked: the host's rules have to see the host and path.
    fn mask_asked(&self, urls: &mut [String]) {
        let sources = Vec::from_iter(urls.iter().flat_map(|url| Url::parse(url)));
        self.mailbox.conceal(self.options.secrets_for(&sources));
        for url in urls {
            let query = url.split_off(url.find('?').unwrap_or(url.len()));
            *url += &self.mailbox.secrets().masked(query);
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
            Err(error) => {
                let mut message = match error {
                    Error::WithDocument { error, document } => {
                        format!("{}\n\n{}", clean(error.to_string()), secrets.masked(document))
                    }
                    other => clean(other.to_string()),
                };
                if !secrets.is_empty() && shows_mask(&message) {
                    message += &format!("\n\n{MASK_NOTICE}");
                }
                Step::Failed { message }
            }
        }
    }
}
