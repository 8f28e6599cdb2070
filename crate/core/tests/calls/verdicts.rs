use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/";

const WALLS: [(&str, &str); 7] = [
    ("<div id=root></div><script src=a.js></script>", "javascript_required"),
    ("<noscript>You need to enable JavaScript to run this app.</noscript>", "javascript_required"),
    ("<title>Just a moment...</title><p>This may take a few seconds.", "bot_challenge"),
    ("<h1>a.example</h1><p>Verify you are human by completing the action.", "bot_challenge"),
    (
        "<title>Sign in</title><form><input type=email><input type=password></form>",
        "login_required",
    ),
    ("<p>You must be logged in to view this page.", "login_required"),
    (
        "<form action=/consent><p>Wir und unsere Partner speichern Cookies auf Ihrem Gerät, wenn \
        Sie zustimmen.</p><button>Ja</button> <button>Nein</button></form>",
        "consent_required",
    ),
];

#[test]
fn a_wall_is_named_first_and_is_neither_cached_nor_sent_to_a_model() {
    for (page, signal) in WALLS {
        let mut web =
            Web::with(URL, html(page)).options(json!({ "webfetch": { "model": "p/small" } }));
        web.host.caller.models = Some(Default::default());
        assert_has(field(&web.get(URL), "quality_signals"), &[signal], &[]);
        let bare = web.output(json!({ "url": URL, "include_metadata": false, "prompt": "Sum up" }));
        assert!(bare.starts_with("The content was not read, because"), "{bare}");
        let requests = if signal == "bot_challenge" { 2 } else { 1 };
        assert_eq!((web.requested.len(), web.tasks.len()), (requests, 0));
    }
}

#[test]
fn a_page_with_content_is_no_wall_whatever_it_mentions() {
    for (wall, _) in WALLS {
        let page = format!("{wall}<article><p>{}</article>", filler(12));
        assert_has(&Web::with(URL, html(&page)).get(URL), &["Lorem"], &["was not read"]);
    }
    let short = "<p>Service is up.</p><script src=stats.js></script>";
    assert_has(&Web::with(URL, html(short)).get(URL), &[], &["was not read"]);
}

#[test]
fn empty_tabs_are_read_from_the_twin_or_else_reported() {
    let page = format!(
        "<main><h1>Setup</h1><p>{}</p><div role=tablist><button role=tab aria-controls=a>Linux\
        </button><button role=tab aria-controls=b>Windows</button></div><div role=tabpanel id=a>\
        <pre>apt install tide</pre></div><div role=tabpanel id=b hidden></div></main>",
        filler(4)
    );
    let alone = Web::with(URL, html(&page)).get(URL);
    assert_has(&alone, &["not in the page: Windows.", "Some tabs are missing"], &[]);
    let named = format!("<link rel=alternate type=text/markdown href=/setup.md>{page}");
    let twin = markdown(&format!("# Setup\n\n{}\n\nwinget install tide", filler(4)));
    let whole = Web::with(URL, html(&named)).and("https://a.example/setup.md", twin).get(URL);
    assert_has(&whole, &["winget install tide"], &["Some tabs are missing"]);
}

#[test]
fn an_immediate_meta_refresh_is_a_redirect() {
    let refresh =
        |value: &str| html(&format!("<meta http-equiv=Refresh content=\"{value}\">Moved"));
    for value in ["0;url=/new", "0; URL='new'", " 0 , /new"] {
        let mut web = Web::with(URL, refresh(value)).and("https://a.example/new", text("Here"));
        assert_eq!(content(&web.get(URL)), "Here", "{value}");
        assert_eq!(web.asked, [URL, "https://a.example/new"]);
    }
    let elsewhere = Web::with(URL, refresh("0;url=https://b.example/")).get(URL);
    assert_eq!(field(&elsewhere, "redirect_url"), "\"https://b.example/\"");
    assert_eq!(content(&Web::with(URL, refresh("300;url=/new")).get(URL)), "Moved");
    let mut circle =
        Web::with(URL, refresh("0;url=/b")).and("https://a.example/b", refresh("0;url=/"));
    assert!(circle.error(json!({ "url": URL })).starts_with("Too many redirects"));
}
