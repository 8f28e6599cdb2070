//! The index of each generator, in the shape that the generator writes it.

use super::*;

#[test]
fn each_kind_of_list_finds_a_page_that_nothing_links_to() {
    let sphinx = "<script src='_static/documentation_options.js?v=1'></script>";
    let material = r#"<script id="__config" type="application/json">{"base": "."}</script>"#;
    let mkdocs = r#"{"docs":[{"location":"x9.html#fog","title":"In fog","text":"the foghorn"}]}"#;
    let book = r#"{"doc_urls":["x9.html#fog"],"index":{"documentStore":{"docs":{"0":{"body":"it's the foghorn"}}}}}"#;
    let new_book = format!(
        "window.search = Object.assign(window.search, JSON.parse('{}'));",
        book.replace('\'', "\\'")
    );
    let hashed = "<script>const path_to_root = \"\"; window.path_to_searchindex_js = \"searchindex-1a.js\";</script>";
    for (guide, head, name, list) in [
        (
            "Sphinx search index",
            sphinx,
            "searchindex.js",
            r#"Search.setIndex({"docnames":["x9"],"titles":["Nine"],"terms":{"foghorn":0}})"#,
        ),
        (
            "Sphinx search index",
            sphinx,
            "searchindex.js",
            r#"Search.setIndex({docnames:["x9"],titles:["Nine"],terms:{},objects:{ship:{foghorn:[0,1,1,""]}}})"#,
        ),
        (
            "MkDocs search index",
            "<script>var base_url = '.';</script><script src=search/main.js></script>",
            "search/search_index.json",
            mkdocs,
        ),
        ("MkDocs search index", material, "search/search_index.json", mkdocs),
        (
            "mdBook search index",
            "<script>var path_to_root = \"\";</script>",
            "searchindex.js",
            &format!("Object.assign(window.search, {book});"),
        ),
        ("mdBook search index", hashed, "searchindex-1a.js", &new_book),
        ("llms.txt", "", "llms.txt", "# Ships\n\n- [Nine](x9.html): the foghorn\n"),
        (
            "Zensical search index",
            &format!("<meta name=generator content=zensical-0.1>{material}"),
            "search.json",
            &mkdocs.replace("docs", "items"),
        ),
        // just-the-docs, built for another host.
        (
            "search index",
            "<script src=/v2/assets/js/just-the-docs.js></script>",
            "assets/js/search-data.json",
            r#"{"0":{"doc":"Nine","title":"In fog","content":"the foghorn","url":"https://b.example/v2/x9.html#fog"}}"#,
        ),
        // Two plugins for Docusaurus.
        (
            "search index",
            "<script src=/v2/assets/js/main.js></script><div class=searchBarContainer_a1></div>",
            "search-index.json",
            r##"[{"documents":[{"i":1,"t":"the foghorn","u":"/v2/x9.html","h":"#fog"}],"index":{"version":"2.3.9"}}]"##,
        ),
        (
            "search index",
            "<script src=/v2/assets/js/main.js></script><input id=search_input_react>",
            "search-doc.json",
            r#"{"searchDocs":[{"title":"Nine","type":0,"url":"x9.html","content":"the foghorn"}]}"#,
        ),
        // Hugo, with a plain theme and with Hextra.
        (
            "search index",
            "<link rel=alternate type=application/json href=/v2/index.json>",
            "index.json",
            r#"[{"title":"Nine","permalink":"https://a.example/v2/x9.html","content":"the foghorn"}]"#,
        ),
        (
            "search index",
            "<div class=hextra-nav></div><script src=/v2/en.search.min.1a.js></script>",
            "en.search-data.json",
            r#"{"/v2/x9.html":{"title":"Nine","data":{"fog#In fog":"the foghorn"}}}"#,
        ),
        (
            "llms.txt",
            "",
            "/llms.txt",
            "# Ships\n\n- [Old](/v1/x9.html): foghorn\n- [Nine](/v2/x9.html)\n",
        ),
        (
            "sitemap",
            "",
            "sitemap.xml",
            "<urlset><url><loc> https://a.example/v2/x9.html </loc></url></urlset>",
        ),
        ("sitemap", "", "sitemap.xml", "https://a.example/v2/x9.html\n"),
    ] {
        let mut web = site([("", page("Manual", head)), (name, text(list)), ("x9.html", answer())]);
        assert_has(&ask(&mut web), &[&format!("found by its {guide}."), ANSWER], &["Failed"]);
    }
}

#[test]
fn a_search_index_chooses_among_many_pages_by_stem() {
    let names: Vec<String> = (0..200).map(|n| format!("p{n}")).collect();
    let index =
        json!({ "docnames": names, "titles": names, "terms": { "quai": 3, "ferri": [177] } });
    let head = "<script src='_static/doctools.js'></script><link rel=search href=\"search/\">";
    let index = text(&format!("Search.setIndex({index})"));
    let ferry = page("Nine", "<p>The ferry leaves at noon.</p>");
    let mut web = site([("", page("Manual", head)), ("searchindex.js", index), ("p177/", ferry)]);
    assert_has(&web.output(arguments("ferries")), &["leaves at noon"], &[]);
    assert!(!was_requested(&web, "llms.txt") && !was_requested(&web, "sitemap"));
}

