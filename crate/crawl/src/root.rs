//! Finds the root of the documentation that a page belongs to.
//!
//! The root should hold all of the page's manual, in the page's version and language, and no other
//! project. A generator's own word counts most, then the names of folders, then where the page's
//! links lead.

use crate::editions::languages::{Certainty, language_certainty, primary};
use crate::editions::markers::is_version;
use crate::names::{is_docs_folder, is_docs_section};
use crate::scope::{Scope, hosts_many_projects};
use crate::survey::Survey;
use crate::survey::page::PageFacts;
use smartfetch_document::llms::page_path;
use url::Url;

/// The share of a page's links that a folder needs to be taken for a version of the docs, or for the
/// folder that a site was built for. The other links lead to other versions or to the owner's site.
const LOW_SHARE: f32 = 1.0 / 3.0;

/// The share that a folder needs to be taken for the docs, or for a project.
const HALF_SHARE: f32 = 0.5;

/// A folder of any name is a manual by itself if it has this many of a page's links, and this share.
const MENU_LINKS: usize = 15;
const MENU_SHARE: f32 = 0.8;

/// Where a page's documentation starts.
pub struct Root {
    /// The folder whose pages are read.
    pub scope: Scope,
    /// The folder that the site was built for, where its lists are. It holds `scope`.
    pub site: Scope,
    /// Whether the page's links chose `scope`, so that the site may well be larger.
    pub is_guessed: bool,
}

/// The pages that one page links to, apart from itself and its translations.
struct Links<'a> {
    page: &'a str,
    paths: Vec<&'a str>,
}

impl<'a> Links<'a> {
    fn new(page: &'a Url, survey: &'a Survey) -> Self {
        let (listing, page) = (&survey.listing, page_path(page.path()));
        let mut is_translation = vec![false; listing.paths.len()];
        listing.languages.iter().for_each(|&(number, _)| is_translation[number as usize] = true);
        let own = listing.paths.iter().zip(is_translation).filter(|(_, is_other)| !is_other);
        let paths = own.map(|(path, _)| path).filter(|path| page_path(path) != page);
        Self { page, paths: paths.take(2000).collect() }
    }

    fn count_in(&self, folder: &Scope) -> usize {
        self.paths.iter().filter(|path| folder.holds_path(path)).count()
    }

    /// Whether the folder has this share of the links. Breadcrumbs to the folders above it do not
    /// count against it, and a page with no other links rules out no folder.
    fn has_share(&self, folder: &Scope, share: f32) -> bool {
        let is_breadcrumb = |path: &str| self.page.starts_with(&format!("{}/", page_path(path)));
        let outside =
            self.paths.iter().filter(|path| !folder.holds_path(path) && !is_breadcrumb(path));
        let inside = self.count_in(folder) as f32;
        inside >= share * (inside + outside.count() as f32)
    }

    /// Whether a link leads to a part of the docs that stands beside `docs`, such as `/api/`.
    fn has_section_beside(&self, docs: &Scope) -> bool {
        let parent = docs.file("..");
        let mut rests = self.paths.iter().filter_map(|path| path.strip_prefix(parent.path()));
        rests.any(|rest| rest.split('/').next().is_some_and(is_docs_section))
    }
}

/// Finds the root for a page, from its survey.
pub fn of_page(page: &Url, survey: &Survey) -> Root {
    let links = Links::new(page, survey);
    // `/docs` is the folder `/docs/` if the page links to pages there.
    let named = Scope::named_by(page);
    let own = if links.count_in(&named) > 0 { named } else { Scope::around(page) };
    find(&own, survey.facts.as_ref(), &links)
}

/// Finds the root for a URL that has no page, from the survey of a page above it if there is one.
pub fn of_missing(url: &Url, above: Option<&Survey>) -> Root {
    let facts = above.and_then(|survey| survey.facts.as_ref());
    find(&Scope::around(url), facts, &Links { page: url.path(), paths: Vec::new() })
}

/// Returns the folders that may have a page of the same site as `url`, most likely first.
pub fn front_pages(url: &Url) -> Vec<Scope> {
    let folders = Scope::around(url).ancestors();
    let version = folders.iter().rfind(|folder| is_version(folder.name()));
    let docs = folders.iter().find(|folder| is_docs_folder(folder.name()));
    let mut guesses: Vec<_> =
        version.into_iter().chain(docs).chain(folders.get(1)).cloned().collect();
    guesses.sort_by_key(|folder| std::cmp::Reverse(folder.folder().path().len()));
    guesses.push(folders[0].clone());
    guesses.dedup();
    guesses
}

