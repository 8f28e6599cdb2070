//! A Docsify site, each of whose routes is a Markdown file. <https://docsify.js.org/#/configuration>

use super::reader::{DownloadedPage, Interpretation, ReaderError, ReaderReply, SiteReader};
use super::request::{Endpoint, ReaderPart, ReaderRequest};
use percent_encoding::percent_decode_str;
use regex_lite::RegexBuilder;
use serde::{Deserialize, Serialize};
use smartfetch_document::markdown::{Dialect, links, scan};
use smartfetch_document::script::{objects_at, setting, values};
use smartfetch_document::search::after;
use smartfetch_http::fragment::anchor_of;
use url::{Position, Url};

/// The texts that mark a Docsify page: the name of its settings, or else that of its library.
const MARKS: [&str; 3] = ["$docsify", "docsify.min.js", "/docsify@"];

/// An alias may lead to another, or to itself, so only this many are followed.
const MAX_ALIAS_STEPS: usize = 8;
const MAX_ALIAS_BYTES: usize = 32 << 10;
const MAX_PATTERN_MEMORY: usize = 64 << 10;
const MAX_ROUTE_BYTES: usize = 2048;

const IMAGE_ENDINGS: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif"];

/// The settings of a Docsify site, and the route that is read.
#[derive(Clone, Serialize, Deserialize)]
pub struct Docsify {
    page: Url,
    /// The folder of its Markdown files.
    base: Url,
    extension: String,
    homepage: Option<String>,
    /// Regular expressions for a whole route, each with its replacement.
    aliases: Vec<(String, String)>,
    /// In history mode, what comes before the route in a URL's path. Otherwise the fragment has it.
    history_root: Option<String>,
    /// Whether links start at their file's folder, and not at the root of the docs.
    has_relative_links: bool,
    /// The file that lists the site's pages.
    sidebar: Option<String>,
    /// The route that is read. It starts with a slash.
    route: String,
}

impl SiteReader for Docsify {
    const NAME: &'static str = "docsify";

    fn for_page(
        &DownloadedPage { url, source, is_stub, .. }: &DownloadedPage,
    ) -> Option<ReaderRequest> {
        if !is_stub {
            return None;
        }
        let script = MARKS.iter().find_map(|mark| after(source, mark))?;
        let is_history = setting(script, "routerMode").is_some_and(|mode| mode == "history");
        let folder = setting(script, "basePath").unwrap_or(".".into());
        let folder = format!("{}/", folder.trim_end_matches('/'));
        let base = if is_history { url.join("/").ok()?.join(&folder) } else { url.join(&folder) };
        let base = base.ok()?;
        let history_root = is_history.then(|| {
            let root = base.path().trim_end_matches('/');
            let is_inside = format!("{}/", url.path()).starts_with(base.path());
            if is_inside && base.origin() == url.origin() { root.to_owned() } else { String::new() }
        });
        let route = history_root.as_ref().map_or("", |root| &url.path()[root.len()..]);
        let route = route.trim_start_matches('/').trim_end_matches("index.html");
        Self {
            page: url.clone(),
            base,
            extension: setting(script, "ext").unwrap_or(".md".into()),
            homepage: setting(script, "homepage"),
            aliases: aliases(script),
            has_relative_links: is_on(script, "relativePath"),
            sidebar: setting(script, "loadSidebar")
                .or_else(|| is_on(script, "loadSidebar").then(|| "_sidebar".into())),
            route: format!("/{route}"),
            history_root,
        }
        .request()
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::MarkdownDialect
    }

    fn apply_fragment(self, first: &mut ReaderRequest, asked: &Url) -> Option<String> {
        let fragment = asked.fragment().unwrap_or("");
        if self.history_root.is_some() && !fragment.starts_with('/') {
            return id_in(asked.query().unwrap_or("")).or_else(|| anchor_of(asked));
        }
        let (route, heading) = route_and_heading(fragment);
        *first = Self { route: format!("/{}", route.trim_start_matches('/')), ..self }.request()?;
        heading
    }

    fn read(self, reply: &ReaderReply) -> Result<Interpretation, ReaderError> {
        let text =
            links::resolve_with(reply.text, |link, after| self.target(link, after, reply.url));
        let sidebar = self.sidebar.as_ref().and_then(|file| self.url_of(file));
        let note = match sidebar {
            Some(url) if self.route == "/" => Some(format!("The site's pages are listed at {url}")),
            _ => None,
        };
        Ok(Interpretation::of_part(ReaderPart { note, ..ReaderPart::of_text(with_anchors(&text)) }))
    }
}

impl Docsify {
    fn request(self) -> Option<ReaderRequest> {
        let (route, extension) = (self.aliased(), &self.extension);
        let mut file = match route {
            _ if route.ends_with(extension) || route.ends_with(".html") => route,
            _ if route.ends_with('/') => format!("{route}README{extension}"),
            _ => format!("{route}{extension}"),
        };
        if let Some(homepage) = &self.homepage
            && file == format!("/README{extension}")
        {
            file.clone_from(homepage);
        }
        let is_absolute = ["http://", "https://", "//"].iter().any(|start| file.starts_with(start));
        let file = if is_absolute { file } else { format!("./{}", file.trim_start_matches('/')) };
        let address = self.base.join(&file).ok()?;
        Some(self.at(address))
    }

