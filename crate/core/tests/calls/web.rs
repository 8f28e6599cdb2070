//! A scripted web, user and clock that answer a call's effects.

use crate::browser::Browser;
use serde_json::{Value, json};
use smartfetch_core::http::head::Head;
use smartfetch_core::options::{Author, Environment, Layer, Options};
use smartfetch_core::runtime::caller::Caller;
use smartfetch_core::runtime::effect::{
    Answer, Connection, Effect, EffectId, Fault, Method, ModelTask, Permission, Reply, Step,
};
use smartfetch_core::runtime::job::WorkerModule;
use smartfetch_core::{Call, Tools, run_documents_job, run_web_job};
use std::collections::{HashMap, VecDeque};

#[derive(Clone, Default)]
pub struct Response {
    status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
    delay_ms: f64,
    error_code: Option<&'static str>,
}

pub fn status(status: u16) -> Response {
    Response { status, ..Response::default() }
}

pub fn typed(content_type: &str, body: impl AsRef<[u8]>) -> Response {
    status(200).header("content-type", content_type).body(body)
}

pub fn text(body: &str) -> Response {
    typed("text/plain", body)
}

pub fn html(body: &str) -> Response {
    typed("text/html", body)
}

pub fn markdown(body: &str) -> Response {
    typed("text/markdown", body)
}

pub fn redirect(location: &str) -> Response {
    status(302).header("location", location)
}

pub fn failure(code: &'static str) -> Response {
    Response { error_code: Some(code), ..Response::default() }
}

impl Response {
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    pub fn body(self, body: impl AsRef<[u8]>) -> Self {
        Self { body: body.as_ref().to_vec(), ..self }
    }

    pub fn after_seconds(self, seconds: f64) -> Self {
        Self { delay_ms: seconds * 1000.0, ..self }
    }
}

/// The tools, and the host that calls them.
pub struct Subject {
    pub tools: Tools,
    pub caller: Caller,
}

