//! Mends a list whose URLs are for another place than the one that the site is served from: a
//! custom domain that the build did not know, a forgotten base path, or a version behind an alias.

use crate::editions::markers::is_version;
use crate::scope::{Scope, hosts_many_projects};
use url::{Position, Url};

/// Moves the URLs into the folder `site`, if none of them is there.
pub fn rebase(urls: &mut [Url], site: &Url) {
    let scope = Scope::around(site);
    let Some(first) = urls.first().filter(|_| !urls.iter().any(|url| scope.holds(url))) else {
        return;
    };
    let built_for = built_for(first, urls, site);
    for url in urls.iter_mut().filter(|url| built_for.holds(url)) {
        let rest = url[Position::BeforePath..].strip_prefix(built_for.folder().path());
        *url = scope.file(&format!("./{}", rest.unwrap_or("")));
    }
}

/// Guesses the folder that the list takes for the site's own.
fn built_for(first: &Url, urls: &[Url], site: &Url) -> Scope {
    let mut common = Scope::named_by(first).ancestors();
    common.retain(|folder| {
        folder.is_whole_origin()
            || urls.iter().all(|url| folder.holds(url) || !folder.shares_origin(url))
    });
    let (site, host) = (Scope::around(site), site.host_str().unwrap_or(""));
    let stands_for_site = |folder: &&Scope| match site.name() {
        "" => false,
        name => name == folder.name() || (is_version(name) && is_version(folder.name())),
    };
    let bare = |host: &str| host.trim_start_matches("www.").to_owned();
    let is_other_host = first.host_str().map(bare) != Some(bare(host));
    let has_front_page =
        |folder: &&Scope| urls.len() > 1 && urls.iter().any(|url| folder.is_front_page(url));
    let project = common.get(1).filter(|_| is_other_host && hosts_many_projects(first));
    let listed = common.iter().filter(|_| is_other_host).find(has_front_page);
    let found = common.iter().rfind(stands_for_site).or(listed).or(project);
    found.or(common.first()).cloned().unwrap_or(site)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rebased(site: &str, listed: &[&str]) -> String {
        let mut urls: Vec<Url> = listed.iter().map(|url| url.parse().unwrap()).collect();
        rebase(&mut urls, &site.parse().unwrap());
        urls.pop().unwrap().into()
    }

    #[test]
    fn a_list_for_another_place_is_moved_to_the_site() {
        for (site, listed, expected) in [
            (
                "https://a.example/",
                &["http://www.a.example/docs/", "http://www.a.example/docs/x"][..],
                "https://a.example/docs/x",
            ),
            ("https://a.example/", &["https://o.github.io/p/docs/x"], "https://a.example/docs/x"),
            (
                "https://o.github.io/p/",
                &["https://a.example/docs/x"],
                "https://o.github.io/p/docs/x",
            ),
            (
                "https://o.github.io/p/",
                &["https://o.github.io/guide/x"],
                "https://o.github.io/p/guide/x",
            ),
            ("https://o.github.io/p/", &["https://old.example/p/x"], "https://o.github.io/p/x"),
            (
                "https://a.example/p/latest/",
                &["https://a.example/p/2.3/x/"],
                "https://a.example/p/latest/x/",
            ),
            (
                "https://a.example/",
                &["https://b.example/m/", "https://b.example/m/x"],
                "https://a.example/x",
            ),
            (
                "https://a.example/p/",
                &["https://a.example/p/x", "https://a.example/q/x"],
                "https://a.example/q/x",
            ),
        ] {
            assert_eq!(rebased(site, listed), expected);
        }
    }
}
