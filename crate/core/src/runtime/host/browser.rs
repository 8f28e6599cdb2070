//! The effects of rendering a page.

use super::{Host, Response};
use crate::error::Error;
use crate::runtime::effect::{Effect, Method, Reply};
use crate::runtime::mailbox::Started;
use crate::runtime::page_effect::{CapturedPage, PageActivity, PageCommand, PageResponse};
use url::Url;

/// A page in the browser. Dropping it closes the page.
pub struct OpenPage(Started);

impl Host {
    /// `None` if there is no such browser.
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

    pub async fn watch_page(&self, page: &OpenPage) -> Result<PageActivity, Error> {
        match self.command(page, PageCommand::Watch).await? {
            Reply::Activity(activity) => Ok(activity),
            other => Err(browser_error(other)),
        }
    }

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

    /// What is stored of a rendered page needs the permissions that its requests did.
    pub async fn permit_origin(&self, url: &Url) -> Result<(), Error> {
        self.gate.permit_origin(url).await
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
