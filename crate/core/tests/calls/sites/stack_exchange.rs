use super::{assert_in_order, is_cut, json};
use crate::web::*;
use serde_json::{Value, json};

const PAGE: &str = "https://unix.stackexchange.com/questions/5/how";
const API: &str = "https://api.stackexchange.com/2.3";
const QUESTION: &str = "https://api.stackexchange.com/2.3/questions/5?site=unix&filter=withbody";
const ANSWERS: &str = "https://api.stackexchange.com/2.3/questions/5/answers?site=unix&\
filter=withbody&sort=votes&order=desc&pagesize=100&page=1";

fn question() -> Value {
    json!({ "title": "How?", "body": "<p>Asking.</p>", "answer_count": 2 })
}

fn answer(id: u64) -> Value {
    json!({ "answer_id": id, "question_id": 5, "body": format!("<p>Reply {id}.</p>") })
}

fn items(items: &[Value]) -> Response {
    json(json!({ "items": items }))
}

#[test]
fn a_link_to_an_answer_shows_it_with_the_question() {
    let one = |id| format!("{API}/answers/{id}?site=unix&filter=withbody");
    let mut web = Web::with(QUESTION, items(&[question()]))
        .and(ANSWERS, items(&[answer(8), answer(9)]))
        .and(&one(9), items(&[answer(9)]))
        .and(&one(7), items(&[]));
    let short = "https://unix.stackexchange.com/a/9/123".to_owned();
    for url in [short, format!("{PAGE}/9"), format!("{PAGE}/9#9"), format!("{PAGE}#answer-9")] {
        let output = web.get(&url);
        assert_in_order(&output, &["one of 2 answers", "# How?", "Asking.", "Reply 9."]);
        assert!(!output.contains("Reply 8."));
    }
    assert_in_order(&web.get(&format!("{PAGE}/7")), &["7 was not found", "Reply 8.", "Reply 9."]);
}

#[test]
fn a_duplicate_names_its_original() {
    let mut closed = question();
    (closed["closed_reason"], closed["answer_count"]) = ("Duplicate".into(), 0.into());
    let mut web = Web::with(QUESTION, items(&[closed]));
    assert_has(&web.get(PAGE), &["Closed: Duplicate.", "did not name this duplicate's"], &[]);

    let create = web.requested[1].clone();
    assert_has(&create, &["/filters/create?", "closed_details.original_questions"], &[]);
    let originals = json!({ "original_questions": [{ "question_id": 2, "title": "A &amp; B" }] });
    let mut web = web.and(&create, items(&[json!({ "filter": "!a)b" })])).and(
        &format!("{API}/questions/5?site=unix&filter=%21a%29b"),
        items(&[json!({ "closed_details": originals })]),
    );
    assert_has(&web.get(PAGE), &["[A & B](https://unix.stackexchange.com/q/2)"], &["did not"]);
}

#[test]
fn a_short_backoff_is_waited_out() {
    let mut web = Web::with(QUESTION, json(json!({ "items": [question()], "backoff": 10 })))
        .and(ANSWERS, items(&[answer(8)]));
    let output = web.get(PAGE);
    assert!(output.contains("Reply 8.") && !is_cut(&output));
    assert_eq!(web.now_ms, 10_000.0);
}

#[test]
fn a_long_backoff_is_remembered_between_calls() {
    let other = "https://stackoverflow.com/questions/6";
    let mut web = Web::with(QUESTION, json(json!({ "items": [question()], "backoff": 100 })))
        .and(other, html(&filler(9)));
    assert_in_order(&web.get(PAGE), &["for 100 s more", "Not read: the answers", "Asking."]);
    web.wait_seconds(40.0);
    assert_has(&web.get(other), &["for 60 s more", "Lorem"], &[]);
    assert_eq!(web.requested, [other]);
    web.wait_seconds(60.0);
    web.get(other);
    assert!(web.requested[0].starts_with(API));
}

fn comments_url(ids: &str, page: u32) -> String {
    format!(
        "{API}/posts/{ids}/comments?sort=votes&order=desc&pagesize=100&page={page}&site=unix&filter=withbody"
    )
}

fn comment(id: u64, post: u64) -> Value {
    let body = format!("Remark {id} on <code>a_b</code>.");
    json!({ "comment_id": id, "post_id": post, "creation_date": id, "score": 2, "body": body })
}

#[test]
fn comments_stand_under_their_posts_in_the_order_of_time() {
    let mut accepted = answer(9);
    accepted["is_accepted"] = true.into();
    let first = json!({ "items": [comment(4, 8), comment(3, 9)], "has_more": true });
    let output = Web::with(QUESTION, items(&[question()]))
        .and(ANSWERS, items(&[answer(8), accepted]))
        .and(&comments_url("5;8;9", 1), json(first))
        .and(&comments_url("5;8;9", 2), items(&[comment(2, 8), comment(1, 5)]))
        .get(PAGE);
    let line = "Comments:\n\n- a deleted user on 1970-01-01, score 2: Remark 1 on `a_b`.";
    assert_in_order(
        &output,
        &["Asking.", line, "Reply 9.", "Remark 3", "Reply 8.", "Remark 2", "Remark 4"],
    );
    assert_has(&output, &[], &["[webfetch:"]);
}

#[test]
fn a_link_to_a_comment_marks_it_under_its_answer() {
    let output = Web::with(QUESTION, items(&[question()]))
        .and(&format!("{API}/answers/9?site=unix&filter=withbody"), items(&[answer(9)]))
        .and(&comments_url("5;9", 1), items(&[comment(76, 9), comment(77, 9)]))
        .get(&format!("{PAGE}#comment77_9"));
    assert_in_order(
        &output,
        &["Asking.", "Reply 9.", "2: Remark 76", "(the linked comment): Remark 77"],
    );
    assert_has(&output, &[], &["not found"]);
}

#[test]
fn the_answers_stay_when_their_comments_cannot_be_read() {
    let output = Web::with(QUESTION, items(&[question()]))
        .and(ANSWERS, items(&[answer(8)]))
        .and(&comments_url("5;8", 1), status(500))
        .get(PAGE);
    assert_in_order(&output, &["comments could be read (status 500)", "Asking.", "Reply 8."]);
}
