//! A scripted web, user and clock that answer a call's effects.

use serde_json::{Value, json};
use smartfetch_core::effect::{Answer, Effect, Fault, Head, Reader, Reply, Step, Task};
use smartfetch_core::options::{Environment, Layer, Options};
use smartfetch_core::{Call, Tools, convert};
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

struct Subject(Tools);

impl Default for Subject {
    fn default() -> Self {
        Self(Tools::new(Options::load(&[], |_| None).0))
    }
}

#[derive(Default)]
pub struct Web {
    tools: Subject,
    /// A URL's responses are given in turn, and the last one again and again.
    responses: HashMap<String, VecDeque<Response>>,
    unread: Vec<u8>,
    /// What the resolver answers. Any other name fails.
    pub names: HashMap<&'static str, &'static str>,
    /// Patterns that the host refuses, with the name of its error.
    pub refusals: HashMap<&'static str, &'static str>,
    /// What each model says. Any other hangs.
    pub models: HashMap<&'static str, Result<&'static str, &'static str>>,
    pub reader: Reader,
    pub now_ms: f64,
    pub prompt_ms: f64,
    pub is_blind: bool,
    /// These record the latest call.
    pub asked: Vec<String>,
    pub offered: Vec<String>,
    pub requests: Vec<Head>,
    pub requested: Vec<String>,
    pub posted: Vec<Value>,
    pub tasks: Vec<Task>,
    pub bytes_read: usize,
}

impl Web {
    pub fn options(self, options: Value) -> Self {
        self.options_in(options, |_| None)
    }

    pub fn options_in(self, options: Value, environment: Environment) -> Self {
        let layer =
            Layer { source: "options".into(), bytes: options.to_string().into_bytes().into() };
        let (options, settings) = Options::load(&[layer], environment);
        assert_eq!(settings.problems, [""; 0]);
        Self { tools: Subject(Tools::new(options)), ..self }
    }

    pub fn with(url: &str, response: Response) -> Self {
        Self::default().and(url, response)
    }

    pub fn and(mut self, url: &str, response: Response) -> Self {
        self.responses.entry(url.into()).or_default().push_back(response);
        self
    }

    pub fn unpaged(mut self) -> Self {
        self.reader.is_command = true;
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
        let reader = Reader { reads_images: !self.is_blind, ..self.reader.clone() };
        self.run(self.tools.0.webfetch(arguments, reader))
    }

    pub fn search(&mut self, arguments: Value) -> Result<String, String> {
        Ok(self.run(self.tools.0.websearch(arguments, self.reader.clone()))?.output)
    }

    fn run(&mut self, mut call: Call) -> Result<Answer, String> {
        (self.asked, self.offered, self.requests, self.requested) = Default::default();
        (self.posted, self.tasks, self.bytes_read) = Default::default();
        let mut reply = None;
        loop {
            match call.step(reply, self.now_ms) {
                Step::Perform { effect, deadline_ms } => {
                    reply = Some(
                        self.perform(effect, deadline_ms.map(|deadline| deadline - self.now_ms)),
                    )
                }
                Step::Done { answer } => return Ok(answer),
                Step::Failed { message } => return Err(message),
                Step::Refused => return Err("refused".into()),
            }
        }
    }

    fn perform(&mut self, effect: Effect, budget_ms: Option<f64>) -> Reply {
        match effect {
            Effect::Ask { permission } => {
                let refusal =
                    permission.patterns.iter().find_map(|it| self.refusals.get(it.as_str()));
                if let Some(name) = refusal {
                    return threw(name, "refused");
                }
                self.asked.extend(permission.patterns);
                self.offered.extend(permission.always);
                self.now_ms += self.prompt_ms;
                Reply::Ok
            }
            Effect::Resolve { name } => match self.names.get(name.as_str()) {
                Some(addresses) => Reply::Addresses(addresses.split(' ').map(Into::into).collect()),
                None => threw("ENOTFOUND", "failed"),
            },
            Effect::Prompt { task } => {
                let said = self.models.get(task.model.id.as_str()).copied();
                self.tasks.push(task);
                match said {
                    Some(Ok(text)) => Reply::Answered(text.into()),
                    Some(Err(message)) => threw("", message),
                    None => {
                        self.now_ms += budget_ms.unwrap();
                        Reply::Fault(Fault::TimedOut)
                    }
                }
            }
            Effect::Request { url, headers, body } => {
                let is_permitted =
                    if body.is_some() { !self.asked.is_empty() } else { self.asked.contains(&url) };
                assert!(is_permitted, "{url} was requested without permission");
                self.posted.extend(body.map(|body| serde_json::from_str::<Value>(&body).unwrap()));
                self.requests.push(Head { status: 0, headers });
                self.requested.push(url.clone());
                self.respond(&url, budget_ms.unwrap())
            }
            Effect::Read { max_bytes, .. } => {
                let bytes: Vec<u8> =
                    self.unread.drain(..max_bytes.min(self.unread.len())).collect();
                self.bytes_read += bytes.len();
                Reply::Chunks(vec![bytes.into()])
            }
            Effect::Close | Effect::Pause => Reply::Ok,
            Effect::Convert { job, .. } => Reply::Converted(convert(&job, || {}).pack().into()),
            Effect::Save { stem, extension, .. } => {
                Reply::Saved(format!("/saved/{stem}{extension}"))
            }
        }
    }

    fn respond(&mut self, url: &str, budget_ms: f64) -> Reply {
        let response = match self.responses.get_mut(url) {
            Some(queue) if queue.len() > 1 => queue.pop_front().unwrap(),
            Some(queue) => queue[0].clone(),
            None => failure("ECONNREFUSED"),
        };
        self.now_ms += response.delay_ms.min(budget_ms);
        if response.delay_ms > budget_ms {
            return Reply::Fault(Fault::TimedOut);
        }
        if let Some(code) = response.error_code {
            return threw(code, "failed");
        }
        self.unread = response.body;
        Reply::Head(Head { status: response.status, headers: response.headers })
    }
}

fn threw(code: &str, message: &str) -> Reply {
    Reply::Fault(Fault::Threw { code: code.into(), message: message.into() })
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
