use crate::web::*;
use serde_json::json;

const PUBLIC: &str = "http://a.example:8080/";

fn following_all(web: Web) -> Web {
    web.options(json!({ "webfetch": { "redirects": "ask" } }))
}

#[test]
fn a_private_address_that_the_call_names_is_read() {
    for url in ["http://127.0.0.1:3000/", "http://[::1]/", "http://10.0.0.5/", "http://nas.lan/"] {
        let mut web = Web::with(url, text("mine"));
        web.names.insert("nas.lan", "192.168.1.2");
        assert_eq!(content(&web.get(url)), "mine");
    }
}

#[test]
fn link_local_and_metadata_addresses_are_refused_in_every_spelling() {
    for host in [
        "169.254.169.254",
        "169.254.169.254.",
        "2852039166",
        "0xa9fea9fe",
        "0251.0376.0251.0376",
        "169.254.43518",
        "①⑥⑨.254.169.254",
        "%31%36%39.254.169.254",
        "[::ffff:169.254.169.254]",
        "[::a9fe:a9fe]",
        "[64:ff9b::a9fe:a9fe]",
        "[2002:a9fe:a9fe::]",
        "[fe80::1]",
        "[fd00:ec2::254]",
        "100.100.100.200",
        "Metadata.Google.Internal.",
    ] {
        for scheme in ["http://", "https://", ""] {
            let mut web = Web::default();
            let error = web.error(json!({ "url": format!("{scheme}{host}/latest") }));
            assert_has(&error, &["link-local or cloud metadata", "allow_addresses"], &[]);
            assert!(web.requested.is_empty());
        }
    }
}

#[test]
fn allow_addresses_exempts_only_what_it_lists() {
    let mut web = Web::with("http://169.254.1.7/", text("printer"))
        .options(json!({ "webfetch": { "allow_addresses": ["169.254.1.0/24"] } }));
    assert_eq!(content(&web.get("http://169.254.1.7/")), "printer");
    assert!(web.error(json!({ "url": "http://169.254.2.7/" })).starts_with("Refused"));
}

#[test]
fn a_public_site_cannot_lead_to_a_private_address_in_any_mode() {
    for mode in ["same-site", "same-origin", "ask"] {
        for target in ["http://127.0.0.1/", "http://localhost:1/", "http://[fd12::1]/", "http://0/"]
        {
            let twin = format!("<link rel=alternate type=text/markdown href={target}>");
            let refresh = format!("<meta http-equiv=refresh content=0;url={target}>");
            for response in [redirect(target), html(&twin), html(&refresh)] {
                let options = json!({ "webfetch": { "redirects": mode } });
                let mut web = Web::with(PUBLIC, response).options(options);
                assert_has(&web.get(PUBLIC), &[], &["fetch that URL"]);
                assert_eq!(web.requested, [PUBLIC]);
            }
        }
    }
    let (from, to) = ("http://localhost:1234/", "http://127.0.0.1:4321/");
    let mut own = following_all(Web::with(from, redirect(to)).and(to, text("mine")));
    assert_eq!(content(&own.get(from)), "mine");
}

#[test]
fn over_plain_http_a_name_counts_as_what_it_resolves_to() {
    let other = "http://b.example:8080/";
    for (addresses, is_followed) in [
        ("203.0.113.9 10.0.0.1", false),
        ("::ffff:127.0.0.1", false),
        ("169.254.169.254", false),
        ("203.0.113.9", true),
        ("198.18.0.7", true),
    ] {
        let mut web = following_all(Web::with(PUBLIC, redirect(other)).and(other, text("ok")));
        web.names.insert("b.example", addresses);
        assert_eq!(web.call(json!({ "url": PUBLIC })).is_ok(), is_followed, "{addresses}");
        assert_eq!(web.requested.contains(&other.into()), is_followed);
    }
    let mut named = Web::with("http://a.example/", text("secret"));
    named.names.insert("a.example", "169.254.169.254");
    assert!(named.error(json!({ "url": "http://a.example/" })).starts_with("Refused"));
    assert!(named.requested.is_empty());
}

#[test]
fn a_failed_lookup_is_left_to_fetch() {
    assert_eq!(content(&Web::with(PUBLIC, text("by proxy")).get(PUBLIC)), "by proxy");
}
