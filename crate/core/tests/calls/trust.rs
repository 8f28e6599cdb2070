//! What a project's config file may do, and what happens when the user's rules cannot be read.

use crate::web::*;
use serde_json::{Value, json};
use smartfetch_core::Tools;
use smartfetch_core::options::{Author, Layer, Options, Project, Settings};

const URL: &str = "https://a.example/docs";

fn layer(source: &str, text: impl ToString, author: Author) -> Layer {
    Layer { source: source.into(), content: Ok(text.to_string().into_bytes().into()), author }
}

fn project(text: impl ToString) -> Layer {
    let (folder, repository) = ("/code/app/web".into(), "/code/app".into());
    let project = Project { folder, repository, users_file: "/me/config".into() };
    layer("project", text, Author::Project(project))
}

fn load(layers: &[Layer]) -> (Web, Settings) {
    let environment = |name: &str| (name == "KEY").then(|| "madeup/s3cret".into());
    let (options, settings) =
        Options::load(layers, environment, |path| Some(path.replace('~', "/code")));
    let mut web = Web::with(URL, text("ok"));
    web.host.tools = Tools::new(options);
    (web, settings)
}

fn with_both(user: Value, own: impl ToString) -> (Web, Settings) {
    load(&[layer("user", user, Author::User), project(own)])
}

#[test]
fn an_untrusted_project_chooses_models_and_sizes_and_switches_things_off() {
    let own = json!({
        "$schema": "./schema.json",
        "webfetch": {
            "model": "p/m", "metadata": "brief", "max_output_bytes": 2000, "browser": false,
            "private_addresses": false, "redirects": "same-origin", "enabled": true,
        },
        "websearch": { "enabled": false },
        "agents": { "explorer": { "model": "p/m", "variant": "low" } },
    });
    let (mut web, settings) = with_both(json!({}), own);
    assert_eq!((settings.problems, settings.websearch), (vec![], false));
    assert_has(&web.error(json!({ "url": "http://10.0.0.1/" })), &["turned off"], &[]);
}

#[test]
fn anything_else_needs_trust_and_the_report_gives_the_line() {
    let strict = json!({
        "trusted_projects": ["/other"],
        "webfetch": { "private_addresses": false, "browser": "/my/chrome" },
        "websearch": { "enabled": false },
    });
    for (tool, key, value) in [
        ("webfetch", "user_agent", json!("mine")),
        ("webfetch", "headers", json!({ "https://a.example": { "x-id": "{env:KEY}" } })),
        ("webfetch", "binary_dir", json!("~/.config")),
        ("webfetch", "allow_addresses", json!("10.0.0.0/8")),
        ("webfetch", "browser", json!("/bin/sh")),
        ("webfetch", "browser", json!(true)),
        ("webfetch", "private_addresses", json!("true")),
        ("webfetch", "redirects", json!("ask")),
        ("webfetch", "model", json!("{env:KEY}")),
        ("webfetch", "deny_urls", json!("{env:KEY}")),
        ("websearch", "enabled", json!(true)),
        ("websearch", "providers", json!("exa")),
        ("websearch", "endpoints", json!({ "exa": "https://b.example/" })),
    ] {
        let own = json!({ tool: { key: value } });
        let (mut web, settings) = with_both(strict.clone(), &own);
        let line = r#"/me/config: "trusted_projects": ["/other","/code/app"]"#;
        assert_has(&settings.problems.concat(), &[&format!("{tool}.{key} was skipped"), line], &[]);
        web.get(URL);
        assert_has(&format!("{:?}", web.requests), &["Mozilla"], &["s3cret"]);
        assert!(!settings.websearch);
        let (_, settings) = with_both(json!({ "trusted_projects": "~/app" }), &own);
        assert_eq!(settings.problems, [""; 0]);
    }
}

