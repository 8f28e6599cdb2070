//! A scripted browser, whose page makes its requests and shows its content at set times.

use crate::web::{Web, filler, threw};
use smartfetch_core::runtime::effect::Reply;
use smartfetch_core::runtime::page_effect::{
    CapturedPage, Exploration, MessageKind, PageActivity, PageCommand, PageGaps, PageMessage,
    PageRequest, PageResponse, PageText, ScriptPlace,
};

const MEASURE_EVERY_MS: f64 = 50.0;

#[derive(Default)]
pub struct Browser {
    /// The times of these two count from the opening of the page.
    requests: Vec<(f64, PageRequest)>,
    contents: Vec<(f64, String)>,
    pub crashes: bool,
    pub spins: bool,
    /// Its thread works without a break until this time.
    pub busy_until_ms: f64,
    /// Its scripts have yet to run until this time.
    pub starting_until_ms: f64,
    pub has_dialog: bool,
    pub gaps: PageGaps,
    on_click: Vec<PageRequest>,
    steps_taken: usize,
    messages: Vec<PageMessage>,
    /// The URL of each page that it has opened.
    pub opened: Vec<String>,
    /// These are of the latest page.
    answers: Vec<(String, Option<PageResponse>)>,
    pub captured_after_ms: f64,
    to_come: Vec<(f64, PageRequest)>,
    opened_ms: f64,
}

pub fn request(resource_type: &str, method: &str, url: &str) -> PageRequest {
    PageRequest {
        id: format!("{method} {url}"),
        url: url.into(),
        method: method.into(),
        headers: Vec::new(),
        body: Some(b"{}".to_vec().into()),
        resource_type: resource_type.into(),
        is_top_frame: true,
        is_too_large: false,
    }
}

pub fn get(url: &str) -> PageRequest {
    request("Fetch", "GET", url)
}

pub fn navigation(url: &str) -> PageRequest {
    request("Document", "GET", url)
}

impl Browser {
    /// Its page shows an article from the start.
    pub fn drawing() -> Self {
        Self::default().showing(0.0, &format!("<main><h1>Drawn</h1><p>{}</main>", filler(4)))
    }

    pub fn showing(mut self, at_ms: f64, html: &str) -> Self {
        self.contents.push((at_ms, html.into()));
        self
    }

    pub fn requesting(self, requests: impl IntoIterator<Item = PageRequest>) -> Self {
        requests.into_iter().fold(self, |browser, request| browser.requesting_at(100.0, request))
    }

    pub fn requesting_at(mut self, at_ms: f64, request: PageRequest) -> Self {
        self.requests.push((at_ms, request));
        self
    }

    /// What the request with this id was answered with. `None` if it was failed.
    pub fn response(&self, id: &str) -> Option<&PageResponse> {
        self.answers.iter().find(|(other, _)| other == id).expect("it was answered").1.as_ref()
    }

    /// The page makes these requests at our first click.
    pub fn requesting_on_click(self, requests: impl IntoIterator<Item = PageRequest>) -> Self {
        Self { on_click: requests.into_iter().collect(), ..self }
    }

    /// `stack` has the URL, line and column of each frame.
    pub fn logging(mut self, kind: MessageKind, text: &str, stack: &[(&str, u32, u32)]) -> Self {
        let place =
            |&(url, line, column): &(&str, _, _)| ScriptPlace { url: url.into(), line, column };
        let stack = stack.iter().map(place).collect();
        self.messages.push(PageMessage { kind, text: text.into(), stack });
        self
    }

    pub fn open(&mut self, url: &str, now_ms: f64) -> Reply {
        self.opened.push(url.into());
        let document = (0.0, navigation(url.split('#').next().unwrap()));
        self.to_come = [document].into_iter().chain(self.requests.clone()).collect();
        (self.opened_ms, self.answers, self.steps_taken) = (now_ms, Vec::new(), 0);
        Reply::Ok
    }

    /// The reply, and how long it takes.
    pub fn perform(&mut self, command: PageCommand, now_ms: f64) -> (f64, Reply) {
        let age_ms = now_ms - self.opened_ms;
        match command {
            PageCommand::Watch if self.crashes => (0.0, threw("", "the page crashed")),
            PageCommand::Watch if self.spins && self.to_come.is_empty() => {
                (f64::INFINITY, Reply::Ok)
            }
            PageCommand::Watch => {
                let then_ms = age_ms + MEASURE_EVERY_MS;
                let due = self.to_come.extract_if(.., |(at_ms, _)| *at_ms <= then_ms);
                let requests = due.map(|(_, request)| request).collect();
                let letters = self.content(then_ms).len() as u32;
                let (content_letters, has_dialog) = (letters, self.has_dialog);
                let text = Some(PageText {
                    letters,
                    content_letters,
                    is_loading: false,
                    is_starting: then_ms < self.starting_until_ms,
                    has_dialog,
                });
                let work_ms = then_ms.min(self.busy_until_ms);
                (MEASURE_EVERY_MS, Reply::Activity(PageActivity { requests, text, work_ms }))
            }
            PageCommand::Answer { request, response } => {
                self.answers.push((request, response));
                (0.0, Reply::Ok)
            }
            PageCommand::Explore => {
                self.steps_taken += 1;
                let exploration = match self.steps_taken {
                    1 if !self.on_click.is_empty() => Exploration::WillClick,
                    2 => {
                        self.to_come.extend(self.on_click.iter().map(|it| (0.0, it.clone())));
                        Exploration::Continues
                    }
                    _ => Exploration::Done,
                };
                (0.0, Reply::Explored(exploration))
            }
            PageCommand::Capture { .. } => {
                self.captured_after_ms = age_ms;
                let html = self.content(age_ms).as_bytes().to_vec().into();
                let (gaps, messages) = (self.gaps.clone(), self.messages.clone());
                (0.0, Reply::Captured(CapturedPage { html, is_cut: false, gaps, messages }))
            }
        }
    }

    fn content(&self, age_ms: f64) -> &str {
        self.contents.iter().rfind(|(at_ms, _)| *at_ms <= age_ms).map_or("", |(_, html)| html)
    }
}

impl Web {
    pub fn using(mut self, browser: Browser) -> Self {
        self.browser = Some(browser);
        self
    }

    pub fn browser(&self) -> &Browser {
        self.browser.as_ref().unwrap()
    }
}
