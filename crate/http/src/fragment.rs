//! What a URL's fragment names.

use url::Url;

/// Returns a URL's fragment, decoded, unless it only stands for the top of the page.
pub fn anchor_of(url: &Url) -> Option<String> {
    let fragment = url.fragment()?.split(":~:").next()?;
    let name = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
    (!matches!(name.as_ref(), "" | "top" | "/")).then(|| name.into_owned())
}
