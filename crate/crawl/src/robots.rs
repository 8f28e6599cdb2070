//! Reads `robots.txt`. <https://www.rfc-editor.org/rfc/rfc9309>

use crate::scope::{MAX_URL_BYTES, path_of};
use serde::{Deserialize, Serialize};
use smartfetch_http::patterns::matches_wildcards;
use std::fmt::Write;
use url::Url;

/// The standard lets a reader ignore what follows this many bytes.
const MAX_BYTES: usize = 500 << 10;

/// The rules that apply to us. By default there are none.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Robots {
    /// Patterns, each with whether it allows. The first that matches decides.
    rules: Vec<(String, bool)>,
}

impl Robots {
    /// Returns the rules for a crawler that goes by these names, and the references of the sitemaps
    /// that the file names.
    pub fn parse(text: &str, agents: &[String]) -> (Self, Vec<String>) {
        // A rule that was cut short would match more than it should.
        let read = &text[..text.floor_char_boundary(MAX_BYTES)];
        let is_cut = read.len() < text.len();
        let read = if is_cut { &read[..read.rfind(['\n', '\r']).unwrap_or(0)] } else { read };
        let (mut ours, mut anyones, mut sitemaps) = (None::<Vec<_>>, Vec::new(), Vec::new());
        let (mut is_ours, mut is_anyones, mut has_rules) = (false, false, false);
        for line in read.split(['\n', '\r']) {
            let Some((key, value)) = line.split('#').next().and_then(|code| code.split_once(':'))
            else {
                continue;
            };
            let value = value.trim();
            match key.trim().to_ascii_lowercase().as_str() {
                "user-agent" => {
                    if std::mem::take(&mut has_rules) {
                        (is_ours, is_anyones) = (false, false);
                    }
                    let name = value.split(['/', ' ']).next().unwrap_or(value);
                    is_anyones |= name == "*";
                    if agents.iter().any(|agent| agent.eq_ignore_ascii_case(name)) {
                        is_ours = true;
                        ours.get_or_insert_default();
                    }
                }
                key @ ("allow" | "disallow") => {
                    has_rules = true;
                    let rules = if is_ours { ours.get_or_insert_default() } else { &mut anyones };
                    if (is_ours || is_anyones) && !value.is_empty() {
                        rules.push((pattern(value), key == "allow"));
                    }
                }
                "sitemap" if value.len() <= MAX_URL_BYTES => sitemaps.push(value.to_owned()),
                _ => {}
            }
        }
        // The longest rule that matches decides, and `Allow` wins a tie.
        let mut rules = ours.unwrap_or(anyones);
        rules.sort_unstable_by(|a, b| (b.0.len(), b.1, &b.0).cmp(&(a.0.len(), a.1, &a.0)));
        rules.dedup();
        // A rule matches a path's start unless it ends in `$`, and our patterns match all of it.
        for (pattern, _) in &mut rules {
            if pattern.ends_with('$') {
                pattern.pop();
            } else {
                pattern.push('*');
            }
        }
        (Self { rules }, sitemaps)
    }

    /// Estimates the work of matching this URL, so that the caller can yield in time.
    pub fn work(&self, url: &Url) -> usize {
        self.rules.len() * url.as_str().len()
    }

    /// Whether the rules let us fetch this URL.
    pub fn allows(&self, url: &Url) -> bool {
        let path = normalized(path_of(url));
        let deciding = self.rules.iter().find(|(pattern, _)| matches_wildcards(pattern, &path));
        deciding.is_none_or(|&(_, allows)| allows)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.rules.iter().map(|rule| size_of_val(rule) + rule.0.len()).sum()
    }
}

/// Normalizes all of a rule but its wildcards and the `$` that ends it.
fn pattern(rule: &str) -> String {
    let (rule, end) = rule.strip_suffix('$').map_or((rule, ""), |rule| (rule, "$"));
    rule.split('*').map(normalized).collect::<Vec<_>>().join("*") + end
}

/// Gives each byte one spelling, as section 2.2.2 asks. A reserved character such as `/` stays apart
/// from its escape, and a literal `*` or `$` is always escaped, as in section 2.2.3.
fn normalized(text: &str) -> String {
    let (mut spelled, mut at) = (String::with_capacity(text.len()), 0);
    while let Some(&written) = text.as_bytes().get(at) {
        let digits = text.get(at + 1..at + 3).filter(|_| written == b'%');
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        at += if escaped.is_some() { 3 } else { 1 };
        let byte = escaped.unwrap_or(written);
        let is_unreserved = byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
        if is_unreserved || (escaped.is_none() && b":/?#[]@!&'()+,;=".contains(&byte)) {
            spelled.push(byte.into());
        } else {
            write!(spelled, "%{byte:02X}").expect("a string can always grow");
        }
    }
    spelled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_compared_as_the_standard_says() {
        for (rule, path, is_allowed) in [
            ("/%2A", "/page", true),
            ("/a%2a", "/a*", false),
            ("/a%24", "/a$b", false),
            ("/a$b", "/a$b", false),
            ("/a%2Fb", "/a/b", true),
            ("/a/b", "/a%2Fb", true),
            ("/%62%61r", "/bar", false),
            ("/ツ", "/%e3%83%84", false),
            ("/*.pdf$", "/a.pdf?x", true),
        ] {
            let (robots, _) = Robots::parse(&format!("User-agent: *\nDisallow: {rule}"), &[]);
            let url = Url::parse(&format!("https://a.example{path}")).unwrap();
            assert_eq!(robots.allows(&url), is_allowed, "{rule} {path}");
        }
    }
}
