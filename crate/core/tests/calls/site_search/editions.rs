//! Finding the root from any page, and keeping to one version and one language.

use super::*;

const NAMES: [&str; 4] = ["intro", "signals", "tides", "ropes"];

/// A project under `/p/`, with the same pages in each of these folders, beside another project.
fn project(folders: &[&str], head: &str) -> Web {
    let head =
        format!("<link rel=stylesheet href=/p/site.css><a href=/other/foghorn>Other</a>{head}");
    let mut files = vec![("/p/".to_owned(), page("Project", &head))];
    for folder in folders {
        let menu: String = NAMES.map(|name| format!("<a href={name}>{name}</a>")).concat();
        for name in NAMES {
            let fact = if name == "signals" {
                format!("<p>A foghorn is in {folder} now.</p>")
            } else {
                "".into()
            };
            files.push((
                format!("/p{folder}{name}"),
                page(name, &format!("{head}<nav>{menu}</nav>{fact}")),
            ));
        }
    }
    let listed =
        sitemap(files.iter().map(|(path, _)| path.clone()).chain(["/other/foghorn".into()]));
    let missing =
        ["/p/llms-full.txt", "/p/llms.txt", "/p/docs/"].map(|path| (path.to_owned(), status(404)));
    site(files.into_iter().chain(missing).chain([("/p/sitemap.xml".into(), listed)]))
}

const VERSIONS: [&str; 4] = ["/docs/1.0/", "/docs/1.10/", "/docs/next/", "/docs/"];

#[test]
fn the_current_version_is_read_unless_the_url_names_another() {
    for (folders, start, kept, notice) in [
        (&VERSIONS[..], "/p/", "/docs/", "/p/ (version current)"),
        (&VERSIONS[..], "/p/docs/tides", "/docs/", "/p/docs/ (version current)"),
        (&VERSIONS[..], "/p/docs/1.0/tides", "/docs/1.0/", "/p/docs/1.0/ (version 1.0)"),
        (&VERSIONS[..3], "/p/", "/docs/1.10/", "/p/ (version 1.10)"),
    ] {
        let mut web = project(folders, "");
        let output = ask_from(&mut web, start);
        assert_has(
            &output,
            &[&format!("is in {kept} now"), &format!("under {ORIGIN}{notice}")],
            &[],
        );
        assert_eq!(output.matches("A foghorn is in").count(), 1, "{output}");
        assert!(!was_requested(&web, "/other/") && !was_requested(&web, "/next/"));
    }
}

#[test]
fn a_url_that_is_a_404_still_finds_its_site_and_version() {
    let missing = ["/p/docs/1.0/nothing", "/p/docs/1.0/"];
    let mut web = missing
        .iter()
        .fold(project(&VERSIONS, ""), |web, path| web.and(&format!("{ORIGIN}{path}"), status(404)));
    let output = ask_from(&mut web, missing[0]);
    assert_has(
        &output,
        &["is in /docs/1.0/ now", "Failed: /p/docs/1.0/nothing (status 404)"],
        &["is in /docs/ now"],
    );
}

#[test]
fn the_url_s_language_is_read_or_else_the_question_s() {
    let folders = ["/de/", "/en/", "/ja/"];
    let mut web = project(&folders, "");
    assert_has(&ask_from(&mut web, "/p/"), &["is in /en/ now", "(language en)"], &["/de/", "/ja/"]);
    assert_has(&ask_from(&mut web, "/p/de/tides"), &["is in /de/ now"], &["/en/", "/ja/"]);
    let question =
        json!({ "url": format!("{ORIGIN}/p/"), "scope": "site", "query": "foghorn の使い方" });
    assert_has(&web.output(question), &["is in /ja/ now"], &["/en/", "/de/"]);
}

#[test]
fn a_folder_that_only_sounds_like_an_edition_is_read() {
    let front = page("Manual", &links(["tides", "next/signals", "migrating/v5", "migrating/v6"]));
    let note = |number| page("Migrating", &format!("<p>The foghorn changed in {number}.</p>"));
    let files = [("", front), ("tides.html", page("Tides", "")), ("next/signals.html", answer())];
    let mut web = site(
        files.into_iter().chain([("migrating/v5.html", note(5)), ("migrating/v6.html", note(6))]),
    );
    assert_has(&ask(&mut web), &["Read 5 pages"], &[]);
}

#[test]
fn pages_with_one_canonical_link_and_heading_are_one_page() {
    let copy = |title| page(title, "<link rel=canonical href=/v2/a.html><p>The foghorn.</p>");
    let files =
        [("a.html", copy("Signals")), ("b.html", copy("Signals")), ("c.html", copy("Tides"))];
    let mut web = site([("", page("Manual", &links(["a", "b", "c"])))].into_iter().chain(files));
    assert_has(&ask(&mut web), &["Read 3 pages"], &[]);
}

#[test]
fn mike_s_redirect_is_followed_and_its_alias_named_by_number() {
    let refresh =
        "<noscript><meta http-equiv=refresh content='1; url=latest/'></noscript>Redirecting";
    let canonical = format!("<link rel=canonical href={ORIGIN}/2.3/>{}", links(["x9"]));
    let mut web = site([
        ("/", html(refresh)),
        ("/latest/", page("Manual", &canonical)),
        ("/latest/x9.html", answer()),
    ]);
    assert_has(&ask_from(&mut web, "/"), &["/latest/ (version 2.3)", ANSWER], &[]);
}
