//! Docsify's sidebar. The site has one page of HTML, whose script shows a Markdown file for each
//! route, so those files are read as its pages. <https://docsify.js.org/#/more-pages>

use super::{Found, IndexFile, Next, Reliability, SiteIndex};
use crate::listing::lister::Lister;
use crate::listing::markdown;
use crate::listing::source::PageSource;
use serde::{Deserialize, Serialize};
use smartfetch_document::script::{setting, values};
use url::Url;

/// The folder that the links of a sidebar start at.
#[derive(Serialize, Deserialize)]
pub struct Docsify {
    root: Url,
}

impl SiteIndex for Docsify {
    const NAME: &'static str = "Docsify sidebar";
    const RELIABILITY: Reliability = Reliability::Guessed;

    fn locate(page: &PageSource, lister: &mut Lister) -> Option<Found<Self>> {
        page.assets().find(|asset| asset.contains("docsify"))?;
        let script = page.html.split_once("$docsify").map_or("", |(_, script)| script);
        // In history mode the route is in the path, so the page's own folder is not the root.
        let is_history = setting(script, "routerMode").is_some_and(|mode| mode == "history");
        let usual_root = || (if is_history { "/" } else { "." }).to_owned();
        let root = page.folder(&setting(script, "basePath").unwrap_or_else(usual_root))?;
        let route = match page.url.path().strip_prefix(root.path()) {
            Some(route) if is_history => route,
            _ => page.url.fragment().unwrap_or(""),
        };
        let homepage = setting(script, "homepage").unwrap_or_else(|| file_of(""));
        let homepage = root.join(&homepage).ok()?;
        let shown = if file_of(route) == file_of("") {
            homepage.clone()
        } else {
            root.join(&file_of(route)).ok()?
        };
        lister.page(shown.as_str());
        lister.page(homepage.as_str());

        // A folder, such as a translation's, may have a sidebar of its own.
        let sidebar = setting(script, "loadSidebar").unwrap_or("_sidebar.md".into());
        let folder = route.trim_start_matches('/').split_once('/').map(|(folder, _)| folder);
        let mut names = Vec::from_iter(folder.map(|folder| format!("./{folder}/{sidebar}")));
        names.push(sidebar);
        if values(script, "loadNavbar").next().is_some() {
            names.push(setting(script, "loadNavbar").unwrap_or("_navbar.md".into()));
        }
        let file =
            |name: &String| Some(Next::at(root.join(name).ok()?, Self { root: root.clone() }));
        let files = names.iter().filter_map(file).collect();
        Some(Found { root: Some(root), shown_page: Some(shown), files })
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        lister.base = self.root;
        markdown::read(file.text, lister, file_of);
        Some(Vec::new())
    }
}

/// Returns the reference, from the root, of the file that a route or a link stands for.
fn file_of(link: &str) -> String {
    if link.contains("://") {
        return link.into();
    }
    let route = link.trim_start_matches(['#', '/']).split(['?', '#']).next().unwrap_or("");
    match route {
        _ if route.is_empty() || route.ends_with('/') => format!("./{route}README.md"),
        _ if route.ends_with(".md") || route.ends_with(".html") => format!("./{route}"),
        _ => format!("./{route}.md"),
    }
}
