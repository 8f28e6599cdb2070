use crate::browser::{Browser, get};
use crate::web::*;
use serde_json::json;
use smartfetch_core::runtime::effect::Connection;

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

fn proxied(name: &str) -> Option<String> {
    (name == "ALL_PROXY").then(|| "proxy.example:3128".into())
}

#[test]
fn a_failed_lookup_passes_only_for_a_url_that_the_call_names_or_with_a_proxy() {
    let next = "http://a.example:8080/next";
    for (allows_private, has_proxy, sent) in [
        (true, false, &[PUBLIC][..]),
        (false, false, &[]),
        (true, true, &[PUBLIC, next]),
        (false, true, &[PUBLIC, next]),
    ] {
        let options = json!({ "webfetch": { "private_addresses": allows_private } });
        let mut web = Web::with(PUBLIC, redirect(next))
            .and(next, text("ok"))
            .options_in(options, if has_proxy { proxied } else { |_| None });
        web.names.insert("a.example", "");
        let result = web.call(json!({ "url": PUBLIC }));
        assert_eq!(web.requested, sent);
        assert_eq!(result.is_err_and(|error| error.contains("DNS lookup failed")), !has_proxy);
    }
}

#[test]
fn over_https_the_certificate_stands_in_for_a_lookup_unless_private_addresses_are_off() {
    let (first, next) = ("https://a.example/", "https://a.example/next");
    for allows_private in [true, false] {
        let options = json!({ "webfetch": { "private_addresses": allows_private } });
        let mut web = Web::with(first, redirect(next)).and(next, text("ok")).options(options);
        web.names.insert("a.example", "");
        assert_eq!(web.call(json!({ "url": first })).is_ok(), allows_private);
        assert_eq!(web.requested.is_empty(), !allows_private);
    }
}

#[test]
fn a_rendered_page_reaches_no_name_that_was_not_checked() {
    let page = "https://a.example/";
    let urls =
        ["http://b.example/", "https://b.example/", "http://a.example/1", "http://a.example/2"];
    let mut web = Web::with(page, html("<p>Hello"));
    web.browser = Some(Browser::drawing().requesting(urls.map(get)));
    web.names.extend([("a.example", "127.0.0.1"), ("b.example", "")]);
    let output = web.output(json!({ "url": page, "render": "always" }));
    assert_has(&output, &["DNS lookup failed", "may not lead to a private address"], &[]);
    assert!(web.requested.iter().all(|url| url == page), "{:?}", web.requested);
}

#[test]
fn plain_http_connects_to_the_addresses_that_were_checked() {
    let mut web = Web::with(PUBLIC, redirect("/next"));
    web.names.insert("a.example", "2001:db8::7 203.0.113.9");
    web.error(json!({ "url": PUBLIC }));
    let addresses = vec!["203.0.113.9".into(), "2001:db8::7".into()];
    let checked = Connection::Direct { addresses, bypasses_proxy: false };
    assert_eq!(web.connections, [checked.clone(), checked]);
}

#[test]
fn a_blocked_redirect_offers_its_target_only_if_the_name_may_be_reached() {
    let from = "https://a.example/";
    for (to, own_address, address, is_offered) in [
        ("https://b.example/", "203.0.113.1", "127.0.0.1", false),
        ("http://b.example/", "203.0.113.1", "203.0.113.9 10.0.0.1", false),
        ("http://b.example/", "203.0.113.1", "", false),
        ("http://b.example/", "10.0.0.2", "169.254.169.254", false),
        ("http://b.example/", "203.0.113.1", "203.0.113.9", true),
        ("https://b.example/", "10.0.0.2", "10.0.0.1", true),
    ] {
        let mut web = Web::with(from, redirect(to));
        web.names.extend([("a.example", own_address), ("b.example", address)]);
        assert_eq!(web.get(from).contains("fetch that URL"), is_offered, "{to} at {address}");
    }
}

#[test]
fn a_proxy_carries_all_but_this_machine_and_what_no_proxy_lists() {
    let environment = |name: &str| match name {
        "HTTP_PROXY" => Some("http://plain.example".into()),
        "NO_PROXY" => {
            Some("*.Corp.example, 10.0.0.0/8 fd12::/16,b.example:8443,[2001:db8::1]:81".into())
        }
        _ => proxied(name),
    };
    for (url, variable) in [
        ("http://a.example:81/", "HTTP_PROXY"),
        ("https://a.example/", "ALL_PROXY"),
        ("https://notcorp.example/", "ALL_PROXY"),
        ("https://b.example/", "ALL_PROXY"),
        ("http://192.168.0.1/", "HTTP_PROXY"),
        ("https://b.example:8443/", ""),
        ("https://corp.example/", ""),
        ("https://wiki.corp.example/", ""),
        ("http://10.1.2.3/", ""),
        ("http://[fd12::1]/", ""),
        ("http://[2001:db8::1]:81/", ""),
        ("http://127.8.0.1/", ""),
        ("http://0.0.0.0:3000/", ""),
        ("https://[::1]/", ""),
        ("http://app.localhost/", ""),
        ("http://mine.example:81/", ""),
    ] {
        let mut web = Web::default().options_in(json!({}), environment);
        web.names.insert("mine.example", "127.0.0.1");
        web.error(json!({ "url": url }));
        match &web.connections[0] {
            Connection::Proxy(proxy) => assert_eq!(proxy.variable, variable, "{url}"),
            Connection::Direct { bypasses_proxy, .. } => {
                assert!(variable.is_empty() && *bypasses_proxy, "{url}");
            }
        }
    }
}

#[test]
fn a_certificate_error_names_the_variable_that_adds_an_authority() {
    let mut web = Web::with("https://a.example/", failure("SELF_SIGNED_CERT_IN_CHAIN"));
    assert_has(&web.error(json!({ "url": "https://a.example/" })), &["NODE_EXTRA_CA_CERTS"], &[]);
}
