use crate::web::*;
use serde_json::json;

const URL: &str = "https://docs.corp.example/a";
const TOKEN: &str = "s3cr3t-t0ken";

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
        assert_has(&format!("{result:?}"), &["************"], &[TOKEN]);
    }
}

#[test]
fn no_credential_is_read_that_was_not_configured() {
    let mut web = Web::default().options_in(json!({}), |_| Some(TOKEN.into()));
    web.error(json!({ "url": "https://github.com/o/r" }));
    assert_has(&format!("{:?}", web.requests), &["user-agent"], &[TOKEN]);
}
