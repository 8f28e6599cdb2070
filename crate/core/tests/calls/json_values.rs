use crate::web::*;
use serde_json::{Value, json};

const URL: &str = "https://a.example/data";

fn registry(count: usize) -> Value {
    let version = |n: usize| {
        let files: Vec<String> =
            (0..n % 7 * 30).map(|file| format!("lib/part-{file}.js")).collect();
        let dist = json!({ "size": n, "sum": format!("sum{n}x"), "files": files });
        (format!("1.{n}.0"), json!({ "name": "tide", "about": filler(2), "dist": dist }))
    };
    let versions: serde_json::Map<String, Value> = (0..count).map(version).collect();
    json!({ "name": "tides", "versions": versions, "a/b": { "~": [10, null, "<é>"] }, "": 0 })
}

fn serving(body: impl ToString) -> Web {
    Web::with(URL, typed("application/json", body.to_string()))
}

fn value_of(web: &mut Web, name: &str) -> Value {
    let output = web.output(json!({ "url": URL, "section": name }));
    serde_json::from_str(output.split_once(".]\n\n").expect(&output).1).expect(&output)
}

#[test]
fn a_pointer_a_path_or_a_key_gives_its_value_in_minified_and_indented_text() {
    let data = registry(40);
    for body in [data.to_string(), format!("{data:#}")] {
        let mut web = serving(body);
        for (name, pointer) in [
            ("/versions/1.3.0", "/versions/1.3.0"),
            ("#/versions/1.30.0/dist/size", "/versions/1.30.0/dist/size"),
            ("/a~1b/~0/1", "/a~1b/~0/1"),
            ("/a/b/~/2", "/a~1b/~0/2"),
            ("/", "/"),
            ("name", "/name"),
            ("1.7.0", "/versions/1.7.0"),
            ("SUM", "/versions/1.0.0/dist/sum"),
            ("versions.1.2.0.dist.files[11]", "/versions/1.2.0/dist/files/11"),
            ("$.versions['1.2.0'].name", "/versions/1.2.0/name"),
        ] {
            assert_eq!(Some(&value_of(&mut web, name)), data.pointer(pointer), "{name}");
        }
        let output = web.get(&format!("{URL}#/a~1b/%7E0/0"));
        assert!(output.ends_with("\n\n10") && field(&output, "section") == "\"/a~1b/~0/0\"");
        let output = web.output(json!({ "url": URL, "section": "sum" }));
        assert_has(&output, &["also at /versions/1.1.0/dist/sum", "in 34 more places"], &[]);
        let output = web.output(json!({ "url": URL, "section": "/a~1b/~0/2", "format": "html" }));
        assert!(output.ends_with("<pre>\"&lt;é&gt;\"</pre>"), "{output}");
    }
}

