//! A Docsify site, whose `#/route` is a Markdown file. <https://docsify.js.org/#/configuration>

use super::script::setting;
use super::{Form, Lead};
use serde::{Deserialize, Serialize};
use url::Url;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Settings {
    base_path: String,
    homepage: String,
    extension: String,
}

pub fn settings(source: &str) -> Option<Settings> {
    let (_, script) =
        source.split_once("$docsify").or_else(|| source.split_once("docsify.min.js"))?;
    let read = |name, usual: &str| setting(script, name).unwrap_or(usual).to_owned();
    Some(Settings {
        base_path: read("basePath", "."),
        homepage: read("homepage", "README.md"),
        extension: read("ext", ".md"),
    })
}

/// The file that a fragment names, and the heading in it.
pub fn lead(settings: &Settings, shell: &Url, fragment: &str) -> Option<(Lead, Option<String>)> {
    let Settings { base_path, homepage, extension } = settings;
    let (route, query) = fragment.split_once('?').unwrap_or((fragment, ""));
    let file = match route.trim_start_matches('/') {
        "" => homepage.clone(),
        folder if folder.ends_with('/') => format!("./{folder}README{extension}"),
        file => format!("./{}{extension}", file.trim_end_matches(extension.as_str())),
    };
    let url =
        shell.join(&format!("{}/", base_path.trim_end_matches('/'))).ok()?.join(&file).ok()?;
    let anchor = query.split('&').find_map(|pair| pair.strip_prefix("id="));
    Some((Form::MarkdownSource.at(url), anchor.map(str::to_owned)))
}
