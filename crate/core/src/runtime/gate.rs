//! What the user is asked before a request.

use crate::effect::Permission;
use url::Url;

/// "Always" offers each origin: a raw URL's `*` and `?` would be wildcards in the host's rules.
pub fn for_urls(urls: &[&Url]) -> Permission {
    let origin_rule = |url: &&Url| format!("{}/*", url.origin().ascii_serialization());
    Permission {
        permission: "webfetch",
        patterns: urls.iter().map(ToString::to_string).collect(),
        always: urls.iter().map(origin_rule).collect(),
    }
}

pub fn for_search(query: &str) -> Permission {
    Permission {
        permission: "websearch",
        patterns: vec![query.to_owned()],
        always: vec!["*".into()],
    }
}

/// Whether the user turned a request down at the prompt, which ends a call even if it could have
/// done without that request. A rule's denial does not. The marks are in the errors' names.
pub fn is_personal_refusal(error_name: &str) -> bool {
    ["Rejected", "Corrected", "Declined"].iter().any(|mark| error_name.contains(mark))
}
