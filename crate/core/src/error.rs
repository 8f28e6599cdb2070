//! Every way a call fails, in the words the model reads.

use serde_bytes::ByteBuf;
use smartfetch_formats::kind::SourceKind;
use std::rc::Rc;
use url::Url;

/// Why a call, or one of its requests, failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Invalid argument `{name}`: {problem}")]
    Argument { name: &'static str, problem: String },
    #[error("No request is sent until the user corrects the configuration and restarts. {0}")]
    Config(String),
    #[error("Request failed with status code: {status}{details}")]
    Status {
        status: u16,
        is_rate_limited: bool,
        is_bot_check: bool,
        details: String,
        page: Option<Box<ErrorPage>>,
    },
    /// A failing status with the server's page, written like any result and so with our notices.
    #[error("{error}\n\n{document}")]
    WithDocument { error: Box<Error>, document: String },
    #[error("Request timed out after {seconds} s while {activity}")]
    Timeout { seconds: f64, activity: &'static str },
    #[error("Could not fetch {url}: {cause} ({detail})")]
    Network { url: String, cause: &'static str, detail: String },
    #[error("Could not fetch the whole of {url}. {shortfall}")]
    Incomplete { url: String, shortfall: String },
    #[error("Too many redirects: stopped after {limit}, at {url}")]
    TooManyRedirects { limit: usize, url: String },
    #[error("{url} redirects to a Location that is not a valid URL")]
    BadRedirect { url: String },
    #[error("The page was downloaded but could not be converted: {0}")]
    Conversion(String),
    #[error("The file was downloaded but could not be saved: {0}")]
    Save(String),
    #[error("Refused to fetch {url}: {reason}. The option webfetch.allow_addresses can exempt it.")]
    Address { url: String, reason: &'static str },
    #[error("Refused to fetch {url}: {reason}.")]
    UrlRule { url: String, reason: &'static str },
    #[error("rate limit reached")]
    RateLimited,
    /// Of a request that the call can do without.
    #[error("{0}")]
    Unusable(String),
    #[error("permission was denied")]
    Refused { is_personal: bool },
    #[error("Page {page} is past the end: this result has pages 1 to {count}")]
    PastTheEnd { page: usize, count: usize },
    #[error(
        "The document has changed since its earlier pages were read, and now has pages 1 to {count}. Read it again from page 1."
    )]
    Shortened { count: usize },
    #[error(
        "The search failed. {reasons}. Try again later, or read a URL that you know with webfetch."
    )]
    Search { reasons: String, has_timed_out: bool },
}

/// The text that a server sent with a failing status.
#[derive(Debug)]
pub struct ErrorPage {
    /// The URL that gave it, after any redirects.
    pub url: Url,
    /// Its format.
    pub kind: SourceKind,
    /// The media type that the server stated.
    pub content_type: Option<String>,
    /// The body, with secrets masked.
    pub bytes: Rc<ByteBuf>,
    /// The limit that the body went past.
    pub cut_at: Option<usize>,
    /// Whether the rest of the body did not arrive, or not in time.
    pub is_broken_off: bool,
    /// Whether it has nothing to read until its scripts have run.
    pub is_shell: bool,
    /// All its text, if that is too short to choose a part of.
    pub short_text: Option<String>,
}

/// Marks in the error codes and messages of Node and Bun, and the cause each stands for.
const NETWORK_CAUSES: &[(&[&str], &str)] = &[
    (&["too_many_codings"], "the body is compressed more than 5 times over"),
    (&["no_decoder"], "it was sent with zstd, which this runtime cannot decompress"),
    (&["headers_overflow", "headerstoolarge"], "the response's headers are too large"),
    (&["(407)", "tunnel: 407"], "the proxy requires valid credentials"),
    (&["proxy response", "proxy refused"], "the proxy refused the request"),
    (&["err_invalid_url", "proxyprotocol"], "the proxy's URL is not valid"),
    (&["enotfound", "eai_", "getaddrinfo", "dns"], "DNS lookup failed for the host name"),
    (&["econnrefused", "connectionrefused"], "connection refused"),
    (
        &["cert", "self_signed", "unable_to_verify"],
        "the TLS certificate is not valid; to trust a company's own certificate authority, the user can name its file in NODE_EXTRA_CA_CERTS",
    ),
    (&["tls", "ssl", "eproto"], "the TLS handshake failed"),
    (&["timedout", "timeout"], "the connection timed out"),
    (&["unreach"], "the host is unreachable"),
    (
        &["z_", "zlib", "brotli", "zstd", "err__error", "decompress"],
        "the compressed body is damaged",
    ),
    (
        &["econnreset", "epipe", "socket", "closed", "length_mismatch"],
        "the connection closed early",
    ),
    (&["hpe_", "invalidhttpresponse", "malformed_http"], "the response is not valid HTTP"),
    (&["bad port"], "the runtime blocks this port"),
];

impl Error {
    /// The error for a failing status of which nothing more is known.
    pub fn of_status(status: u16) -> Self {
        let is_rate_limited = status == 429;
        Self::Status {
            status,
            is_rate_limited,
            is_bot_check: false,
            details: "".into(),
            page: None,
        }
    }

    pub fn network(url: &str, code: &str, message: &str) -> Self {
        // The code decides when there is one: a message can hold a host name such as "dns.example".
        let cause = [code, message].iter().find_map(|text| {
            let text = text.to_ascii_lowercase();
            NETWORK_CAUSES.iter().find(|(marks, _)| marks.iter().any(|mark| text.contains(mark)))
        });
        let detail = if code.is_empty() { message.lines().next().unwrap_or("") } else { code };
        Self::Network {
            url: url.to_owned(),
            cause: cause.map_or("network error", |(_, cause)| cause),
            detail: detail.to_owned(),
        }
    }

    /// For a request that the call can do without: why it failed, unless that ends the call.
    pub fn into_reason(self) -> Result<String, Self> {
        match self {
            Self::Refused { is_personal: true } => Err(self),
            Self::Status { status, is_rate_limited: true, .. } => {
                Ok(format!("status {status}, rate limit reached"))
            }
            Self::Status { status, .. } => Ok(format!("status {status}")),
            Self::Network { cause, .. } => Ok(cause.into()),
            Self::Timeout { activity, .. } => Ok(format!("timed out while {activity}")),
            other => Ok(other.to_string()),
        }
    }

    pub fn is_rate_limit(&self) -> bool {
        matches!(self, Self::RateLimited | Self::Status { is_rate_limited: true, .. })
    }

    /// Whether the server never gave a whole answer.
    pub fn is_connection_failure(&self) -> bool {
        matches!(self, Self::Network { .. } | Self::Timeout { .. })
    }
}
