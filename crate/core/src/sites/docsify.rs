//! A Docsify site, whose `#/route` is a Markdown file. <https://docsify.js.org/#/configuration>

use super::reader::{Endpoint, SitePage, SiteReader, SiteRequest};
use super::script::setting;
use serde::{Deserialize, Serialize};
use url::Url;

/// The settings of a Docsify site.
#[derive(Serialize, Deserialize)]
pub struct Docsify {
    /// The folder of its Markdown files.
    base: Url,
    extension: String,
}

impl SiteReader for Docsify {
    const NAME: &'static str = "docsify";

    fn for_page(&SitePage { url, source, is_stub, .. }: &SitePage) -> Option<SiteRequest> {
        if !is_stub {
            return None;
        }
        let (_, script) =
            source.split_once("$docsify").or_else(|| source.split_once("docsify.min.js"))?;
        let read = |name, usual| setting(script, name).unwrap_or(usual);
        let base = url.join(&format!("{}/", read("basePath", ".").trim_end_matches('/'))).ok()?;
        let homepage = base.join(read("homepage", "README.md")).ok()?;
        Some(Self { base, extension: read("ext", ".md").to_owned() }.at(homepage))
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::MarkdownSource
    }

    fn apply_fragment(self, first: &mut SiteRequest, asked: &Url) -> Option<String> {
        let Self { base, extension } = self;
        let fragment = asked.fragment()?;
        let (route, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let file = match route.trim_start_matches('/') {
            "" => None,
            folder if folder.ends_with('/') => Some(format!("./{folder}README{extension}")),
            file => Some(format!("./{}{extension}", file.trim_end_matches(extension.as_str()))),
        };
        if let Some(file) = file {
            first.url = base.join(&file).ok()?.into();
        }
        query.split('&').find_map(|pair| pair.strip_prefix("id=")).map(str::to_owned)
    }
}
