use crate::web::*;
use serde_json::json;

const URL: &str = "https://docs.corp.example/a";
const TOKEN: &str = "s3cr3t-t0ken";
const NOTICE: &str = "\n\n[webfetch: Text that matches a configured secret is masked with *.]";

fn with_token(web: Web) -> Web {
    let headers =
        json!({ "https://Docs.Corp.Example/": { "Authorization": "Bearer {env:TOKEN}" } });
    let options = json!({ "webfetch": { "headers": headers, "redirects": "ask" } });
    web.options_in(options, |name| (name == "TOKEN").then(|| TOKEN.into()))
}

#[test]
fn headers_go_to_their_exact_origin_and_follow_no_redirect_out_of_it() {
    for (target, is_sent) in [
        ("https://docs.corp.example/b", true),
        ("https://www.docs.corp.example/", false),
        ("https://docs.corp.example:8443/", false),
        ("https://other.example/", false),
    ] {
        let mut web = with_token(Web::with(URL, redirect(target)).and(target, text("ok")));
        web.get(URL);
        assert_eq!(web.requests[0].header("authorization"), Some(&*format!("Bearer {TOKEN}")));
        assert_eq!(web.requests[1].header("authorization").is_some(), is_sent, "{target}");
    }
}

#[test]
fn headers_never_go_over_plain_http() {
    let plain = "http://docs.corp.example/a";
    let mut web = with_token(Web::with(plain, text("ok")));
    web.get(plain);
    assert_eq!(web.requested, [URL, plain]);
    assert_eq!(web.requests[1].header("authorization"), None);
}

#[test]
fn a_secret_that_the_server_sends_back_is_masked() {
    for response in [
        text(&format!("You sent {TOKEN}")),
        html(&format!("<title>{TOKEN}</title><p>Hello")),
        status(401).body(format!("Bad token {TOKEN}")),
        redirect(&format!("ftp://b.example/?t={TOKEN}")),
    ] {
        let result = with_token(Web::with(URL, response)).call(json!({ "url": URL }));
        assert_has(&format!("{result:?}"), &["************", "is masked"], &[TOKEN]);
    }
}

#[test]
fn no_credential_is_read_that_was_not_configured() {
    let mut web = Web::default().options_in(json!({}), |_| Some(TOKEN.into()));
    web.error(json!({ "url": "https://github.com/o/r" }));
    assert_has(&format!("{:?}", web.requests), &["user-agent"], &[TOKEN]);
}

fn with_header(name: &str, value: &str, web: Web) -> Web {
    let headers = json!({ "https://docs.corp.example": { name: value } });
    web.options(json!({ "webfetch": { "headers": headers } }))
}

#[test]
fn a_secret_is_masked_in_each_spelling_under_any_name() {
    let secret = "ab/Cd+9é&x=";
    let spellings = [
        secret,
        r"ab\/Cd\u002B9\u00e9\u0026x=",
        "ab%2fCd%2B9%C3%A9%26x%3D",
        "ab/Cd%2B9é&amp;x&#x3d;",
    ];
    for (name, value) in [
        ("X-Api-Version", secret.into()),
        ("X-Origin-Accept", format!("Custom {secret}")),
        ("Cookie", format!("a=b; id=\"{secret}\"")),
        ("Cookie", "id=ab%2FCd%2B9%C3%A9%26x%3D".into()),
    ] {
        let value: String = value.replace('é', "%C3%A9");
        let output = with_header(name, &value, Web::with(URL, text(&spellings.join(" ")))).get(URL);
        assert_eq!(
            content(&output).replace('*', ""),
            format!("   {NOTICE}").replace('*', ""),
            "{value}"
        );
    }
}

#[test]
fn credentials_are_masked_and_ordinary_words_are_not() {
    for (name, value, echo, is_masked) in [
        ("Cookie", "theme=default; lang=en-US", "export default", false),
        ("X-Environment", "production", "in production", false),
        ("X-Api-Version", "2022-11-28", "since 2022-11-28", false),
        ("Accept", "application/vnd.api+json", "application/vnd.api+json", false),
        ("X-Api-Key", "letter", "letters", false),
        ("X-Api-Key", "swordfish", "swordfish", true),
        ("Cookie", "session=swordfish", "swordfish", true),
        ("X-Gate", "correct-horse-battery", "correct-horse-battery", true),
        ("User-Agent", "reader/1.0 (f00dfeed0ddba11)", "f00dfeed0ddba11", true),
        ("Authorization", "Basic bWU6aHVudGVyMg==", "hunter2", true),
    ] {
        let output = with_header(name, value, Web::with(URL, text(echo))).get(URL);
        assert_eq!(
            content(&output),
            if is_masked { "*".repeat(echo.len()) + NOTICE } else { echo.into() }
        );
    }
}

