//! Reads `robots.txt`. <https://www.rfc-editor.org/rfc/rfc9309>

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use url::{Position, Url};

/// The names that a site can address us by.
const AGENTS: [&str; 2] = ["opencode-smartfetch", "opencode"];

/// The least that the standard lets a reader stop at.
const MAX_BYTES: usize = 500 << 10;

/// The rules that apply to us. By default there are none.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Robots {
    /// Patterns, each with whether it allows.
    rules: Vec<(String, bool)>,
}

impl Robots {
    /// Also returns the sitemaps that it names.
    pub fn parse(text: &str) -> (Self, Vec<&str>) {
        let (mut ours, mut anyones, mut sitemaps) = (None::<Vec<_>>, Vec::new(), Vec::new());
        let (mut is_ours, mut is_anyones, mut has_rules) = (false, false, false);
        for line in text[..text.floor_char_boundary(MAX_BYTES)].split(['\n', '\r']) {
            let Some((key, value)) = line.split('#').next().and_then(|it| it.split_once(':'))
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
                    if AGENTS.iter().any(|agent| agent.eq_ignore_ascii_case(name)) {
                        is_ours = true;
                        ours.get_or_insert_default();
                    }
                }
                key @ ("allow" | "disallow") => {
                    has_rules = true;
                    let rules = if is_ours { ours.get_or_insert_default() } else { &mut anyones };
                    if (is_ours || is_anyones) && !value.is_empty() {
                        rules.push((decoded(value), key == "allow"));
                    }
                }
                "sitemap" => sitemaps.push(value),
                _ => {}
            }
        }
        (Self { rules: ours.unwrap_or(anyones) }, sitemaps)
    }

    /// Of one call of [`Self::allows`], for a `Pace`.
    pub fn work(&self, url: &Url) -> usize {
        self.rules.len() * url.as_str().len()
    }

    /// The longest rule that matches decides, and `Allow` wins a tie.
    pub fn allows(&self, url: &Url) -> bool {
        let path = decoded(&url[Position::BeforePath..Position::AfterQuery]);
        let matching = self.rules.iter().filter(|(pattern, _)| matches(pattern, &path));
        matching.map(|(pattern, allows)| (pattern.len(), *allows)).max().is_none_or(|(_, it)| it)
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn matches(pattern: &str, path: &str) -> bool {
    let (pattern, is_anchored) =
        pattern.strip_suffix('$').map_or((pattern, false), |it| (it, true));
    let mut pieces = pattern.split('*');
    let Some(rest) = pieces.next().and_then(|first| path.strip_prefix(first)) else { return false };
    let Some(last) = pieces.next_back() else { return !is_anchored || rest.is_empty() };
    let rest = pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1));
    rest.is_some_and(|rest| if is_anchored { rest.ends_with(last) } else { rest.contains(last) })
}
