//! The effects as typed functions, under a deadline and behind the gate.

mod browser;

pub use browser::OpenPage;

use super::effect::{Connection, Effect, Fault, Method, ModelTask, Permission, Reply, WorkOrder};
use super::gate::Gate;
use super::job::Job;
use super::mailbox::{Mailbox, Started};
use crate::error::Error;
use crate::http::guard::AddressGuard;
use crate::http::head::Head;
use crate::http::payload::filename::Filename;
use crate::http::route::{Hop, Route};
use crate::options::Options;
use serde_bytes::ByteBuf;
use smartfetch_document::pace::Pace;
use std::cell::Cell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use url::Url;

const LOOKUP_TIMEOUT_MS: f64 = 5000.0;
const MODEL_TIMEOUT_MS: f64 = 30_000.0;

/// The host may first ask its user for consent, and waits a minute for the answer.
const HOST_SEARCH_TIMEOUT_SECONDS: f64 = 90.0;

/// Copying less than this to or from a worker is not worth a trip to the memory budget, or a pause.
const MIN_LARGE_COPY_BYTES: usize = 256 << 10;

/// May refuse a request before anyone is asked about it.
type Restriction = Rc<dyn Fn(&Url) -> Result<(), Error>>;

/// A call's way to the world. Its clones share the gate, and each has a deadline of its own.
#[derive(Clone)]
pub struct Host {
    mailbox: Mailbox,
    gate: Rc<Gate>,
    timeout_seconds: f64,
    deadline_ms: f64,
    restriction: Option<Restriction>,
    is_refresh: bool,
}

/// A response whose body can be read. Dropping it closes the connection.
pub struct Response {
    pub url: Url,
    pub head: Head,
    request: Started,
    is_broken_off: Cell<bool>,
}

impl Response {
    /// Whether the body has ended in the middle of its compressed stream.
    pub fn is_broken_off(&self) -> bool {
        self.is_broken_off.get()
    }
}

impl Host {
    pub fn new(mailbox: Mailbox, options: &Options, timeout_seconds: f64) -> Self {
        Self::behind(Gate::new(mailbox.clone(), options), mailbox, timeout_seconds)
    }

    /// Like [`Self::new`], for URLs that neither the user nor the model chose. None of its requests
    /// reaches a private address.
    pub fn for_strangers(mailbox: Mailbox, options: &Options, timeout_seconds: f64) -> Self {
        let mut gate = Gate::new(mailbox.clone(), options);
        gate.is_for_strangers = true;
        Self::behind(gate, mailbox, timeout_seconds)
    }

    fn behind(gate: Gate, mailbox: Mailbox, timeout_seconds: f64) -> Self {
        Self {
            gate: Rc::new(gate),
            timeout_seconds,
            deadline_ms: mailbox.clock_ms() + timeout_seconds * 1000.0,
            restriction: None,
            is_refresh: false,
            mailbox,
        }
    }

    pub fn now_ms(&self) -> f64 {
        self.mailbox.now_ms()
    }

    pub fn remaining_ms(&self) -> f64 {
        self.deadline_ms - self.mailbox.clock_ms()
    }

    /// The same host, with a deadline no further away than this.
    pub fn within(&self, timeout_ms: f64) -> Self {
        let deadline_ms = self.deadline_ms.min(self.mailbox.clock_ms() + timeout_ms);
        Self { deadline_ms, ..self.clone() }
    }

    /// The same host, with a check that each GET must pass before the gate.
    pub fn restricted(&self, check: impl Fn(&Url) -> Result<(), Error> + 'static) -> Self {
        Self { restriction: Some(Rc::new(check)), ..self.clone() }
    }

    /// The same host. If `is_refresh`, none of its requests shares a download that began earlier.
    pub fn refreshing(self, is_refresh: bool) -> Self {
        Self { is_refresh, ..self }
    }

    pub fn guard(&self) -> &AddressGuard {
        &self.gate.guard
    }

    /// The URLs that the user has allowed for this call.
    pub async fn permitted(&self) -> Vec<Url> {
        self.gate.permitted().await
    }

    /// Tells the user how long work is getting on. It is not masked, so it quotes nothing fetched.
    pub fn progress(&self, message: String) {
        self.mailbox.report(message);
    }