#[test]
fn no_cut_shows_the_start_of_a_secret() {
    for shown in 6..TOKEN.len() {
        let ending_at = |cut: usize| format!("{} {TOKEN}.", "x".repeat(cut - shown - 1));
        for response in [
            status(401).body(ending_at(1997)),
            html(&format!("<title>{}</title>", ending_at(297))),
            status(206).body(format!("sent {}", &TOKEN[..shown])),
        ] {
            let result = with_token(Web::with(URL, response)).call(json!({ "url": URL }));
            assert_has(&format!("{result:?}"), &[], &[&TOKEN[..4]]);
        }
    }
}

#[test]
fn another_origins_text_is_left_alone() {
    let other = "https://other.example/";
    assert_eq!(content(&with_token(Web::with(other, text(TOKEN))).get(other)), TOKEN);
}

const KEY: &str = "mk_7Qx2.Lm9Zk4Rv8Tw1";

#[test]
fn markup_inside_a_secret_and_an_anchors_spelling_hide_nothing() {
    for heading in [
        "<h2>Key mk_<wbr>7Qx2.Lm9Zk4Rv8Tw1</h2>",
        "<h2>Key <span class=a>mk_7Qx2</span><b>.</b>Lm9&shy;Zk4Rv8Tw1</h2>",
        "<h2 id=key-mk_7qx2lm9zk4rv8tw1>Key</h2>",
        "<h2 id=key-mk-7qx2-lm9zk4rv8tw1>Key</h2>",
    ] {
        let page = html(&format!("<h1>Keys</h1>{heading}<p>{}", filler(5)));
        let mut web = with_header("X-Key", KEY, Web::with(URL, page));
        for arguments in [json!({ "url": URL }), json!({ "url": URL, "outline": true })] {
            assert_has(&web.output(arguments).to_lowercase(), &["key"], &["7qx2", "zk4rv8"]);
        }
    }
}

#[test]
fn no_secret_reaches_the_secondary_model() {
    for padding in [0, 450] {
        let next = format!("{URL}/{}/{KEY}", "x".repeat(padding));
        let page = html(&format!("<p>{} <a href='#top'>Top</a> mk_<wbr>{}", filler(9), &KEY[3..]));
        let headers = json!({ "https://docs.corp.example": { "X-Key": KEY } });
        let mut web = Web::with(URL, redirect(&next))
            .and(&next, page)
            .options(json!({ "webfetch": { "headers": headers, "model": "p/m" } }));
        web.host.caller.models = Some(Vec::new());
        web.models.insert("p/m", Ok("An answer."));
        let output = web.output(json!({ "url": URL, "prompt": "What?" }));
        assert_has(&format!("{output} {}", web.tasks[0].prompt), &["Lorem"], &["7Qx2"]);
    }
}

#[test]
fn a_result_says_so_only_if_masking_changed_it_and_still_fits() {
    let kept = |body: &str| text(body).header("cache-control", "max-age=600");
    let headers = json!({ "https://docs.corp.example": { "X-Key": KEY } });
    let options = json!({ "webfetch": { "headers": headers, "max_output_bytes": 1000 } });
    let mut web = Web::with(URL, kept(&format!("{KEY} ").repeat(200))).options(options);
    for cache_hit in ["false", "true"] {
        let output = web.get(URL);
        assert_eq!(field(&output, "cache_hit"), cache_hit);
        assert!(output.ends_with(NOTICE) && output.len() <= 1000, "{output}");
    }
    for response in [text("/********/"), html(&format!("<p>Hello<script>{KEY}</script>"))] {
        assert_has(&with_header("X-Key", KEY, Web::with(URL, response)).get(URL), &[], &["masked"]);
    }
}

#[test]
fn the_user_is_asked_about_a_url_with_its_query_masked() {
    let mut web = with_token(Web::with(URL, redirect(&format!("/b?t={TOKEN}"))));
    web.refusals.insert("https://docs.corp.example/b?t=************", Refusal::ByUser);
    assert_eq!(web.error(json!({ "url": URL })), "refused");
}