    fn aliased(&self) -> String {
        let compiled = |pattern: &str| {
            RegexBuilder::new(&format!("^{pattern}$")).size_limit(MAX_PATTERN_MEMORY).build().ok()
        };
        let aliases: Vec<_> = (self.aliases.iter())
            .filter_map(|(pattern, replacement)| Some((compiled(pattern)?, braced(replacement))))
            .collect();
        let mut route = self.route.clone();
        for _ in 0..MAX_ALIAS_STEPS {
            let alias = aliases.iter().find(|(pattern, _)| pattern.is_match(&route));
            let Some((pattern, replacement)) = alias else { break };
            let next = pattern.replace(&route, replacement).into_owned();
            if next == route || next.len() > MAX_ROUTE_BYTES {
                break;
            }
            route = next;
        }
        route
    }

    /// Returns where a link in the file at `file` leads. `after` is the rest of the link's line.
    fn target(&self, link: &str, after: &str, file: &Url) -> Option<Url> {
        if let Some(route) = link.strip_prefix("#/") {
            return self.url_of(&format!("/{route}"));
        }
        let in_file = links::absolute(link, file)?;
        let option = after.trim_start_matches(' ').strip_prefix(['"', '\'']).unwrap_or("");
        let ending = in_file.path().to_ascii_lowercase();
        let is_image = IMAGE_ENDINGS.iter().any(|image| ending.ends_with(image));
        // Docsify leaves these links, and those in HTML attributes, for the browser to resolve.
        if link.starts_with("//") || option.starts_with(":ignore") || after.starts_with('"') {
            self.page.join(link).ok()
        } else if is_image || option.starts_with(":include") {
            if link.starts_with('/') {
                self.base.join(&format!(".{link}")).ok()
            } else {
                Some(in_file)
            }
        } else {
            self.url_of(link)
        }
    }

    /// Returns the address that the site gives a link to a route.
    fn url_of(&self, link: &str) -> Option<Url> {
        let (route, heading) = route_and_heading(link);
        let from = if self.has_relative_links || route.is_empty() { &self.route } else { "/" };
        let resolved = self.page.join(from).ok()?.join(route).ok()?;
        let route = resolved.path();
        let route = route.strip_suffix(self.extension.as_str()).unwrap_or(route);
        let query = heading.map_or(String::new(), |id| format!("?id={id}"));
        let address = match &self.history_root {
            Some(root) => format!("{}{root}{route}{query}", &self.page[..Position::BeforePath]),
            None => format!("{}#{route}{query}", &self.page[..Position::AfterPath]),
        };
        Url::parse(&address).ok()
    }
}

fn is_on(script: &str, name: &str) -> bool {
    values(script, name).any(|value| value.starts_with("true") || value.starts_with("!0"))
}

/// Docsify names a heading with `:id=name`, where other Markdown has `{#name}`.
fn with_anchors(markdown: &str) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for section in scan(markdown, Dialect::Markdown).sections {
        let line = markdown[section.range.start..].lines().next().unwrap_or("").trim_end();
        if let Some((title, id)) = line.rsplit_once(" :id=")
            && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        {
            text.extend([&markdown[copied..section.range.start], title, " {#", id, "}"]);
            copied = section.range.start + line.len();
        }
    }
    text + &markdown[copied..]
}

fn aliases(script: &str) -> Vec<(String, String)> {
    let object = values(script, "alias").find_map(|value| objects_at(value).into_iter().next());
    let mut bytes = 0;
    let fits = |(pattern, replacement): &(String, String)| {
        bytes += pattern.len() + replacement.len();
        bytes <= MAX_ALIAS_BYTES
    };
    object.into_iter().flatten().take_while(fits).collect()
}

/// Puts braces around the groups of a replacement. In JavaScript `$1a` is a group and a letter,
/// which the regex library would read as one name.
fn braced(replacement: &str) -> String {
    (1..=9).fold(replacement.into(), |text: String, group| {
        text.replace(&format!("${group}"), &format!("${{{group}}}"))
    })
}

/// A heading is named as `route?id=heading` or as `route#heading`.
fn route_and_heading(link: &str) -> (&str, Option<String>) {
    let link = link.split(":~:").next().unwrap_or(link);
    let (link, heading) = link.split_once('#').unwrap_or((link, ""));
    let (route, query) = link.split_once('?').unwrap_or((link, ""));
    (route, id_in(query).or_else(|| decoded(heading)))
}

fn id_in(query: &str) -> Option<String> {
    decoded(query.split('&').find_map(|pair| pair.strip_prefix("id="))?)
}

fn decoded(heading: &str) -> Option<String> {
    (!heading.is_empty()).then(|| percent_decode_str(heading).decode_utf8_lossy().into_owned())
}
