//! A scripted web, user and clock that answer a call's effects.

use serde_json::{Value, json};
use smartfetch_core::effect::{Answer, Effect, Fault, Head, Reader, Reply, Step};
use smartfetch_core::{Webfetch, convert};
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

#[derive(Default)]
pub struct Web {
    tool: Webfetch,
    /// A URL's responses are given in turn, and the last one again and again.
    responses: HashMap<String, VecDeque<Response>>,
    unread: Vec<u8>,
    pub now_ms: f64,
    pub prompt_ms: f64,
    pub is_blind: bool,
    /// These record the latest call.
    pub asked: Vec<String>,
    pub offered: Vec<String>,
    pub requests: Vec<Head>,
    pub requested: Vec<String>,
    pub bytes_read: usize,
}

impl Web {
    pub fn with(url: &str, response: Response) -> Self {
        Self::default().and(url, response)
    }

    pub fn and(mut self, url: &str, response: Response) -> Self {
        self.responses.entry(url.into()).or_default().push_back(response);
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
        (self.asked, self.offered, self.requests, self.requested, self.bytes_read) =
            Default::default();
        let mut call = self.tool.call(arguments, Reader { reads_images: !self.is_blind });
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
            }
        }
    }

    fn perform(&mut self, effect: Effect, budget_ms: Option<f64>) -> Reply {
        match effect {
            Effect::Ask { permission } => {
                assert_eq!(permission.permission, "webfetch");
                self.asked.extend(permission.patterns);
                self.offered.extend(permission.always);
                self.now_ms += self.prompt_ms;
                Reply::Ok
            }
            Effect::Request { url, headers } => {
                assert!(self.asked.contains(&url), "{url} was requested without permission");
                self.requests.push(Head { status: 0, headers });
                self.requested.push(url.clone());
                self.respond(&url, budget_ms.unwrap())
            }
            Effect::Read { max_bytes } => {
                let bytes: Vec<u8> =
                    self.unread.drain(..max_bytes.min(self.unread.len())).collect();
                self.bytes_read += bytes.len();
                Reply::Bytes(bytes.into())
            }
            Effect::Close => Reply::Ok,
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
            return Reply::Fault(Fault::Threw { code: code.into(), message: "failed".into() });
        }
        self.unread = response.body;
        Reply::Head(Head { status: response.status, headers: response.headers })
    }
}

/// A frontmatter value as written, or "" if the key is left out.
pub fn field<'a>(output: &'a str, key: &str) -> &'a str {
    let mut lines = output.lines().skip(1).take_while(|line| *line != "---");
    lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(": ")).unwrap_or("")
}

pub fn content(output: &str) -> &str {
    output.split_once("\n---\n\n").unwrap().1
}
