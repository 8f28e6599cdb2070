//! The effects of rendering a page.

use super::{Host, Response};
use crate::error::Error;
use crate::runtime::effect::{Effect, Method, Reply};
use crate::runtime::mailbox::Started;
use crate::runtime::page_effect::{
    CapturedPage, Exploration, PageActivity, PageCommand, PageResponse,
};
use url::Url;

/// A page in the browser. Dropping it closes the page.
pub struct OpenPage(Started);

impl Host {
    /// Starts to load `url` in the named browser, or in any. `None` if there is no such browser.
    pub async fn open_page(
        &self,
        browser: Option<&str>,
        url: &Url,
    ) -> Result<Option<OpenPage>, Error> {
        let effect = Effect::OpenPage { browser: browser.map(Into::into), url: url.to_string() };
        let started = self.mailbox.start(effect, self.deadline_ms);
        match started.reply().await {
            Some(Reply::Ok) => Ok(Some(OpenPage(started))),
            Some(Reply::NoBrowser) => Ok(None),
            Some(other) => Err(browser_error(other)),
            None => Err(self.timeout("waiting for the browser")),
        }
    }

    /// Waits for the page's next requests or measurement.
    pub async fn watch_page(&self, page: &OpenPage) -> Result<PageActivity, Error> {
        match self.command(page, PageCommand::Watch).await? {
            Reply::Activity(activity) => Ok(activity),
            other => Err(browser_error(other)),
        }
    }

    /// Gives the page the response to one of its requests. With none, that request fails.
    pub async fn answer_page(
        &self,
        page: &OpenPage,
        request: &str,
        response: Option<PageResponse>,
    ) -> Result<(), Error> {
        match self.command(page, PageCommand::Answer { request: request.into(), response }).await? {
            Reply::Ok => Ok(()),
            other => Err(browser_error(other)),
        }
    }

    /// Takes one step of scrolling through the page and opening what is closed.
    pub async fn explore_page(&self, page: &OpenPage) -> Result<Exploration, Error> {
        match self.command(page, PageCommand::Explore).await? {
            Reply::Explored(exploration) => Ok(exploration),
            other => Err(browser_error(other)),
        }
    }

    /// Stops the page's scripts, and takes its HTML and its errors.
    pub async fn capture_page(
        &self,
        page: &OpenPage,
        max_bytes: usize,
    ) -> Result<CapturedPage, Error> {
        match self.command(page, PageCommand::Capture { max_bytes }).await? {
            Reply::Captured(captured) => Ok(captured),
            other => Err(browser_error(other)),
        }
    }

    /// Asks for a URL that a rendered page has requested, as reusing its rendering needs.
    pub async fn permit_for_page(&self, url: &Url) -> Result<(), Error> {
        self.gate.permit_for_page(url).await
    }

    /// Whether `url` is known to be on this machine or on a private network.
    pub fn is_private(&self, url: &Url) -> bool {
        self.gate.is_private(url)
    }

    /// The only way out for a request of a rendered `page`, so none can skip the gate.
    pub async fn send_for_page(
        &self,
        method: Method,
        url: &Url,
        page: &Url,
        headers: Vec<(String, String)>,
        body: Option<String>,
    ) -> Result<Response, Error> {
        let connection = self.gate.admit_for_page(url, page, self.lookup_timeout_ms()).await?;
        self.send(method, url, headers, body, connection).await
    }

    async fn command(&self, page: &OpenPage, command: PageCommand) -> Result<Reply, Error> {
        self.timed(Effect::Page { page: page.0.id, command }, "rendering the page").await
    }
}

fn browser_error(reply: Reply) -> Error {
    Error::Unusable(reply.into_fault().message)
}
