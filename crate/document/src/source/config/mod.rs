//! Finds the keys of a YAML or TOML file, and leaves the text as it was served. It reads lines and
//! has no grammar, so it also takes the templates and the broken files that a parser would refuse.

mod keys;
mod toml;
mod yaml;

use crate::structure::Structure;
use keys::Keys;

/// Separates the anchor of a key that comes again from its number, as in `tool~2`.
pub(crate) const REPEAT_MARK: char = '~';

const YAML_NAMES: [&str; 5] = [".yml", ".yaml", ".cff", ".clang-format", ".clang-tidy"];
const TOML_NAMES: [&str; 5] = [".toml", "cargo.lock", "poetry.lock", "uv.lock", "pipfile"];

/// The keys of a text whose name or type says that it is YAML or TOML, or which has no extension
/// and reads as one of them throughout. A section's title is its key, and its anchor is the path
/// to that key, such as `jobs.test.steps.0`.
pub fn scan(text: &str, path: &str, content_type: Option<&str>) -> Option<Structure> {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    let is_named = |endings: [&str; 5], media_name| {
        endings.iter().any(|ending| name.ends_with(ending))
            || content_type.is_some_and(|stated| stated.contains(media_name))
    };
    let keys = if is_named(YAML_NAMES, "yaml") {
        yaml::scan(text, Keys::default())
    } else if is_named(TOML_NAMES, "toml") {
        toml::scan(text, Keys::default())
    } else if !name.trim_start_matches('.').contains('.') {
        let mut guesses =
            [toml::scan, yaml::scan].into_iter().map(|scan| scan(text, Keys::guessing()));
        guesses.find(Keys::is_convincing)?
    } else {
        return None;
    };
    Some(keys.finish())
}

/// Writes a path as an anchor has it: `jobs.test.steps.0` for `/jobs/test/steps[0]`.
pub(crate) fn key_path(name: &str) -> String {
    let name = name.trim_start_matches('$').replace(" > ", ".").replace(['"', '\''], "");
    let separators: &[char] = if name.starts_with('/') { &['/'] } else { &['.', '[', ']'] };
    let keys = name.trim_end_matches(':').split(separators).filter(|key| !key.is_empty());
    keys.map(|key| key.replace("~1", "/")).collect::<Vec<_>>().join(".")
}

/// Each line with its offset. A line keeps its end.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |offset, line| {
        *offset += line.len();
        Some((*offset - line.len(), line))
    })
}

#[cfg(test)]
mod tests;