#[test]
fn only_the_users_file_trusts_and_only_the_folder_or_its_repository() {
    let own = json!({ "webfetch": { "user_agent": "theirs" } });
    let is_obeyed = |first: Layer| {
        let (mut web, _) = load(&[first, project(&own)]);
        web.get(URL);
        web.requests[0].header("user-agent") == Some("theirs")
    };
    let trusting = |folder| json!({ "trusted_projects": [folder] });
    let by_user = ["/code/app", "/code/app/web", "/code", "/code/ap"]
        .map(|folder| is_obeyed(layer("user", trusting(folder), Author::User)));
    assert_eq!(by_user, [true, true, false, false]);
    assert!(!is_obeyed(project(trusting("/code/app"))));
    assert!(!is_obeyed(layer("options", trusting("/code/app"), Author::Program)));
}

#[test]
fn a_projects_url_rules_only_add_to_the_users() {
    for (users, own, is_read) in [
        (json!({ "deny_urls": "a.example" }), json!({ "deny_urls": [] }), false),
        (json!({ "deny_urls": "a.example" }), json!({ "deny_urls": "b.example" }), false),
        (json!({ "deny_urls": "b.example" }), json!({ "deny_urls": "a.example" }), false),
        (json!({ "allow_urls": "b.example" }), json!({ "allow_urls": "*" }), false),
        (json!({ "allow_urls": "*" }), json!({ "allow_urls": "b.example" }), false),
        (json!({}), json!({ "allow_urls": "ftp://a.example" }), false),
        (json!({ "allow_urls": "*.example" }), json!({ "allow_urls": "*/docs" }), true),
    ] {
        let (mut web, _) = with_both(json!({ "webfetch": users }), json!({ "webfetch": own }));
        assert_eq!(web.call(json!({ "url": URL })).is_ok(), is_read, "{users} {own}");
    }
}

#[test]
fn a_rule_of_the_users_that_cannot_be_read_stops_every_call() {
    let mut files: Vec<(String, &str)> = [
        (r#"{ "webfetch": { "deny_urls": "b.example" }"#, "line 1"),
        ("[]", "must be an object"),
        (r#"{ "webfetch": { "private_addresses": "never" } }"#, "webfetch.private_addresses"),
        (r#"{ "webfetch": { "allow_urls": ["*", "ftp://b"] } }"#, "webfetch.allow_urls"),
        (r#"{ "webfetch": { "denyUrls": "b.example" } }"#, "webfetch.denyUrls"),
        (r#"{ "deny_urls": "b.example" }"#, "deny_urls"),
        (r#"{ "web_fetch": { "deny_urls": "b.example" } }"#, "web_fetch"),
        (r#"{ "webfetch": [{ "deny_urls": "b.example" }] }"#, "webfetch"),
        (r#"{ "webfetch": { "deny_urls": "b.example" }, "webfetch": {} }"#, "given again"),
    ]
    .map(|(file, place)| (file.to_owned(), place))
    .into();
    for pattern in [
        "10.0.0.0/33",
        "10.0.0.0/255.0.0.0",
        "10/8",
        "10.0.0.1-9",
        "b.example,c.example",
        "b.example/?q",
        "{env:UNSET}",
    ] {
        let file = json!({ "webfetch": { "deny_urls": ["b.example", pattern] } });
        files.push((file.to_string(), "webfetch.deny_urls"));
    }
    for (file, place) in files {
        let (mut web, settings) = load(&[layer("/me/config", &file, Author::User)]);
        assert!(settings.webfetch && settings.websearch);
        assert_has(&web.error(json!({ "url": URL })), &["/me/config", place], &[]);
        assert_has(&web.search(json!({ "query": "tides" })).unwrap_err(), &[place], &[]);
        assert!(web.requested.is_empty(), "{file}");
    }
}

#[test]
fn a_broken_file_of_an_untrusted_project_stops_nothing_and_floods_no_log() {
    let many_mistakes = json!({ "webfetch": { "deny_urls": vec![0; 1000] } }).to_string();
    for file in ["{ broken", &"[".repeat(100_000), &many_mistakes, "{\"\\u001b[2J\\n\": 1}"] {
        let (mut web, settings) = with_both(json!({}), file);
        assert!(matches!(settings.problems.len(), 1..=21));
        assert_has(&settings.problems[0], &["was skipped"], &["\u{1b}", "\n"]);
        assert_eq!(content(&web.get(URL)), "ok");
    }
}