/// `own` is the folder of the page.
fn find(own: &Scope, facts: Option<&PageFacts>, links: &Links) -> Root {
    let folders = own.ancestors();
    let built = facts.and_then(|facts| built_for(&folders, facts, links));
    let is_shared_host = folders.len() > 1 && hosts_many_projects(own.folder());
    let top = built.unwrap_or(usize::from(is_shared_host));
    let language = facts.and_then(|facts| facts.language.as_deref());
    let depths = || top + 1..folders.len();

    let edition = depths().rfind(|&depth| {
        let (folder, name) = (&folders[depth], folders[depth].name());
        let is_own_language = language.is_some_and(|tag| primary(tag) == primary(name));
        match language_certainty(name) {
            Some(certainty) => is_own_language || certainty == Certainty::Sure,
            None => is_version(name) && links.has_share(folder, LOW_SHARE),
        }
    });
    let docs = depths().find(|&depth| is_docs_folder(folders[depth].name())).filter(|&depth| {
        let docs = &folders[depth];
        built.is_none() || (links.has_share(docs, HALF_SHARE) && !links.has_section_beside(docs))
    });
    let mut depth = edition.max(docs).unwrap_or(top);
    if built.is_none() {
        let is_named = |depth: &usize| !is_docs_section(folders[*depth].name());
        let is_projects_top = folders[..=depth]
            .iter()
            .all(|folder| folder.is_whole_origin() || language_certainty(folder.name()).is_some());
        let project = Some(depth + 1).filter(|&next| is_projects_top && next < folders.len());
        let project = project.filter(|&next| links.has_share(&folders[next], HALF_SHARE));
        let manual = (depth + 1..folders.len()).filter(is_named).rfind(|&depth| {
            let folder = &folders[depth];
            links.count_in(folder) >= MENU_LINKS && links.has_share(folder, MENU_SHARE)
        });
        depth = manual.or(project.filter(is_named)).unwrap_or(depth);
    }
    let (scope, site) = (folders[depth].clone(), folders[built.unwrap_or(depth)].clone());
    Root { scope, site, is_guessed: built.is_none() || docs == Some(depth) }
}

/// Returns the depth of the folder that the site was built for, if the page gives that away.
fn built_for(folders: &[Scope], facts: &PageFacts, links: &Links) -> Option<usize> {
    let depth_of = |url: &Url| folders.iter().position(|folder| folder.folder() == url);
    let stated = facts.index.as_ref().and_then(|index| index.root.as_ref());
    // Every project on a large host may share the scripts at its top, unless one program built them.
    let is_whole_build = facts.is_generated || facts.index.is_some();
    let by_assets = facts.asset_folder.as_ref().and_then(depth_of).filter(|&depth| match depth {
        0 => is_whole_build,
        // A single page deep in a site may have a style sheet of its own beside it.
        2.. if !is_whole_build => links.has_share(&folders[depth], LOW_SHARE),
        _ => true,
    });
    stated.and_then(depth_of).or(by_assets)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::survey::{FileKind, SurveyRequest, survey};

    fn root(page: &str, head: &str, links: &str) -> Root {
        let url = Url::parse("https://a.example").unwrap().join(page).unwrap();
        let anchors: String = links.split(' ').map(|to| format!("<a href='{to}'>x</a>")).collect();
        let request = SurveyRequest { url: url.clone(), is_html: true, kind: FileKind::Page };
        let survey = survey(&request, &[], &format!("{head}{anchors}")).unwrap();
        of_page(&url, &survey)
    }

    #[test]
    fn a_root_that_the_generator_states_is_no_guess() {
        assert!(
            !root("/p/a/x.html", "<script src=../_static/doctools.js></script>", "y").is_guessed
        );
        assert!(root("/p/a/x.html", "", "y").is_guessed);
    }

    #[test]
    fn the_root_holds_the_page_s_manual_and_no_other_project() {
        let built = "<meta name=generator content=Hugo><script src=/js/main.js></script>";
        let shared = "<script src=/js/main.js></script>";
        let sphinx = "<script src=../_static/doctools.js></script>";
        let menu = (0..20).map(|n| format!("/docs/ships/guide/p{n} ")).collect::<String>() + "/";
        for (page, head, links, expected) in [
            ("/en/latest/topics/x.html", sphinx, "y.html", "/en/latest/"),
            ("/p/topics/x", "<link rel=stylesheet href=/p/a.css>", "y /q/", "/p/"),
            ("/p/", "<link rel=stylesheet href=a.css>", "/q/ /r/", "/p/"),
            ("/sailing/x", built, "y z", "/"),
            ("/sailing/x", shared, "y z / /rowing/", "/sailing/"),
            ("/guide/x", shared, "y z", "/"),
            ("/sailing/", shared, "/rowing/ /diving/", "/"),
            ("/docs/a/x", built, "y z /blog/", "/docs/"),
            ("/docs/a/x", built, "y z /api/", "/"),
            ("/docs/a/x", shared, "/pricing /about /jobs", "/docs/"),
            ("/docs/2.1/a/x", built, "y z /docs/3.0/", "/docs/2.1/"),
            ("/docs/2.1", built, "2.1/y 2.1/z /docs/", "/docs/2.1/"),
            ("/docs/api/v1/x", built, "y /docs/a /docs/b /docs/c", "/docs/"),
            ("/ja/guide/x", built, "y", "/ja/"),
            ("/docs/ships/guide/x", shared, &menu, "/docs/ships/"),
            ("https://o.github.io/guide/a/x", "", "/q/x /r/x", "/guide/"),
        ] {
            assert_eq!(
                root(page, head, links).scope.folder().path(),
                expected,
                "{page} {head} {links}"
            );
        }
    }
}