    pub async fn permit_search(&self, query: &str) -> Result<(), Error> {
        self.gate.ask(Permission::Websearch { query: query.to_owned() }).await
    }

    /// One prompt for all of `urls` that this call has not asked for.
    pub async fn permit(&self, urls: &[&Url]) -> Result<(), Error> {
        self.gate.permit(urls).await
    }

    /// What is stored needs the permissions that downloading it did.
    pub async fn permit_route(&self, route: &Route) -> Result<(), Error> {
        for url in route.hops.iter().map(|hop| &hop.to).chain([&route.end]) {
            self.permit(&[url]).await?;
        }
        Ok(())
    }

    /// Passes `url` through the permission and the address guard.
    pub async fn authorize(&self, url: &Url, referrer: Option<&Url>) -> Result<(), Error> {
        self.gate.authorize(url, referrer, self.lookup_timeout_ms()).await
    }

    /// Says why the target of a redirect that was not followed should not be fetched by name.
    pub async fn objection_to(&self, hop: &Hop) -> Option<&'static str> {
        self.gate.objection_to(hop, self.lookup_timeout_ms()).await
    }

    fn lookup_timeout_ms(&self) -> f64 {
        LOOKUP_TIMEOUT_MS.min(self.remaining_ms() / 4.0)
    }

    /// The only way to a page, so no request can skip the gate.
    pub async fn get(
        &self,
        url: &Url,
        referrer: Option<&Url>,
        headers: Vec<(String, String)>,
    ) -> Result<Response, Error> {
        self.restriction.as_ref().map_or(Ok(()), |check| check(url))?;
        let connection = self.gate.admit(url, referrer, self.lookup_timeout_ms()).await?;
        self.send(Method::Get, url, headers, None, connection).await
    }

    /// For a search service, whose address no page or model can choose. With a body it is a POST.
    pub async fn send_to_provider(
        &self,
        url: &Url,
        headers: Vec<(String, String)>,
        body: Option<String>,
    ) -> Result<Response, Error> {
        let method = if body.is_some() { Method::Post } else { Method::Get };
        self.send(method, url, headers, body, self.gate.connection(url)).await
    }

    /// Opens the file that the command has read. The shim answers from memory, so nothing is sent
    /// and nobody is asked.
    pub async fn open_file(&self, url: &Url) -> Result<Response, Error> {
        assert_eq!(url.scheme(), "file");
        self.send(Method::Get, url, Vec::new(), None, self.gate.connection(url)).await
    }

    /// Has the host search with its own provider. Returns the JSON of its answer, and this host with
    /// its whole time again, since the wait may have included the user's.
    pub async fn search(&self, query: String) -> Result<(ByteBuf, Self), Error> {
        let deadline_ms = self.mailbox.clock_ms() + HOST_SEARCH_TIMEOUT_SECONDS * 1000.0;
        let reply = self.mailbox.perform(Effect::Search { query }, deadline_ms).await;
        let deadline_ms = self.mailbox.clock_ms() + self.timeout_seconds * 1000.0;
        let has_timed_out = reply.is_none();
        let reasons = match reply {
            Some(Reply::Searched(answer)) => {
                return Ok((answer, Self { deadline_ms, ..self.clone() }));
            }
            Some(other) => other.into_fault().message,
            None => format!("The host did not answer in {HOST_SEARCH_TIMEOUT_SECONDS} s"),
        };
        Err(Error::Search { reasons, has_timed_out })
    }

    async fn send(
        &self,
        method: Method,
        url: &Url,
        headers: Vec<(String, String)>,
        body: Option<String>,
        connection: Connection,
    ) -> Result<Response, Error> {
        let is_refresh = self.is_refresh;
        let effect =
            Effect::Request { method, url: url.to_string(), headers, body, connection, is_refresh };
        let request = self.mailbox.start(effect, self.deadline_ms);
        match request.reply().await {
            Some(Reply::Head(head)) => {
                Ok(Response { url: url.clone(), head, request, is_broken_off: Cell::default() })
            }
            Some(other) => Err(network_error(url, other)),
            None => Err(self.timeout("waiting for the server to respond")),
        }
    }

    /// Fewer bytes than the least that was wanted mean that the body has ended.
    pub async fn read(
        &self,
        response: &Response,
        wanted: RangeInclusive<usize>,
    ) -> Result<Vec<u8>, Error> {
        let (min_bytes, max_bytes) = wanted.into_inner();
        let reply = loop {
            let effect = Effect::Read { response: response.request.id, min_bytes, max_bytes };
            match self.timed(effect, "reading the body").await? {
                Reply::NoRoom => self.reserve(0).await?,
                reply => break reply,
            }
        };
        response
            .is_broken_off
            .set(response.is_broken_off() || matches!(reply, Reply::BrokenOff(_)));
        match reply {
            Reply::Chunks(mut chunks) if chunks.len() == 1 => Ok(chunks.remove(0).into_vec()),
            Reply::Chunks(chunks) | Reply::BrokenOff(chunks) => {
                Ok(chunks.iter().map(|chunk| chunk.as_slice()).collect::<Vec<_>>().concat())
            }
            other => Err(network_error(&response.url, other)),
        }
    }

    /// Waits until the memory budget has room for `bytes` that this call is about to take.
    pub async fn reserve(&self, bytes: usize) -> Result<(), Error> {
        let activity = "waiting for memory that other calls are using";
        self.timed(Effect::Reserve { bytes }, activity).await.map(drop)
    }

    /// Lets the host's event loop run, if it is time for that. Work on the host's thread calls this
    /// every few milliseconds.
    pub async fn pause(&self) {
        self.mailbox.perform(Effect::Pause, f64::INFINITY).await;
    }

    /// Lets long work on the host's thread give way to the event loop.
    pub fn pace(&self) -> Pace<'_> {
        Pace::new(|| self.pause())
    }

    pub async fn wait(&self, duration_ms: f64) {
        self.mailbox.sleep_until(self.mailbox.clock_ms() + duration_ms).await;
    }

    /// Runs a job in a worker.
    pub async fn work<J: Job>(&self, job: J, body: Rc<ByteBuf>) -> Result<J::Output, Error> {
        let input = serde_json::to_string(&job).expect("a job is plain data");
        let output = self.order(WorkOrder {
            module: J::MODULE,
            name: J::NAME,
            input,
            body,
            preparation: job.preparation(),
        });
        Ok(J::decode(&output.await?, &self.pace()).await)
    }

    async fn order(&self, job: WorkOrder) -> Result<ByteBuf, Error> {
        if job.body.len() >= MIN_LARGE_COPY_BYTES {
            self.reserve(job.body.len()).await?;
        }
        match self.timed(Effect::Work { job }, "converting the page").await? {
            Reply::Worked(output) => {
                // Copying a large output in, and then starting to decode it, each take a turn.
                if output.len() >= MIN_LARGE_COPY_BYTES {
                    self.pause().await;
                }
                Ok(output)
            }
            other => Err(Error::Conversion(other.into_fault().message)),
        }
    }

    /// Each model has its own time, apart from the call's deadline.
    pub async fn prompt(&self, task: ModelTask) -> Result<String, String> {
        let deadline_ms = self.mailbox.clock_ms() + MODEL_TIMEOUT_MS;
        match self.mailbox.perform(Effect::Prompt { task }, deadline_ms).await {
            Some(Reply::Answered(text)) => Ok(text),
            Some(other) => Err(other.into_fault().message),
            None => Err(format!("timed out after {} s", MODEL_TIMEOUT_MS / 1000.0)),
        }
    }

    pub async fn save(
        &self,
        folder: Option<String>,
        Filename { stem, extension }: Filename,
        bytes: Rc<ByteBuf>,
    ) -> Result<String, Error> {
        let effect = Effect::Save { folder, stem, extension, bytes };
        match self.mailbox.perform(effect, f64::INFINITY).await.expect("it has no deadline") {
            Reply::Saved(path) => Ok(path),
            other => Err(Error::Save(other.into_fault().message)),
        }
    }

    /// Gives the effect until the deadline. Past that, it is not even started.
    async fn timed(&self, effect: Effect, activity: &'static str) -> Result<Reply, Error> {
        self.mailbox.perform(effect, self.deadline_ms).await.ok_or_else(|| self.timeout(activity))
    }

    fn timeout(&self, activity: &'static str) -> Error {
        Error::Timeout { seconds: self.timeout_seconds, activity }
    }
}

fn network_error(url: &Url, reply: Reply) -> Error {
    let Fault { code, message } = reply.into_fault();
    Error::network(url.as_str(), &code, &message)
}
