use crate::web::*;
use serde_json::json;

const URL: &str = "https://a.example/";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn png_of(bytes: usize) -> Response {
    let mut body = PNG.to_vec();
    body.resize(bytes, 0);
    typed("image/png", body)
}

#[test]
fn the_kind_comes_from_the_header_and_the_first_bytes() {
    let page: &[u8] = b"\xef\xbb\xbf <!-- x --><!DOCTYPE html><p>Hi";
    for (content_type, body, key, kind) in [
        ("", page, "source_kind", "html"),
        ("", b"<div>Hi</div>", "source_kind", "html"),
        ("text/plain", page, "source_kind", "html"),
        ("application/octet-stream", page, "source_kind", "html"),
        ("TEXT/HTML;;", b"Hi", "source_kind", "html"),
        ("text/plain", b"<div>a template</div>", "source_kind", "text"),
        ("image/svg+xml", b"<svg/>", "source_kind", "text"),
        ("application/vnd.api+json", b"{}", "source_kind", "text"),
        ("video/mp2t", b"export const a = 1;", "source_kind", "text"),
        ("application/x-unheard-of", b"GIFts\n", "source_kind", "text"),
        ("text/markdown", b"# Hi", "source_kind", "markdown"),
        ("application/octet-stream", b"%PDF-1.7\n", "binary_kind", "pdf"),
        ("text/html", PNG, "binary_kind", "image"),
        ("audio/mpeg", b"abc", "binary_kind", "audio"),
        ("", b"\0\0\0\x18ftypmp42", "binary_kind", "video"),
        ("", b"\x7fELF\x02\x01\x01\0", "binary_kind", "binary"),
    ] {
        let output = Web::with(URL, typed(content_type, body)).get(URL);
        assert_eq!(field(&output, key), format!("\"{kind}\""), "{content_type} {body:?}");
    }
}

#[test]
fn text_passes_through_but_for_control_characters() {
    let source = "  a <b> *c*\r\n\td\u{1b}[0m\0\u{9b}\n\n\n";
    assert_eq!(content(&Web::with(URL, text(source)).get(URL)), "  a <b> *c*\r\n\td\n\n\n");
    let empty = Web::with(URL, status(200)).get(URL);
    assert_eq!(
        (content(&empty), field(&empty, "word_count"), field(&empty, "quality_signals")),
        ("[webfetch: Nothing was read, because the response has no text.]\n\n", "0", "[]")
    );
}

#[test]
fn the_charset_is_the_boms_then_the_headers_then_the_metas() {
    let late_meta =
        [b"<style>".as_slice(), &[b' '; 5000], b"</style><meta charset=latin1>caf\xe9"].concat();
    for (content_type, body) in [
        ("text/html; charset=shift_jis", b"\xef\xbb\xbfcaf\xc3\xa9".as_slice()),
        ("text/plain", b"\xff\xfec\0a\0f\0\xe9\0"),
        ("text/html; charset=\"ISO-8859-1\"", b"<meta charset=utf-8>caf\xe9"),
        ("text/html; charset=nonsense", b"<meta charset='windows-1252'>caf\xe9"),
        ("text/html", b"<meta http-equiv=Content-Type content='text/html; CHARSET=latin1'>caf\xe9"),
        ("text/html", &late_meta),
        ("text/html", b"<meta charset=utf-16>caf\xc3\xa9"),
        ("text/html", b"<!-- <meta charset=koi8-r> -->caf\xc3\xa9"),
    ] {
        let output = Web::with(URL, typed(content_type, body)).get(URL);
        assert_eq!(
            (content(&output), field(&output, "decode_warning")),
            ("café", ""),
            "{content_type}"
        );
    }
    let damaged = Web::with(URL, typed("text/plain", b"caf\xe9!")).get(URL);
    assert!(
        content(&damaged) == "caf\u{fffd}!" && field(&damaged, "decode_warning").contains("UTF-8")
    );
}

