use crate::web::*;
use serde_json::json;
use smartfetch_core::options::{Author, Layer, Options, Settings};

fn load(files: &[&str]) -> Settings {
    let layer = |(index, text): (usize, &&str)| Layer {
        author: Author::User,
        source: format!("file{index}"),
        content: Ok(text.as_bytes().to_vec().into()),
    };
    let layers: Vec<Layer> = files.iter().enumerate().map(layer).collect();
    Options::load(&layers, |name| (name == "OFF").then(|| "false".into()), |_| None).1
}

#[test]
fn a_later_layer_wins_only_where_it_says_something() {
    let off = r#"{"webfetch":{"enabled":false}}"#;
    for (later, is_on) in [
        (r#"{"webfetch":{"redirects":"ask"}}"#, false),
        (r#"{"webfetch":{"enabled":null}}"#, false),
        (r#"{"webfetch":{"enabled":"perhaps"}}"#, false),
        (r#"{"webfetch":7}"#, false),
        ("", false),
        (r#"{"webfetch":{"enabled":true}}"#, true),
    ] {
        let settings = load(&[off, later]);
        assert_eq!((settings.webfetch, settings.websearch), (is_on, true), "{later}");
    }
}

#[test]
fn comments_trailing_commas_a_bom_and_variables_work() {
    let file = "\u{feff}// Mine\r\n{ /* off */ \"websearch\": { \"enabled\": \"{env:OFF}\", }, }";
    let settings = load(&[file]);
    assert_eq!((settings.websearch, settings.problems), (false, vec![]));
}

#[test]
fn a_number_may_be_written_in_any_way() {
    for number in ["2000", "2000.0", "2e3", "\"2000\""] {
        let file = format!(r#"{{"webfetch":{{"max_output_bytes":{number}}}}}"#);
        assert_eq!(load(&[&file]).problems, [""; 0]);
    }
}

#[test]
fn a_bad_value_is_named_and_skipped() {
    for (file, problem) in [
        (r#"{"webfetch":{"metadata":"full","metadata":"brief"}}"#, "given again"),
        (r#"{"trusted_projects":"."}"#, "an absolute path"),
        (r#"{"webfetch":{"redirect":"ask"}}"#, "file0: webfetch.redirect was skipped"),
        (r#"{"webfetch":{"redirects":"all"}}"#, "one of same-site, same-origin, ask"),
        (r#"{"webfetch":{"max_output_bytes":5}}"#, "at least 1000"),
        (r#"{"webfetch":{"model":["p/m","hunter2"]}}"#, "provider/model"),
        (r#"{"webfetch":{"user_agent":"{env:UNSET}"}}"#, "UNSET is not set"),
        (r#"{"webfetch":{"allow_addresses":["10.0.0.0/99"]}}"#, "CIDR"),
        (r#"{"webfetch":{"headers":{"https://me:hunter2@a.example":{}}}}"#, "origin"),
        (r#"{"webfetch":{"headers":{"https://a.example":{"x":"hunter2\nb"}}}}"#, "a line of"),
        (r#"{"websearch":{"providers":["bing"]}}"#, "one of exa, parallel"),
    ] {
        let settings = load(&[file]);
        assert!(settings.webfetch && settings.websearch && settings.problems.len() == 1, "{file}");
        assert_has(&settings.problems[0], &[problem], &["hunter2"]);
    }
}

#[test]
fn the_redirect_mode_sets_how_far_a_redirect_may_lead() {
    let from = "https://a.example/";
    for (to, followed) in [
        ("https://a.example/b", [true, true, true]),
        ("https://www.a.example/", [false, true, true]),
        ("https://b.example/", [false, false, true]),
        ("http://b.example/", [false, false, false]),
    ] {
        let is_followed = |mode| {
            let options = json!({ "webfetch": { "redirects": mode, "user_agent": "mine" } });
            let mut web = Web::with(from, redirect(to)).and(to, text("ok")).options(options);
            let output = web.get(from);
            assert_eq!(web.requests[0].header("user-agent"), Some("mine"));
            content(&output) == "ok"
        };
        assert_eq!(["same-origin", "same-site", "ask"].map(is_followed), followed, "{to}");
    }
}
