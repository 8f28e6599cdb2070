//! Recognises the name of a folder that holds one version of the docs.

use super::languages::Certainty;
use crate::names::is_among;

/// Aliases of the released version, the most telling first.
const CURRENT: [&str; 4] = ["stable", "latest", "current", "release"];

/// Names of a version that is not released. Each may also name an ordinary part of the docs.
const UNRELEASED: &str = "alpha beta canary dev devel develop development edge head main master \
next nightly pre-release preview snapshot trunk unreleased unstable";

/// What may stand before a version's number.
const PREFIXES: [&str; 5] = ["version-", "release-", "pre-", "v", ""];

const MAX_NAME_BYTES: usize = 30;

/// Whether a folder of this name may hold a version.
pub fn is_version(name: &str) -> bool {
    version_certainty(name).is_some()
}

/// Returns how sure it is that a folder of this name holds a version, if it may.
pub fn version_certainty(name: &str) -> Option<Certainty> {
    if CURRENT.contains(&name) {
        return Some(Certainty::Sure);
    }
    if is_among(name, UNRELEASED) {
        return Some(Certainty::Possible);
    }
    let (number, suffix) = number(name)?;
    let is_bare = name.bytes().all(|byte| byte.is_ascii_digit());
    match number.split('.').count() {
        // A longer number is a year or an id, and `01-intro` is a chapter.
        1 if number.len() > 2 || number.starts_with('0') && number.len() > 1 => None,
        1 if is_bare => Some(Certainty::Possible),
        1 if name.starts_with(number) && suffix != ".x" => None,
        _ => Some(Certainty::Sure),
    }
}

/// Splits `v2.1-rc1` into `2.1` and `-rc1`. `2.1-installing` is a chapter, and gives nothing.
fn number(name: &str) -> Option<(&str, &str)> {
    let rest = PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix))?;
    let digits = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
    let (number, suffix) = rest.split_at(rest[..digits].trim_end_matches('.').len());
    let mut words = suffix.split(|c: char| !c.is_ascii_alphabetic());
    let is_stage = |word: &str| {
        word.len() <= 2 || is_among(word, UNRELEASED) || is_among(word, "final lts pre stable")
    };
    let is_number = number.starts_with(|c: char| c.is_ascii_digit());
    (is_number && name.len() <= MAX_NAME_BYTES && words.all(is_stage)).then_some((number, suffix))
}

/// Returns a key that is greatest for the version that a reader most likely uses.
pub fn currency(name: &str) -> impl Ord + use<> {
    let alias = CURRENT.iter().rev().position(|alias| *alias == name);
    let (number, suffix) = number(name).unwrap_or(("", "-"));
    let is_released = ["", ".x", ".x.x"].contains(&suffix) && !name.starts_with("pre-");
    let parts: Vec<u32> = number.split('.').filter_map(|part| part.parse().ok()).collect();
    (alias, is_released, parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_told_from_chapters_and_dates() {
        for name in ["v2", "29.0", "2.x", "3", "next", "2.4.0-SNAPSHOT", "version-1.2", "v1.0-rc.1"]
        {
            assert!(is_version(name), "{name}");
        }
        for name in ["2024", "01", "01-intro", "2.1-installing", "3d", "vue", "v", "2fa", ""] {
            assert!(!is_version(name), "{name}");
        }
    }

    #[test]
    fn the_newest_release_is_the_current_one() {
        let names = ["dev", "3.0.0-rc1", "v2.9", "v2.10", "latest", "stable"];
        assert!(names.is_sorted_by(|a, b| currency(a) < currency(b)));
    }
}
