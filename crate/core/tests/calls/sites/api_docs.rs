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

#[test]
fn scalars_specification_is_found_in_each_place_that_it_is_named() {
    let call =
        |settings: &str| format!("<script>Scalar.createApiReference('#app', {settings})</script>");
    let element = |attributes: &str| format!("<script id=\"api-reference\" {attributes}></script>");
    let aspnet = r#"<script src="scalar.aspnetcore.js"></script><script type="module">
        initialize('%2Fscalar%2F', true, {"sources":[{"title":"v1","url":"spec"}]}, '')</script>"#;
    let page = format!("{ORIGIN}/api/scalar/");
    for (scripts, other) in [
        (call("{ proxyUrl: '/no', url: '../spec' }"), None),
        (
            call(r#"{"sources":[{"title":"New","url":"/api/spec"},{"title":"Old","url":"/old"}]}"#),
            Some("Old"),
        ),
        (call("[{ url: '/api/spec' }, { url: '/old' }]"), Some("/old")),
        ("<script>const all = { url: '/api/spec' }</script>".to_owned() + &call("all"), None),
        (element("data-url='/api/spec' data-proxy-url='/no'"), None),
        (
            element(
                r#"data-configuration="{&quot;spec&quot;:{&quot;url&quot;:&quot;/api/spec&quot;}}""#,
            ),
            None,
        ),
        ("<script src=scalar.js></script><script src=/start.js></script>".into(), None),
        (aspnet.into(), None),
    ] {
        let output = Web::with(&page, html(&format!("<div id=app></div>{scripts}")))
            .and(
                &format!("{ORIGIN}/start.js"),
                typed("text/javascript", call("{ url: '../spec' }")),
            )
            .and(&format!("{ORIGIN}/api/spec"), spec())
            .get(&page);
        assert_eq!(field(&output, "final_url"), format!("\"{ORIGIN}/api/spec\""), "{scripts}");
        assert!(other.is_none_or(|name| output.contains(&format!("one of: {name:?}"))), "{output}");
    }
}

#[test]
fn a_specification_within_a_scalar_page_is_read_at_the_operation_that_is_linked() {
    let paths = json!({ "/a/{id}": { "get": { "summary": "Low tide" }, "put": { "summary": "High tide" } } });
    let spec = json!({ "openapi": "3.1.0", "info": { "title": "Tides" }, "servers": [{ "url": "/no" }], "paths": paths });
    let in_string = json!(spec.to_string());
    let yaml = "openapi: 3.1.0\ninfo: { title: Tides }\npaths:\n  /a/{id}:\n    get: { summary: Low tide }\n    put: { summary: High tide }";
    for script in [
        format!("<script>Scalar.createApiReference('#app', {{ content: {spec} }})</script>"),
        format!("<script>Scalar.createApiReference('#app', {{ content: {in_string} }})</script>"),
        format!("<script id=api-reference type=application/json>\n{spec}</script>"),
        format!("<script id=api-reference type=application/yaml>\n{yaml}</script>"),
    ] {
        let page = format!("{ORIGIN}/docs");
        let mut web =
            Web::with(&page, html(&format!("<meta content=\"a\"><div id=app></div>{script}")));
        assert_has(
            &web.get(&format!("{page}#tag/tides/put/a/{{id}}")),
            &["High tide"],
            &["Low tide"],
        );
    }
}
