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
