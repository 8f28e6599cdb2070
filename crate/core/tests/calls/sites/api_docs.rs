use super::json;
use crate::web::*;
use serde_json::json;

const ORIGIN: &str = "https://a.example";

fn spec() -> Response {
    json(
        json!({ "openapi": "3.0.0", "info": { "title": "Tides" }, "paths": { "/a": { "get": {} } } }),
    )
}

fn viewer(scripts: &str) -> Response {
    html(&format!("<div id=swagger-ui></div><script src=swagger-ui-bundle.js></script>{scripts}"))
}

#[test]
fn the_specification_is_found_as_each_framework_names_it() {
    let fastify = "function resolveUrl(url) {}\nconst all = { url: resolveUrl('./json') }\n\
                   SwaggerUIBundle(all)";
    let listed = r#"{"urls":[{"url":"v1/spec.json","name":"v1"}]}"#;
    let swashbuckle = format!("var all = {listed}; SwaggerUIBundle(all)");
    let escaped = listed.replace('"', r"\u0022");
    let quoted = format!("var all = JSON.parse('{escaped}'); SwaggerUIBundle(all)");
    let django = r#"SwaggerUIBundle({ url: "\/my\u002Dapi/?a\u003D1\x26b=\u{32}" })"#;
    let by_hand = r#"SwaggerUIBundle({ url: window.location.origin + "/spec" })"#;
    for (page, script_path, script, found) in [
        ("/docs", "/docs/static/swagger-initializer.js", fastify, "/docs/json"),
        ("/docs/static/index.html", "/docs/static/swagger-initializer.js", fastify, "/docs/json"),
        ("/ui/index.html", "/ui/index.js", &swashbuckle, "/ui/v1/spec.json"),
        ("/ui/index.html", "/assets/start.js", &quoted, "/ui/v1/spec.json"),
        ("/ui/", "/ui/?script=", django, "/my-api/?a=1&b=2"),
        ("/ui/", "/ui/start.js", by_hand, "/spec"),
        ("/ui/", "/ui/index.js", "Redoc.init('../spec', {})", "/spec"),
    ] {
        let [page, file, found] = [page, script_path, found].map(|it| format!("{ORIGIN}{it}"));
        let linked =
            format!("<script src=/theme.js></script><script src='{script_path}'></script>");
        for scripts in [linked, format!("<script>{script}</script>")] {
            let output = Web::with(&page, viewer(&scripts))
                .and(&format!("{ORIGIN}/theme.js"), typed("text/javascript", "x = { url: '/no' }"))
                .and(&file, typed("text/javascript", script))
                .and(&found, spec())
                .get(&page);
            assert_eq!(field(&output, "final_url"), format!("\"{found}\""), "{scripts}");
        }
    }
}

#[test]
fn the_primary_specification_is_read_and_the_others_are_listed() {
    let settings = r#"{ "url": "/petstore", "urls.primaryName": "Shop v2", "urls": [
        { "url": "/a", "name": "Admin" }, { "name": "Shop v2", "url": "/b" }] }"#;
    let inline = format!("<script>SwaggerUIBundle({settings})</script>");
    let in_file = "<script>SwaggerUIBundle({ url: '/petstore', configUrl: '/config' })</script>";
    for scripts in [&inline, in_file] {
        for (query, found, other) in [
            ("", "/b", "Admin"),
            ("?urls.primaryName=Admin", "/a", "Shop v2"),
            ("?urls.primaryName=Shop+v2", "/b", "Admin"),
        ] {
            let page = format!("{ORIGIN}/ui{query}");
            let output = Web::with(&page, viewer(scripts))
                .and(&format!("{ORIGIN}/config"), typed("application/json", settings))
                .and(&format!("{ORIGIN}{found}"), spec())
                .get(&page);
            let list = format!("/ui?urls.primaryName=NAME with one of: \"{other}\".");
            assert_has(&output, &["## GET /a", &list], &[]);
        }
    }
}
