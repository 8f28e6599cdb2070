//! What a `Content-Type` header claims.

use data_url::mime::Mime;

const MAX_REPEATS: usize = 16;

/// A repeated header comes as one list. Its last valid type counts, and keeps an earlier charset.
/// <https://fetch.spec.whatwg.org/#concept-header-extract-mime-type>
pub fn single(content_type: &str) -> Option<String> {
    let mut is_quoted = false;
    let values = content_type.split(|c| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    });
    let is_type = |value: &&str| essence(value).is_some_and(|name| name != "*/*");
    let types: Vec<&str> = values.take(MAX_REPEATS).map(str::trim).filter(is_type).collect();
    let Some((last, earlier)) = types.split_last() else {
        return (!content_type.is_empty()).then(|| content_type.to_owned());
    };
    Some(match earlier.iter().rev().find_map(|value| parameter(value, "charset")) {
        Some(charset) if parameter(last, "charset").is_none() => {
            format!("{last}; charset={charset}")
        }
        _ => (*last).to_owned(),
    })
}

/// Returns the type without its parameters, in lower case.
pub fn essence(content_type: &str) -> Option<String> {
    content_type.parse::<Mime>().ok().map(|mime| format!("{}/{}", mime.type_, mime.subtype))
}

/// Returns the value of a parameter, such as `charset`.
pub fn parameter(content_type: &str, name: &str) -> Option<String> {
    content_type.parse::<Mime>().ok()?.get_parameter(name).map(str::to_owned)
}

fn extension(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// Whether a path ends in one of Markdown's extensions.
pub fn is_markdown_path(path: &str) -> bool {
    matches!(extension(path).as_str(), "md" | "mdx" | "markdown")
}

/// Whether a text is meant for people, so that `# ` starts a heading and not a comment.
pub fn is_prose(content_type: Option<&str>, path: &str) -> bool {
    let is_plain = content_type
        .and_then(essence)
        .is_none_or(|name| name == "text/plain" || name.ends_with("rst"));
    let is_script = ["Dockerfile", "Makefile", "CMakeLists.txt", "robots.txt"]
        .iter()
        .any(|name| path.ends_with(name));
    is_plain && !is_script && matches!(extension(path).as_str(), "" | "txt" | "text" | "rst")
}