impl Default for Subject {
    fn default() -> Self {
        let caller = Caller {
            user_agent: "opencode".into(),
            max_bytes: Some(51_200.0),
            max_lines: Some(2000.0),
            ..Caller::default()
        };
        Self { tools: Tools::new(Options::load(&[], |_| None, |_| None).0), caller }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Refusal {
    ByRule,
    ByUser,
}

#[derive(Default)]
pub struct Web {
    pub host: Subject,
    /// A URL's responses are given in turn, and the last one again and again.
    responses: HashMap<String, VecDeque<Response>>,
    /// The rest of each open response.
    unread: HashMap<EffectId, Vec<u8>>,
    /// What the resolver answers, where "" is a failure. Any other name has a public address.
    pub names: HashMap<&'static str, &'static str>,
    /// The URLs and queries that the host refuses.
    pub refusals: HashMap<&'static str, Refusal>,
    /// What each model says. Any other hangs.
    pub models: HashMap<&'static str, Result<&'static str, &'static str>>,
    /// What the host's own search answers. It fails if there is nothing.
    pub host_search: Option<Value>,
    /// By default none is installed.
    pub browser: Option<Browser>,
    pub now_ms: f64,
    pub prompt_ms: f64,
    pub is_blind: bool,
    /// These record the latest call.
    pub asked: Vec<String>,
    pub requests: Vec<Head>,
    pub requested: Vec<String>,
    pub methods: Vec<Method>,
    pub connections: Vec<Connection>,
    pub posted: Vec<Value>,
    pub tasks: Vec<ModelTask>,
    pub bytes_read: usize,
    pub job_count: usize,
}

impl Web {
    pub fn options(self, options: Value) -> Self {
        self.options_in(options, |_| None)
    }

    pub fn options_in(mut self, options: Value, environment: Environment) -> Self {
        let layer = Layer {
            source: "options".into(),
            content: Ok(options.to_string().into_bytes().into()),
            author: Author::Program,
        };
        let (options, settings) = Options::load(&[layer], environment, |_| None);
        assert_eq!(settings.problems, [""; 0]);
        self.host.tools = Tools::new(options);
        self
    }

    pub fn with(url: &str, response: Response) -> Self {
        Self::default().and(url, response)
    }

    pub fn and(mut self, url: &str, response: Response) -> Self {
        self.responses.entry(url.into()).or_default().push_back(response);
        self
    }

    pub fn unpaged(mut self) -> Self {
        self.host.caller.is_command = true;
        self
    }

    pub fn wait_seconds(&mut self, seconds: f64) {
        self.now_ms += seconds * 1000.0;
    }

    pub fn get(&mut self, url: &str) -> String {
        self.output(json!({ "url": url }))
    }

    pub fn output(&mut self, arguments: Value) -> String {
        self.call(arguments).unwrap().output
    }

    pub fn error(&mut self, arguments: Value) -> String {
        self.call(arguments).unwrap_err()
    }

    pub fn call(&mut self, arguments: Value) -> Result<Answer, String> {
        let caller = Caller { reads_images: !self.is_blind, ..self.host.caller.clone() };
        self.run(self.host.tools.webfetch(arguments, caller))
    }

    pub fn search(&mut self, arguments: Value) -> Result<String, String> {
        Ok(self.run(self.host.tools.websearch(arguments, self.host.caller.clone()))?.output)
    }

    fn run(&mut self, mut call: Call) -> Result<Answer, String> {
        (self.asked, self.requests, self.requested) = Default::default();
        (self.methods, self.posted, self.tasks, self.bytes_read) = Default::default();
        self.job_count = 0;
        self.connections.clear();
        // The replies on their way, with when each arrives.
        let (mut coming, mut delivery) = (Vec::<(f64, EffectId, Reply)>::new(), None);
        loop {
            let (start, stop, wake_at_ms) = match call.step(delivery.take(), self.now_ms) {
                Step::Running { start, stop, wake_at_ms, .. } => (start, stop, wake_at_ms),
                Step::Done { answer } => return Ok(answer),
                Step::Failed { message } => return Err(message),
                Step::Refused => return Err("refused".into()),
            };
            coming.retain(|(_, id, _)| !stop.contains(id));
            self.unread.retain(|id, _| !stop.contains(id));
            for (id, effect) in start {
                let (delay_ms, reply) = self.perform(id, effect);
                coming.push((self.now_ms + delay_ms, id, reply));
            }
            coming.sort_by(|a, b| a.0.total_cmp(&b.0));
            let wake_at_ms = wake_at_ms.unwrap_or(f64::MAX);
            if coming.first().is_some_and(|(at_ms, ..)| *at_ms <= wake_at_ms) {
                let (at_ms, id, reply) = coming.remove(0);
                (self.now_ms, delivery) = (at_ms, Some((id, reply)));
            } else {
                assert!(wake_at_ms < f64::MAX, "the call would wait for ever");
                self.now_ms = wake_at_ms;
            }
        }
    }

    /// The reply, and how long it takes.
    fn perform(&mut self, id: EffectId, effect: Effect) -> (f64, Reply) {
        let at_once = match effect {
            Effect::Ask { permission } => return self.ask(permission),
            Effect::Resolve { name } => match self.names.get(name.as_str()) {
                Some(&"") => threw("ENOTFOUND", "failed"),
                Some(addresses) => Reply::Addresses(addresses.split(' ').map(Into::into).collect()),
                None => Reply::Addresses(vec!["203.0.113.1".into()]),
            },
            Effect::Prompt { task } => {
                let said = self.models.get(task.model.id.as_str()).copied();
                self.tasks.push(task);
                match said {
                    Some(Ok(text)) => Reply::Answered(text.into()),
                    Some(Err(message)) => threw("", message),
                    None => return (f64::INFINITY, Reply::Ok),
                }
            }
            Effect::Request { method, url, headers, body, connection, .. } => {
                let is_to_provider = body.is_some() || url.contains("/search?q=");
                let is_permitted =
                    if is_to_provider { !self.asked.is_empty() } else { self.asked.contains(&url) };
                self.methods.push(method);
                self.connections.push(connection);
                assert!(is_permitted, "{url} was requested without permission");
                self.posted.extend(body.map(|body| serde_json::from_str::<Value>(&body).unwrap()));
                self.requests.push(Head { status: 0, headers });
                self.requested.push(url.clone());
                return self.respond(id, &url);
            }
            Effect::Read { response, max_bytes, .. } => {
                let unread = self.unread.get_mut(&response).expect("the response is open");
                let bytes: Vec<u8> = unread.drain(..max_bytes.min(unread.len())).collect();
                self.bytes_read += bytes.len();
                Reply::Chunks(vec![bytes.into()])
            }
            Effect::OpenPage { url, .. } => match &mut self.browser {
                Some(browser) => browser.open(&url, self.now_ms),
                None => Reply::NoBrowser,
            },
            Effect::Page { command, .. } => {
                return self.browser.as_mut().unwrap().perform(command, self.now_ms);
            }
            Effect::Search { query } => {
                self.posted.push(query.into());
                match &self.host_search {
                    Some(answer) => Reply::Searched(answer.to_string().into_bytes().into()),
                    None => threw("", "The host has no provider"),
                }
            }
            Effect::Pause | Effect::Reserve { .. } => Reply::Ok,
            Effect::Work { job } => {
                self.job_count += 1;
                let run = match job.module {
                    WorkerModule::Web => run_web_job,
                    WorkerModule::Documents => run_documents_job,
                };
                Reply::Worked(run(job.name, &job.input, &job.body).into())
            }
            Effect::Save { stem, extension, .. } => {
                Reply::Saved(format!("/saved/{stem}{extension}"))
            }
        };
        (0.0, at_once)
    }

    fn ask(&mut self, permission: Permission) -> (f64, Reply) {
        let subjects = match permission {
            Permission::Webfetch { urls } => urls,
            Permission::PageRequest { url } => vec![url],
            Permission::Websearch { query } => vec![query],
        };
        if let Some(&refusal) = subjects.iter().find_map(|it| self.refusals.get(it.as_str())) {
            return (0.0, Reply::Refused { is_personal: refusal == Refusal::ByUser });
        }
        self.asked.extend(subjects);
        (self.prompt_ms, Reply::Ok)
    }

    fn respond(&mut self, id: EffectId, url: &str) -> (f64, Reply) {
        let response = match self.responses.get_mut(url) {
            Some(queue) if queue.len() > 1 => queue.pop_front().unwrap(),
            Some(queue) => queue[0].clone(),
            None => failure("ECONNREFUSED"),
        };
        if let Some(code) = response.error_code {
            return (response.delay_ms, threw(code, "failed"));
        }
        self.unread.insert(id, response.body);
        let head = Head { status: response.status, headers: response.headers };
        (response.delay_ms, Reply::Head(head))
    }
}

pub fn threw(code: &str, message: &str) -> Reply {
    Reply::Fault(Fault { code: code.into(), message: message.into() })
}

/// A frontmatter value as written, or "" if the key is left out.
pub fn field<'a>(output: &'a str, key: &str) -> &'a str {
    let mut lines = output.lines().skip(1).take_while(|line| *line != "---");
    lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(": ")).unwrap_or("")
}

pub fn content(output: &str) -> &str {
    output.split_once("\n---\n\n").unwrap().1
}

/// Prose that is long enough to count as content, and has no word that a test looks for.
pub fn filler(sentences: usize) -> String {
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit sed tempor. ".repeat(sentences)
}

#[track_caller]
pub fn assert_has(output: &str, wanted: &[&str], unwanted: &[&str]) {
    for part in wanted {
        assert!(output.contains(part), "{part:?} is missing from:\n{output}");
    }
    for part in unwanted {
        assert!(!output.contains(part), "{part:?} is in:\n{output}");
    }
}

/// Nothing that could drive a terminal or hide from a person.
#[track_caller]
pub fn assert_visible(output: &str) {
    let is_tag = |c| matches!(c, '\u{e0000}'..='\u{e007f}');
    let is_hidden = |c: char| is_tag(c) || (c.is_control() && !"\t\r\n".contains(c));
    assert!(!output.contains(is_hidden), "{output:?}");
}
