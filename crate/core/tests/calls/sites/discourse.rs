use super::{assert_in_order, is_cut, json};
use crate::web::*;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

const TOPIC: &str = "https://forum.example/t/7";
const PAGE: &str = "https://forum.example/t/tides/7";

fn shell() -> Response {
    html("<meta name=generator content='Discourse 3.5'><p>The page")
}

fn stream(numbers: RangeInclusive<u64>) -> Value {
    let post = |it| json!({ "id": it, "post_number": it, "cooked": format!("<p>Text {it}.</p>") });
    json!({ "title": "Tides", "post_stream": { "posts": Value::from_iter(numbers.map(post)) } })
}

fn listed(numbers: RangeInclusive<u64>, count: u64) -> Response {
    let mut topic = stream(numbers);
    topic["post_stream"]["stream"] = (1..=count).collect();
    json(topic)
}

/// The forum answers for so many pages, and then limits the rate.
fn forum(pages: u64, answered: u64) -> Web {
    let mut web =
        Web::with(PAGE, shell()).and(&format!("{TOPIC}.json"), listed(1..=20, pages * 20));
    for page in 1..pages {
        let numbers = page * 20 + 1..=page * 20 + 20;
        let ids: Vec<String> = numbers.clone().map(|id| format!("post_ids[]={id}")).collect();
        let response = if page < answered { json(stream(numbers)) } else { status(429) };
        web = web.and(&format!("{TOPIC}/posts.json?{}", ids.join("&")), response);
    }
    web.unpaged()
}

#[test]
fn a_rate_limit_keeps_the_posts_so_far_and_says_where_to_read_on() {
    let resume = format!("{TOPIC}?page=3");
    let mut web = forum(30, 2);
    let output = web.get(PAGE);
    assert_in_order(&output, &["429", &resume, "# Tides", "Text 1.", "Text 40."]);
    assert!(is_cut(&output) && web.requested.len() <= 6);

    let mut web =
        forum(4, 4).and(&resume, shell()).and(&format!("{TOPIC}.json?page=3"), listed(41..=60, 80));
    assert_has(&web.get(&resume), &["at page 3", "Text 41.", "Text 80."], &["Text 40."]);
}

#[test]
fn requests_keep_to_the_forums_default_rate_across_calls() {
    let mut web = forum(40, 40);
    assert_has(&web.get(PAGE), &["Text 800."], &[]);
    assert_eq!(web.now_ms, 0.0);
    assert_has(&web.output(json!({ "url": PAGE, "refresh": true })), &["Text 800."], &[]);
    assert!(web.now_ms > 10_000.0);

    let mut web = forum(60, 60);
    let output = web.output(json!({ "url": PAGE, "timeout": 9 }));
    assert!(is_cut(&output) && web.requested.len() < 50, "{}", web.requested.len());
}

#[test]
fn a_topic_without_a_list_of_its_posts_is_read_by_its_pages() {
    let page = |number| format!("{TOPIC}.json?page={number}");
    for (count, last_id, is_whole) in [(45, 45, true), (30, 45, true), (45, 99, false)] {
        let mut topic = stream(1..=20);
        topic["posts_count"] = count.into();
        topic["post_stream"]["isMegaTopic"] = true.into();
        topic["post_stream"]["lastId"] = last_id.into();
        let output = Web::with(PAGE, shell())
            .and(&format!("{TOPIC}.json"), json(topic))
            .and(&page(2), json(stream(21..=40)))
            .and(&page(3), json(stream(41..=45)))
            .and(&page(4), json(stream(1..=20)))
            .get(PAGE);
        assert_in_order(&output, &["Text 20.", "Text 21.", "Text 45."]);
        assert_eq!((is_cut(&output), output.matches("Text 1.").count()), (!is_whole, 1));
    }
}

#[test]
fn no_more_is_asked_of_a_forum_that_fails_every_request() {
    let mut web = Web::with(PAGE, shell()).and(&format!("{TOPIC}.json"), listed(1..=20, 900));
    assert_in_order(&web.get(PAGE), &["connection refused", "Text 20."]);
    assert_eq!(web.requested.len(), 6);
}

#[test]
fn a_link_to_a_post_shows_it_with_the_title() {
    let mut web = forum(2, 2);
    for number in [30, 77] {
        web = web
            .and(&format!("{PAGE}/{number}"), shell())
            .and(&format!("{TOPIC}/{number}.json"), listed(21..=40, 40));
    }
    for url in [format!("{PAGE}/30"), format!("{PAGE}#post_30")] {
        assert_has(&web.get(&url), &["# Tides", "Text 30.", "whole topic is at"], &["Text 31."]);
    }
    assert_has(&web.get(&format!("{PAGE}/77")), &["\"post_77\" was not found", "Text 1."], &[]);
}
