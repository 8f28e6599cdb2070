//! Effects that are in flight together.

use crate::web::*;
use serde_json::json;

const ISSUE: &str = "https://api.github.com/repos/o/r/issues/1";
const LISTS: [&str; 3] = [
    "https://api.github.com/repos/o/r/issues/1/comments?per_page=100",
    "https://api.github.com/repos/o/r/pulls/1/reviews?per_page=100",
    "https://api.github.com/repos/o/r/pulls/1/comments?per_page=100",
];

fn pull_request(seconds: [f64; 3]) -> Web {
    let issue = json!({ "title": "Tides", "comments": 1, "pull_request": {} });
    let mut web = Web::with(ISSUE, typed("application/json", issue.to_string()));
    for (index, (url, seconds)) in LISTS.into_iter().zip(seconds).enumerate() {
        let list = json!([{ "id": index, "body": format!("Words of list {index}") }]);
        web = web.and(url, typed("application/json", list.to_string()).after_seconds(seconds));
    }
    web
}

#[test]
fn the_pages_of_a_thread_are_read_together_and_joined_in_order() {
    let mut web = pull_request([3.0, 1.0, 2.0]);
    let output = web.get("https://github.com/o/r/pull/1");
    let places = [0, 1, 2].map(|index| output.find(&format!("Words of list {index}")).unwrap());
    assert!(places.is_sorted(), "{output}");
    assert_eq!(web.now_ms, 3000.0);
}

#[test]
fn the_user_sees_one_prompt_at_a_time_and_no_deadline_runs_meanwhile() {
    let mut web = pull_request([1.0; 3]);
    web.prompt_ms = 60_000.0;
    // With one of them denied, the others are each asked for alone.
    let files = "https://api.github.com/repos/o/r/pulls/1/files?per_page=100";
    web.refusals.insert(files, Refusal::ByRule);
    assert_has(&web.get("https://github.com/o/r/pull/1"), &["list 0", "list 1", "list 2"], &[]);
    assert_eq!(web.now_ms, 5.0 * 60_000.0 + 1000.0);
}

#[test]
fn a_loop_of_redirects_and_refreshes_ends() {
    let refresh = html(r#"<meta http-equiv="refresh" content="0; url=/a">"#);
    let mut web =
        Web::with("https://a.example/a", redirect("/b")).and("https://a.example/b", refresh);
    assert_has(&web.error(json!({ "url": "https://a.example/a" })), &["Too many redirects"], &[]);
}
