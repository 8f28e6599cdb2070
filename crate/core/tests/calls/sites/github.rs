use super::{assert_in_order, is_cut, json};
use crate::web::*;
use serde_json::{Value, json};

fn api(path: &str) -> String {
    format!("https://api.github.com/repos/o/r/{path}")
}

fn page(path: &str) -> String {
    format!("https://github.com/o/r/{path}")
}

fn with_next(response: Response, path: &str) -> Response {
    response.header("link", &format!("<{}>; rel=\"next\"", api(path)))
}

fn changed(name: &str) -> Value {
    json!({ "filename": name, "status": "modified", "additions": 1, "deletions": 1, "changes": 2,
        "patch": "@@ -1 +1 @@\n-# old\n+```" })
}

fn pull_request() -> Web {
    let issue = json!({ "title": "Tides", "number": 7, "comments": 1, "pull_request": {} });
    let on_diff = json!([{ "id": 4, "path": "a.rs", "body": "Why?" }]);
    Web::with(&api("issues/7"), json(issue))
        .and(&api("pulls/7/files?per_page=100"), json(json!([changed("a.rs"), changed("b.rs")])))
        .and(&api("issues/7/comments?per_page=100"), json(json!([{ "id": 1, "body": "Nice." }])))
        .and(&api("pulls/7/comments?per_page=100"), json(on_diff))
}

#[test]
fn a_pull_request_lists_its_files_and_keeps_what_was_read_of_its_talk() {
    let mut web = pull_request().and(&api("pulls/7/reviews?per_page=100"), status(429));
    let output = web.get(&page("pull/7"));
    let notice = "in the option webfetch.headers raises it). Not read: the reviews.";
    let files = ["## Changed files", "pull/7/files", "- a.rs: modified, +1 -1\n- b.rs"];
    assert_in_order(&output, &[&[notice, "# Tides"], &files[..], &["Nice.", "Why?"]].concat());
    assert!(is_cut(&output) && !output.contains("@@"));
}

#[test]
fn a_request_that_hangs_loses_only_its_own_part() {
    let slow = json(json!([])).after_seconds(900.0);
    let output =
        pull_request().and(&api("pulls/7/reviews?per_page=100"), slow).get(&page("pull/7"));
    assert_in_order(&output, &["timed out", "the reviews", "Nice."]);
}

#[test]
fn the_users_refusal_of_a_later_request_ends_the_call() {
    let mut web = pull_request();
    let reviews = "https://api.github.com/repos/o/r/pulls/7/reviews?per_page=100";
    web.refusals.insert(reviews, Refusal::ByUser);
    assert_eq!(web.error(json!({ "url": page("pull/7") })), "refused");
}

#[test]
fn a_link_into_a_diff_shows_its_comment_or_its_file() {
    let mut web = pull_request().and(&api("pulls/7/reviews?per_page=100"), json(json!([])));
    assert_has(&web.get(&page("pull/7/files#r4")), &["Tides", "Why?"], &["Nice."]);
    let hash = "c4169e24c309b5adedd6cf420d4bc3035e12104bd1864d35bf17f2d084fea1fd";
    assert_has(&web.get(&page(&format!("pull/7/files#diff-{hash}R1"))), &["## b.rs"], &["a.rs"]);
}

#[test]
fn a_diff_has_a_section_for_each_file_and_says_where_a_patch_is_missing() {
    let later = json!([
        { "filename": "big.json", "status": "added", "additions": 9000, "blob_url": "https://b" },
        { "filename": "logo.png", "status": "added", "changes": 0 },
        { "filename": "new.rs", "status": "renamed", "previous_filename": "old.rs" },
    ]);
    let first = with_next(json(json!([changed("p/__init__.py")])), "files2");
    let output = Web::with(&api("pulls/7/files?per_page=100"), first)
        .and(&api("files2"), json(later))
        .and(&api("pulls/7"), json(json!({ "title": "Tides", "number": 7 })))
        .get(&page("pull/7/files"));
    assert_in_order(
        &output,
        &[
            "[webfetch: GitHub left out the patch",
            "# Tides",
            "## `p/__init__.py`\n\nmodified, +1 -1.\n\n````diff\n@@ -1 +1 @@\n-# old\n+```\n````",
            "## big.json\n\nadded, +9000 -0. GitHub left out this patch",
            "https://b",
            "## logo.png",
            "binary",
            "renamed from old.rs",
        ],
    );
    assert!(is_cut(&output));
}

#[test]
fn a_commit_and_a_comparison_give_their_diffs() {
    let signed = json!({ "message": "Fix it\n\n# not a heading", "author": { "name": "Ann" } });
    let commit = json!({ "sha": "abcdef0123456789", "commit": signed, "files": [changed("a.rs")] });
    let files: Vec<Value> = (0..300).map(|it| changed(&format!("f{it}"))).collect();
    let comparison = json!({ "commits": [commit], "total_commits": 260, "files": files });
    let mut web = Web::with(&api("commits/abcdef0"), json(commit))
        .and(&api("compare/v1...fix/tides"), json(comparison))
        .unpaged();
    for path in ["commit/abcdef0", "pull/7/commits/abcdef0"] {
        let output = web.get(&page(path));
        assert_in_order(&output, &["# Fix it", "Ann", "```\n# not a heading\n```", "## a.rs"]);
        assert!(!is_cut(&output));
    }
    let output = web.get(&page("compare/v1...fix/tides"));
    assert_in_order(&output, &["1 of the 260", "first 300", "- abcdef0123 Fix it", "## f299"]);
}

