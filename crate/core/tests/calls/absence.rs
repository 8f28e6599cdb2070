use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/doc";

fn reference() -> Web {
    let mut page = String::from(
        "<main><h1>Class Queue</h1><h2>drain</h2><p>Empties it, as <code>Queue.peek</code> does not. \
        Pass <b>max_retry_count</b>, --no-cache-dir or --[no-]verify. See <code>hmr.timeout</code>, \
        and <code>ctx.bindJSON</code> if there is <i>no space</i>\nleft.",
    );
    page.extend(
        (0..30).map(|n| format!("<h2>server.option{n}</h2><p>Sets the server. {}", filler(8))),
    );
    Web::with(URL, html(&page))
}

fn ask(query: &str) -> String {
    reference().output(json!({ "url": URL, "query": query }))
}

#[test]
fn an_absent_name_is_said_first_with_the_nearest_and_the_result_is_short() {
    for (query, name, nearest) in [
        ("does the server take max_retries_count", "max_retries_count", "`max_retry_count`"),
        ("server --no-cache", "--no-cache", "`--no-cache-dir`"),
        ("server.timeout", "server.timeout", "`hmr.timeout`"),
        ("server.forwardConsole", "server.forwardConsole", "`server.option"),
        ("why does the server say \"disk is full\"", "disk is full", ""),
        ("flushQuotaOnIdle", "flushQuotaOnIdle", ""),
    ] {
        let output = ask(query);
        let first = content(&output).lines().next().unwrap();
        assert!(
            first.starts_with(&format!("[webfetch: \"{name}\" does not occur in this page (")),
            "{output}"
        );
        assert_has(first, &[nearest], &[]);
        assert_eq!(first.contains("Nearest"), !nearest.is_empty(), "{first}");
        assert!(output.len() < 2000 && output.contains("scope=\"site\""), "{output}");
    }
}

#[test]
fn a_name_that_is_written_in_another_way_and_ordinary_words_raise_no_alarm() {
    for query in [
        "MAX_RETRY_COUNT",
        "--verify or --no-verify",
        "Queue.drain()",
        "c.bindJSON",
        "lib.Queue.peek",
        "the error 'no space left'",
        "can the server talk to a zeppelin on GitHub",
    ] {
        assert_has(&ask(query), &["best passages"], &["not occur"]);
    }
    let guessed = json!({ "url": URL, "query": "empties", "query_variants": ["clearAll"] });
    assert_has(&reference().output(guessed), &["Empties"], &["not occur"]);
}

#[test]
fn absence_from_a_section_is_not_absence_from_the_page() {
    let call = json!({ "url": URL, "query": "server.option3", "section": "drain" });
    assert_has(&reference().output(call), &["not occur in this section", "not searched"], &[]);
}
