//! The APIs that allow only so many requests, and how each says that they are spent.

use super::reader::ReaderReply;
use serde::Deserialize;
use url::Url;

/// How long we wait for a limit whose end the API does not give. GitHub asks for a minute.
const USUAL_WAIT_SECONDS: u32 = 60;

/// Stack Exchange's `error_id` for `throttle_violation`.
const THROTTLED: u32 = 502;

/// An API whose limit a token raises.
#[derive(Clone, Copy)]
pub enum Quota {
    /// <https://docs.github.com/en/rest/using-the-rest-api/rate-limits-for-the-rest-api>
    GitHub,
    /// <https://api.stackexchange.com/docs/throttle>
    StackExchange,
}

impl Quota {
    /// Returns the quota that a request for this URL counts against.
    pub fn of(url: &Url) -> Option<Self> {
        match url.domain()? {
            "api.github.com" => Some(Self::GitHub),
            "api.stackexchange.com" => Some(Self::StackExchange),
            _ => None,
        }
    }

    /// Returns the status of the errors whose body alone may tell that the limit is spent.
    pub fn refusal_status(self) -> u16 {
        match self {
            Self::GitHub => 403,
            Self::StackExchange => 400,
        }
    }
}

/// The fields in which either API speaks of its limit.
#[derive(Deserialize)]
struct LimitFields {
    backoff: Option<u32>,
    error_id: Option<u32>,
    #[serde(default, alias = "error_message")]
    message: String,
}

/// Returns how many seconds this reply forbids any further request to its API.
pub(crate) fn backoff_seconds(reply: &ReaderReply, is_refusal: bool) -> Option<u32> {
    let fields = || serde_json::from_str::<LimitFields>(reply.text).ok();
    match Quota::of(reply.url)? {
        // A secondary limit has neither a header nor a code of its own.
        Quota::GitHub => {
            (is_refusal && fields()?.message.contains("rate limit")).then_some(USUAL_WAIT_SECONDS)
        }
        Quota::StackExchange => {
            let LimitFields { backoff, error_id, message } = fields()?;
            // The message ends with "more requests available in 17524 seconds".
            let stated = || message.strip_suffix(" seconds")?.rsplit(' ').next()?.parse().ok();
            (error_id == Some(THROTTLED))
                .then(|| stated().unwrap_or(USUAL_WAIT_SECONDS))
                .or(backoff)
        }
    }
}