#[test]
fn rustdoc_s_index_leads_from_a_method_to_its_type() {
    let head = "<meta name=rustdoc-vars data-root-path=\"../\" data-current-crate=v2 data-resource-suffix=\"-1\">";
    for index in [
        r#"var searchIndex = new Map(JSON.parse('[["v2",{"t":"FNN","n":["Ship","foghorn",""],"q":[[0,"v2::sea"]],"i":"`b0","p":[[5,"Ship"]]}]]'));"#,
        "var searchIndex = JSON.parse('{\\\n\"v2\":{\"t\":[11],\"n\":[\"foghorn\"],\"q\":[\"v2::sea\"],\"i\":[1],\"p\":[[3,\"Ship\"]]}\\\n}');",
    ] {
        let files = [
            ("", page("Crate", head)),
            ("/search-index-1.js", text(index)),
            ("sea/struct.Ship.html", answer()),
        ];
        assert_has(&ask(&mut site(files)), &["rustdoc search index", ANSWER], &["Failed"]);
    }
}

#[test]
fn a_link_that_ends_in_search_is_no_sign_of_sphinx_s_folders() {
    let head = r#"<script src=_static/doctools.js></script><a href="https://b.example/elasticsearch/">x</a>"#;
    let index =
        text(r#"Search.setIndex({"docnames":["x9"],"titles":["Nine"],"terms":{"foghorn":0}})"#);
    let mut web =
        site([("", page("Manual", head)), ("searchindex.js", index), ("x9.html", answer())]);
    assert_has(&ask(&mut web), &[ANSWER], &["Failed"]);
}

#[test]
fn rustdoc_s_columns_are_read_together() {
    let head = "<meta name=rustdoc-vars data-root-path=../ data-current-crate=v2 data-resource-suffix=\"\" data-stringdex-js=s.js>";
    // The first bitmap is empty, and the second has row 1 alone.
    let column = |empty_rows: &str| json!({ "E": empty_rows, "H": "AAAAAAAB" });
    let (none, second) = ("OjAAAAAAAAA=", "OjAAAAEAAAAAAAAAEAAAAAEA");
    let root = json!({ "name": column(none), "path": column(second), "entry": column(none) });
    let cells = |cells: &str| text(&format!("rd_({})", json!(cells)));
    let mut web = site([
        ("", page("Crate", head)),
        ("/search.index/root.js", text(&format!("rr_('{root}')"))),
        ("/search.index/name/000000000001.js", cells("bv2gfoghorndShip")),
        ("/search.index/path/000000000001.js", cells(r#"f[3,""]h[5,"v2"]"#)),
        (
            "/search.index/entry/000000000001.js",
            cells("Aa[0,3,0,0,0,0,0,0]Ab[0,13,1,1,3,0,0,0]Aa[0,5,1,0,0,0,0,0]"),
        ),
        ("struct.Ship.html", answer()),
    ]);
    assert_has(&ask(&mut web), &["rustdoc item index", ANSWER], &["Failed"]);
}

#[test]
fn typedoc_s_index_is_read_compressed_or_not() {
    let head = "<script src=assets/search.js id=tsd-search-script></script>";
    for index in [
        r#"window.searchData = "eJxFykEKgCAQBdC7/LZS+7lGy2ghNaWgo4xGgXj3aNX6vQZNdwEtDWIjg3Ck0yUVGFwaQNiCLYXLNDufR1djGP6RrbJUED5EXw287PyAWu8veQge+Q==";"#,
        r#"window.searchData = JSON.parse("{\"rows\":[{\"name\":\"foghorn\",\"url\":\"classes/Ship.html\"}]}");"#,
    ] {
        let files = [
            ("", page("API", head)),
            ("assets/search.js", text(index)),
            ("classes/Ship.html", answer()),
        ];
        assert_has(&ask(&mut site(files)), &["TypeDoc search index", ANSWER], &["Failed"]);
    }
}

#[test]
fn javadoc_s_indexes_lead_from_a_member_to_its_class_in_its_module() {
    let index = |kind: &str, items: &str| text(&format!("{kind}SearchIndex = [{items}];update();"));
    let mut web = site([
        ("", page("API", "<script>var pathtoroot = \"./\";</script>")),
        ("package-search-index.js", index("package", r#"{"m":"port","l":"org.sea"}"#)),
        ("type-search-index.js", index("type", r#"{"l":"All Classes","u":"all.html"}"#)),
        (
            "member-search-index.js",
            index("member", r#"{"p":"org.sea","c":"Ship","l":"foghorn(int)"}"#),
        ),
        ("port/org/sea/package-summary.html", page("Package", "")),
        ("port/org/sea/Ship.html", answer()),
    ]);
    assert_has(&ask(&mut web), &["Javadoc search index", ANSWER], &["Failed"]);
}

#[test]
fn docsify_s_routes_are_read_as_their_markdown_files() {
    let shell = html(
        "<div id=app></div><script>window.$docsify = { loadSidebar: true }</script><script src=//cdn.example/docsify.js></script>",
    );
    let mut web = site([
        ("", shell),
        ("README.md", markdown("# Manual\n\nWelcome.")),
        (
            "_sidebar.md",
            markdown("- [Home](/)\n- [Tides](use/tides.md)\n- [Signals](/use/signals)"),
        ),
        ("use/_sidebar.md", status(404)),
        ("use/tides.md", markdown("# Tides\n\nSee [signals](use/signals.md).")),
        ("use/signals.md", markdown(&format!("# Signals\n\n{ANSWER}"))),
    ]);
    for start in ["/v2/", "/v2/#/use/tides", "/v2/use/tides.md"] {
        let expected = [&format!("Read 3 pages under {FOLDER}"), "Docsify sidebar", ANSWER];
        assert_has(&ask_from(&mut web, start), &expected, &["Failed"]);
    }
}

#[test]
fn vitepress_s_index_is_found_through_its_scripts_and_its_menus_serve_without_it() {
    let data = json!({ "base": "/v2/", "themeConfig": { "sidebar": { "/a/": { "base": "/a/", "items": [{ "text": "Menu", "link": "x8" }] } } } });
    let head = format!(
        "<meta name=generator content='VitePress v1'><script src=/v2/assets/app.1.js></script>\
         <link rel=modulepreload href=/v2/assets/chunks/theme.2.js><div id=local-search></div>\
         <script>window.__VP_SITE_DATA__=JSON.parse({});</script>",
        json!(data.to_string())
    );
    let index = json!({
        "documentIds": { "0": "/v2/x9.html#fog" },
        "storedFields": { "0": { "title": "In fog", "titles": ["Nine"] } },
        "index": [["foghorn", { "2": { "0": 1 } }]],
    });
    let files = |theme| {
        site([
            ("", page("Manual", &head)),
            ("assets/chunks/theme.2.js", theme),
            (
                "assets/chunks/VPLocalSearchBox.3.js",
                text(r#"{root:()=>import("./@localSearchIndexroot.4.js")}"#),
            ),
            (
                "assets/chunks/@localSearchIndexroot.4.js",
                text(&format!("const e='{index}';export{{e as default}};")),
            ),
            ("a/x8.html", page("Eight", "<p>A foghorn is in the menu.</p>")),
            ("x9.html", answer()),
        ])
    };
    let output = ask(&mut files(text(r#"import("./VPLocalSearchBox.3.js")"#)));
    assert_has(&output, &["VitePress search index", ANSWER], &["Failed"]);
    assert_has(&ask(&mut files(status(404))), &["is in the menu"], &["Failed"]);
}

/// Writes short arrays, short strings and small numbers as CBOR.
fn cbor(value: &Value) -> Vec<u8> {
    match value {
        Value::Array(items) => {
            [0x80 + items.len() as u8].into_iter().chain(items.iter().flat_map(cbor)).collect()
        }
        Value::String(text) => [0x60 + text.len() as u8].into_iter().chain(text.bytes()).collect(),
        number => vec![number.as_u64().unwrap() as u8],
    }
}

#[test]
fn of_pagefind_s_index_only_the_parts_for_the_query_are_fetched() {
    let packed = |content: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        std::io::Write::write_all(&mut encoder, &[b"pagefind_dcd", content].concat()).unwrap();
        typed("application/octet-stream", encoder.finish().unwrap())
    };
    let entry = json!({ "languages": { "de": { "hash": "de_1", "page_count": 90 }, "en": { "hash": "en_1", "page_count": 20 } } });
    let pages: Vec<_> = (0..20).map(|n| json!([format!("f{n}"), 9])).collect();
    let manifest = json!(["1.0", pages, [["a", "e", "c1"], ["f", "z", "c2"]]]);
    // From version 1.5, a page has a third field and its number counts from the one before.
    for postings in [json!([[2, [1]], [9, [1, 2]]]), json!([[2, [1], []], [7, [1, 2], []]])] {
        let fragment =
            |url: &str| packed(json!({ "url": url, "content": "foghorn" }).to_string().as_bytes());
        let front =
            "<html lang=en><script src=/v2/pagefind/pagefind-ui.js></script><h1>Manual</h1>";
        let mut web = site([
            ("", html(front)),
            ("pagefind/pagefind-entry.json", text(&entry.to_string())),
            ("pagefind/pagefind.en_1.pf_meta", packed(&cbor(&manifest))),
            ("pagefind/index/c2.pf_index", packed(&cbor(&json!([[["foghorn", postings]]])))),
            ("pagefind/fragment/f2.pf_fragment", fragment("/x2.html")),
            ("pagefind/fragment/f9.pf_fragment", fragment("/x9.html")),
            ("x2.html", page("Two", "")),
            ("x9.html", answer()),
        ]);
        assert_has(&ask(&mut web), &["Pagefind index", ANSWER], &["Failed"]);
        assert!(!was_requested(&web, "c1.pf_index"));
    }
}