#[test]
fn a_miss_lists_what_is_there() {
    let mut web = serving(registry(300));
    for (fragment, wanted) in [
        ("/versions/1.2.0/dist/hash", r#"Its keys: "size", "sum", "files""#),
        ("/size", r#"Its keys: "name", "versions", "a/b""#),
        ("/versions/1.277.0-rc", r#"The nearest: "1.277.0""#),
        ("/a~1b/~0/3", "Its items are /a~1b/~0/0 to /a~1b/~0/2"),
        ("/name/first", r#"At /name there is: "tides""#),
    ] {
        assert_has(&web.get(&format!("{URL}#{fragment}")), &["was not found", wanted], &["lib/"]);
    }
}

#[test]
fn json_is_read_as_people_write_it() {
    for (body, name, value) in [
        ("// note\n{ \"a\": /* [ */ [1, 2,], }", "/a/1", json!(2)),
        ("{\"id\":1}\n{\"id\":2}\n", "/1/id", json!(2)),
        (r#"{"\u00e9\"":{"x":"}\\"},"n":NaN}"#, "/é\"/x", json!("}\\")),
        (r#"{"a":1,"a":2}"#, "a", json!(2)),
    ] {
        assert_eq!(value_of(&mut Web::with(URL, text(body)), name), value);
    }
    let output =
        Web::with(URL, text("[core]\nbare = 1\n")).output(json!({ "url": URL, "section": "/0" }));
    assert_has(&output, &["was not found", "core > bare"], &["JSON"]);
}

#[test]
fn the_outline_has_keys_and_sizes() {
    let mut web = serving(registry(300));
    let whole = web.output(json!({ "url": URL, "outline": true }));
    assert_has(
        &whole,
        &["- /name: \"tides\" (page 1)", "- /versions: 300 keys, ", " KB (page 1)"],
        &[],
    );
    let versions = web.output(
        json!({ "url": URL, "outline": true, "max_tokens": 12_000, "section": "versions" }),
    );
    assert!((0..300).all(|n| versions.contains(&format!("- /versions/1.{n}.0: 3 keys, "))));
    assert_has(&web.get(URL), &["`section` takes a pointer", "- /versions: 300 keys"], &[]);
}

#[test]
fn passages_are_whole_values_under_their_pointers() {
    let data = registry(300);
    for body in [data.to_string(), format!("{data:#}")] {
        let mut web = serving(body);
        for query in ["sum120x", "sum125x", "sum299x"] {
            let output = web.output(json!({ "url": URL, "query": query }));
            let (_, passage) = output.split_once("[webfetch: /").expect(&output);
            let (place, text) = passage.split_once("]\n").unwrap();
            let text = text.split("\n\n[webfetch:").next().unwrap();
            assert!(text.contains(query), "{output}");
            match place.split_once(" to ") {
                None => assert_eq!(data.pointer(&format!("/{place}")), text.parse().ok().as_ref()),
                Some((_, last)) => {
                    let members: Value = format!("{{{text}}}").parse().expect(text);
                    let (key, value) = members.as_object().unwrap().iter().next_back().unwrap();
                    assert!(last.ends_with(key) && data.pointer(last) == Some(value));
                }
            }
        }
    }
}

#[test]
fn pages_break_between_values_and_say_where_they_are() {
    let rows: Vec<Value> = (0..2000).map(|id| json!({ "id": id, "about": filler(1) })).collect();
    let output = serving(json!({ "rows": rows })).output(json!({ "url": URL, "page": 2 }));
    let (text, notices) = content(&output).split_once("\n\n").unwrap();
    let rows: Value = format!("[{}]", text.trim_end_matches(',')).parse().unwrap();
    assert_has(notices, &[&format!("began in /rows/{}]", rows[0]["id"])], &[]);
}

#[test]
fn a_pointer_reaches_into_a_specification() {
    let paths = json!({ "/bays": { "get": { "summary": "List bays" } } });
    let spec = json!({ "openapi": "3.1.0", "info": { "title": "Tides" }, "paths": paths });
    assert_eq!(value_of(&mut serving(&spec), "/info/title"), "Tides");
    assert_has(
        &serving(&spec).output(json!({ "url": URL, "section": "/bays" })),
        &["## GET /bays"],
        &[],
    );
    let yaml = "openapi: 3.1.0\ncomponents:\n  schemas:\n    Bay: {type: object}\n    Cove: {}\n";
    let output = Web::with(URL, text(yaml)).get(&format!("{URL}#/components/schemas/Bay"));
    assert_has(&output, &["### Bay"], &["Cove"]);
}

#[test]
fn yaml_whose_keys_nest_is_shown_as_it_is() {
    for depth in [2, 40] {
        let (opening, closing) = ("{".repeat(depth), "}".repeat(depth));
        let yaml = format!("openapi: 3.0.0\npaths:\n  /a: {opening}host{closing}\n");
        assert_has(&Web::with(URL, text(&yaml)).get(URL), &["within the limits", &yaml], &[]);
    }
}