#[test]
fn an_image_is_attached_only_if_genuine_small_enough_and_readable() {
    let attached = |response, is_blind| {
        let mut web = Web::with(URL, response);
        web.is_blind = is_blind;
        web.call(json!({ "url": URL })).unwrap().attachment.map(|image| image.mime)
    };
    assert_eq!(attached(png_of(5 << 20), false), Some("image/png"));
    assert_eq!(attached(typed("image/png", b"\xff\xd8\xff\xe0"), false), Some("image/jpeg"));
    assert_eq!(attached(png_of((5 << 20) + 1), false), None);
    assert_eq!(attached(typed("image/png", "not an image"), false), None);
    assert_eq!(attached(png_of(100), true), None);
}

#[test]
fn a_binary_past_its_limit_is_not_downloaded() {
    let body = vec![0; 11 << 20];
    let mut stated = Web::with(URL, typed("audio/wav", &body).header("content-length", "11534336"));
    let output = stated.output(json!({ "url": URL, "save_binary": true }));
    assert_eq!(
        (field(&output, "binary_metadata_only"), field(&output, "saved_path")),
        ("true", "")
    );
    assert_eq!((field(&output, "content_length"), stated.bytes_read), ("11534336", 0));
    let mut unstated = Web::with(URL, typed("audio/wav", &body));
    assert_eq!(field(&unstated.get(URL), "download_limit_bytes"), "2097152");
    assert_eq!(unstated.bytes_read, (2 << 20) + 1);
}

#[test]
fn file_names_are_cleaned() {
    let long = format!("attachment; filename={}.zip", "a".repeat(400));
    for (path, disposition, name) in [
        ("r%C3%A9sum%C3%A9.zip", "", "résumé.zip".to_owned()),
        ("..%2F..%2F.bashrc", "", "bashrc.zip".into()),
        ("", "", "download.zip".into()),
        ("x", "attachment; filename=\"a; b.tar.gz\"", "a; b.tar.gz".into()),
        (
            "x",
            "attachment; filename=a.zip; filename*=UTF-8''%E2%82%AC%0A%E2%80%AE.zip",
            "€.zip".into(),
        ),
        ("x", "attachment; filename=\"..\\..\\evil.exe\"", "evil.exe".into()),
        ("x", "attachment; filename=\"/etc/cron.d/a:b?.sh. \"", "a_b_.sh".into()),
        ("x", "attachment; filename=nul.tar.gz", "_nul.tar.gz".into()),
        ("x", "attachment; filename=COM1", "_COM1.zip".into()),
        ("x.zip", "attachment; filename=\"..\"", "x.zip".into()),
        ("x", &long, format!("{}.zip", "a".repeat(180))),
    ] {
        let url = format!("{URL}{path}");
        let mut web = Web::with(
            &url,
            typed("application/zip", "PK").header("content-disposition", disposition),
        );
        let output = web.output(json!({ "url": url, "save_binary": true }));
        assert_eq!(field(&output, "saved_path"), format!("\"/saved/{name}\""));
    }
}

#[test]
fn a_documents_own_frontmatter_is_set_apart() {
    let source = "---\ntitle: Theirs\n---\n# Guide\n\n```\n# comment\n```\n## Use `x`\n";
    let mut web = Web::with(URL, typed("text/markdown", source));
    let output = web.get(URL);
    assert_eq!(content(&output), format!("Source content:\n\n{source}"));
    assert!(output.contains("title: \"Guide\"\nheadings:\n  - \"Guide\"\n  - \"Use x\"\n"));
    assert_eq!(web.output(json!({ "url": URL, "include_metadata": false })), source);
}

#[test]
fn text_stays_text_in_the_html_format() {
    let output = Web::with(URL, text("<script>a&&b</script>"))
        .output(json!({ "url": URL, "format": "html" }));
    assert!(output.ends_with("-->\n<pre>&lt;script&gt;a&amp;&amp;b&lt;/script&gt;</pre>"));
}

#[test]
fn a_damaged_specification_is_shown_as_it_is_and_says_so() {
    for source in ["openapi: 3.1.0\npaths:\n\t/a: {}\n", r#"{"openapi":"3.1.0","paths":{"#] {
        assert_has(
            &Web::with(URL, text(source)).get(URL),
            &["is not valid JSON or YAML", source],
            &[],
        );
    }
    let program = "swagger_url = f(a): [\n";
    assert_eq!(content(&Web::with(URL, text(program)).get(URL)), program);
}
