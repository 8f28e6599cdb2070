//! Decides whether the answer to a request for Markdown is as good as the page.
//!
//! An author's own Markdown is the best form of a page. But many sites answer with an automatic
//! conversion, a stub or an error, and then the HTML is read. The choice is remembered, so that a
//! site costs one extra request and not one in every call.

use super::Fetcher;
use crate::cache::forms::MarkdownSupport;
use crate::error::Error;
use crate::loaded::{LoadedDocument, Located};
use smartfetch_document::section::{self, Likeness};
use smartfetch_document::text::count_words;
use smartfetch_formats::kind::SourceKind;
use smartfetch_http::media_type::{essence, is_markdown_path};
use url::Url;

/// Markdown with fewer words of its own than this is nearly empty.
const MIN_WORDS: u32 = 15;

/// Markdown that is longer than this is not examined for being nearly empty.
const MAX_STUB_BYTES: usize = 2048;

/// The statuses of a server that has no Markdown for a page, or whose converter broke.
const FAILURE_STATUSES: [u16; 8] = [400, 404, 406, 410, 415, 500, 501, 502];

const CONVERSION_NOTE: &str = "This is the site's automatic conversion to Markdown, which may have \
lost code blocks and anchors. Its HTML could not be read.";

/// Why the HTML may be better than what a request for Markdown got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt<'a> {
    /// The request ended in an error, or in a redirect to a Markdown file that was not followed.
    Failure,
    /// The Markdown was made from the HTML by a program.
    Conversion,
    /// A reader of the site needs the HTML.
    ForReader,
    /// The Markdown has only this many words of its own.
    NearlyEmpty(u32),
    /// The Markdown lacks this anchor.
    NoAnchor(&'a str),
}

/// Returns a reason to ask for the HTML, after a request for `url` that took Markdown.
pub async fn doubt<'a>(
    fetcher: &Fetcher<'_>,
    url: &Url,
    anchor: Option<&'a str>,
    first: &Result<Located, Error>,
) -> Option<Doubt<'a>> {
    if is_markdown_path(url.path()) {
        return None;
    }
    let support = fetcher.cache.borrow_mut().forms.support(url);
    let markdown = match first {
        Ok(Located::Document(loaded)) if stands_for_page(loaded) => loaded,
        Ok(Located::Blocked(blocked)) => {
            return is_markdown_path(blocked.hop().to.path()).then_some(Doubt::Failure);
        }
        Err(Error::Status { status, is_bot_check: false, .. }) => {
            let may_differ =
                support != Some(MarkdownSupport::Absent) || matches!(status, 406 | 415);
            return (may_differ && FAILURE_STATUSES.contains(status)).then_some(Doubt::Failure);
        }
        Err(Error::TooManyRedirects { .. } | Error::Incomplete { .. } | Error::Conversion(_)) => {
            return (support == Some(MarkdownSupport::Offered)).then_some(Doubt::Failure);
        }
        _ => return None,
    };
    if support == Some(MarkdownSupport::Poor) {
        Some(Doubt::Conversion)
    } else if smartfetch_readers::needs_html(&markdown.provenance.route.end) {
        Some(Doubt::ForReader)
    } else if let Some(words @ ..MIN_WORDS) = own_words(markdown) {
        Some(Doubt::NearlyEmpty(words))
    } else {
        let anchor = anchor?;
        (!has_anchor(fetcher, markdown, anchor).await).then_some(Doubt::NoAnchor(anchor))
    }
}

/// Returns the better of the two answers for `url`, and remembers the choice.
pub async fn better(
    fetcher: &Fetcher<'_>,
    url: &Url,
    doubt: Doubt<'_>,
    mut first: Result<Located, Error>,
    second: Result<Located, Error>,
) -> Result<Located, Error> {
    let forms = || std::cell::RefMut::map(fetcher.cache.borrow_mut(), |cache| &mut cache.forms);
    let page = match &second {
        Err(Error::Refused { is_personal: true }) => return second,
        Ok(Located::Document(page)) => Some(page),
        _ => None,
    };
    // A shell counts, since it can be rendered. A bot check or a login form does not.
    let is_usable = page.is_some_and(|page| page.is_shell() || page.converted.verdict().is_none());
    let takes_html = match (doubt, page) {
        (Doubt::Failure, _) => second.is_ok(),
        (Doubt::NoAnchor(anchor), Some(page)) => {
            is_usable && has_anchor(fetcher, page, anchor).await
        }
        (Doubt::NearlyEmpty(words), Some(page)) => {
            let is_elsewhere = page.is_shell() || page.converted.location.is_some();
            is_usable && (is_elsewhere || page.converted.word_count >= words)
        }
        _ => is_usable,
    };
    if !takes_html {
        let support = forms().support(url);
        if let (Doubt::Conversion, Ok(Located::Document(markdown))) = (doubt, &mut first) {
            markdown.notes.push(CONVERSION_NOTE.into());
            forms().learn(url, MarkdownSupport::Offered);
        } else if let (
            Err(Error::Status { status: one, .. }),
            Err(Error::Status { status: other, .. }),
        ) = (&first, &second)
            && one != other
        {
            // A 406 for Markdown would hide that the page is missing or needs a login.
            return second;
        } else if doubt == Doubt::Failure && support.is_none() {
            forms().learn(url, MarkdownSupport::Absent);
        }
        return first;
    }
    // A shell or a page that is short in both forms says nothing against the site's other Markdown,
    // which may be the only form that can be read without a browser.
    let is_full_page = |page: &LoadedDocument| {
        page.kind == SourceKind::Html
            && page.converted.verdict().is_none()
            && page.converted.word_count >= 2 * MIN_WORDS
    };
    if page.is_some_and(is_full_page) || matches!(doubt, Doubt::NoAnchor(_)) {
        forms().learn(url, MarkdownSupport::Poor);
    } else {
        forms().choose_html_for_page(url);
    }
    second
}

/// Whether the server may have sent this text only because Markdown was asked for.
fn stands_for_page(loaded: &LoadedDocument) -> bool {
    let is_plain = || {
        let media_type = loaded.provenance.content_type.as_deref().and_then(essence);
        let is_negotiated = loaded.payload.as_ref().is_some_and(|payload| payload.is_negotiated);
        is_negotiated && media_type.is_some_and(|name| name == "text/plain")
    };
    loaded.kind == SourceKind::Markdown || is_plain()
}

/// Counts the words of a short text. Frontmatter, headings, quoted banners and bare components are
/// left out, since a generator writes those even for a page whose content it could not convert.
fn own_words(markdown: &LoadedDocument) -> Option<u32> {
    let payload =
        markdown.payload.as_ref().filter(|payload| payload.bytes.len() <= MAX_STUB_BYTES)?;
    let text = String::from_utf8_lossy(&payload.bytes);
    let after_frontmatter = text.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    let lines = after_frontmatter.map_or(&*text, |(_, body)| body).lines();
    let own_lines = lines.filter(|line| !line.starts_with(['#', '>', '<']));
    Some(own_lines.map(count_words).sum())
}

async fn has_anchor(fetcher: &Fetcher<'_>, loaded: &LoadedDocument, anchor: &str) -> bool {
    let document = loaded.converted.document(fetcher.wanted.format);
    section::find(document, anchor, Likeness::OtherPunctuation, &fetcher.host.pace())
        .await
        .is_some()
}