fn release(tag: &str) -> Value {
    json!({ "tag_name": tag, "name": "Spring", "body": format!("# Changes\nNotes of {tag}."),
        "assets": [{ "name": "a.zip", "size": 3, "browser_download_url": "https://z" }] })
}

#[test]
fn each_release_or_tag_is_a_section_with_its_notes() {
    let tags = json!([{ "name": "v3", "commit": { "sha": "c3" } }, { "name": "v2" }]);
    let releases = json(json!([release("v2"), release("v1")]));
    let mut web = Web::with(&api("releases?per_page=50"), releases.clone())
        .and(&api("releases?per_page=100"), releases)
        .and(&api("releases?per_page=100"), status(500))
        .and(&api("releases/tags/cli/v1"), json(release("cli/v1")))
        .and(&api("tags?per_page=100"), json(tags));
    let output = web.output(json!({ "url": page("releases"), "section": "v1" }));
    assert_has(&output, &["## v1: Spring", "### Changes\nNotes of v1."], &["of v2", "a.zip"]);
    assert_in_order(&web.get(&page("releases/tag/cli/v1")), &["Notes of cli/v1.", "[a.zip]"]);
    assert_in_order(&web.get(&page("tags")), &["## v3", "c3", "## v2", "Notes of v2."]);
    let output = web.output(json!({ "url": page("tags"), "refresh": true }));
    assert_in_order(&output, &["notes could not be read", "## v3", "## v2"]);
}

#[test]
fn a_long_list_of_releases_says_where_it_goes_on() {
    let mut web = Web::default().unpaged();
    let path = |number: usize| format!("releases?per_page=50&page={number}");
    for number in 1..=5 {
        let list = (0..50).map(|it| release(&format!("r{}", (number - 1) * 50 + it))).collect();
        let address = api(path(number).trim_end_matches("&page=1"));
        web = web.and(&address, with_next(json(list), &path(number + 1)));
    }
    let output = web.get(&page("releases"));
    assert_has(&output, &["start at https://github.com/o/r/releases?page=21", "r199."], &["r200"]);
    assert_has(&web.get(&page("releases?page=22")), &["of r210."], &["r209"]);
}

#[test]
fn a_folder_is_found_on_a_branch_with_slashes_and_names_its_submodules() {
    let entries = json!([
        { "type": "file", "name": "empty", "size": 0, "download_url": "https://d" },
        { "type": "file", "name": "vendor", "size": 0, "sha": "abc", "download_url": null },
    ]);
    let contents = "https://api.github.com/repos/o/contentstore/contents";
    let output = Web::with(&format!("{contents}/tides/src?ref=fix"), status(404))
        .and(&format!("{contents}/src?ref=fix/tides"), json(entries))
        .get("https://github.com/o/contentstore/tree/fix/tides/src");
    let listing = "# o/contentstore/src\n\n- empty 0 bytes\n- vendor submodule at abc";
    assert_eq!(content(&output), listing);
}

#[test]
fn no_other_branch_is_tried_after_a_rate_limit() {
    let url = page("tree/a/b/c");
    let mut web = Web::with(&api("contents/b/c?ref=a"), status(429)).and(&url, html(&filler(9)));
    assert_has(&web.get(&url), &["rate limit reached", "Lorem"], &[]);
    assert_eq!(web.requested.len(), 2);
}

#[test]
fn a_readmes_paths_start_at_the_root_of_the_repository() {
    // "[a](/src/a.rs) [b](b.md)"
    let readme = json!({ "encoding": "base64", "content": "W2FdKC9zcmMvYS5ycykgW2JdKGIubWQp", "path": "docs/README.md",
        "html_url": page("blob/rel/1/docs/README.md") });
    let output = Web::with(&api("readme"), json(readme)).get("https://github.com/o/r");
    let links =
        format!("[a]({}) [b]({})", page("blob/rel/1/src/a.rs"), page("blob/rel/1/docs/b.md"));
    assert_eq!(content(&output), links);
}

#[test]
fn a_closed_issue_gives_its_reason() {
    let issue =
        json!({ "title": "T", "comments": 0, "state": "closed", "state_reason": "not_planned" });
    let output = Web::with(&api("issues/1"), json(issue)).get(&page("issues/1"));
    assert_has(&output, &["closed as not planned."], &[]);
}

#[test]
fn an_lfs_pointer_is_followed_or_named() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n";
    let raw = "https://raw.githubusercontent.com/o/r/main/a.csv";
    let media = "https://media.githubusercontent.com/media/o/r/main/a.csv";
    let mut web = Web::with(raw, text(pointer)).and(media, status(404)).and(media, text("a,b"));
    assert_in_order(&web.get(&page("blob/main/a.csv")), &["404", "Git LFS pointer", "size 12"]);
    assert_eq!(content(&web.get(&page("blob/main/a.csv"))), "a,b");
    assert_has(&web.get(raw), &["[webfetch: This is a Git LFS pointer"], &[]);
}

#[test]
fn titles_and_names_are_never_read_as_markdown() {
    let file = json!([{ "name": "__init__.py", "type": "file", "size": 1, "html_url": "https://g.example/a (1" }]);
    let issue =
        json!({ "title": "Fix Vec<T> and &amp; in a loop", "comments": 0, "labels": ["<b>"] });
    let mut web =
        Web::with(&api("contents?ref=main"), json(file)).and(&api("issues/1"), json(issue));
    assert_has(
        &web.get(&page("tree/main")),
        &["- [`__init__.py`](https://g.example/a%20%281) 1 bytes"],
        &[],
    );
    let output = web.get(&page("issues/1"));
    assert_eq!(field(&output, "title"), r#""Fix Vec<T> and &amp; in a loop""#);
    assert_has(&output, &[r"Labels: \<b>."], &[]);
}
