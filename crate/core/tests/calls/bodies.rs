use crate::web::*;
use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::json;
use std::io::Read;

const URL: &str = "https://a.example/notes.md.gz";

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes.as_ref(), Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

#[test]
fn a_gzipped_text_is_read_whatever_its_type() {
    let packed = [gzip("# Notes\n\n"), gzip("Low tide."), b"\0\0".into()].concat();
    for (content_type, body) in [
        ("application/x-gzip", &packed[..]),
        ("application/octet-stream", &packed),
        ("text/plain", &packed),
        // As it comes when gzip is its content coding too.
        ("application/gzip", b"# Notes\n\nLow tide."),
    ] {
        let output = Web::with(URL, typed(content_type, body)).get(URL);
        assert_eq!(content(&output), "# Notes\n\nLow tide.", "{content_type}");
    }
}

#[test]
fn reading_and_saving_a_gzip_file_do_not_answer_for_each_other() {
    let packed = gzip("Low tide.");
    let mut web = Web::with(URL, typed("application/gzip", &packed));
    for _ in 0..2 {
        let saved = web.output(json!({ "url": URL, "save_binary": true }));
        assert_eq!(field(&saved, "content_length"), packed.len().to_string());
        assert_eq!(content(&web.get(URL)), "Low tide.");
    }
}

#[test]
fn a_gzipped_archive_stays_a_file() {
    let archive = gzip([b"notes.txt", &[0; 500][..]].concat());
    assert_has(&Web::with(URL, typed("application/gzip", archive)).get(URL), &["Binary file"], &[]);
}

#[test]
fn a_gzip_file_that_is_too_large_or_breaks_off_is_flagged() {
    let numbers = gzip((0..9000).map(|n| format!("{n}\n")).collect::<String>());
    for (body, reason) in [
        (&gzip(vec![b'a'; 1 << 20]).repeat(30)[..], "limit of 10 MiB"),
        (&numbers[..numbers.len() / 2], "breaks off"),
    ] {
        let output = Web::with(URL, typed("application/gzip", body)).unpaged().get(URL);
        assert_eq!(field(&output, "truncated"), "true");
        assert!(output.contains(reason) && output.ends_with("[..content truncated..]"));
    }
}

#[test]
fn a_range_is_flagged_unless_it_is_the_whole_and_is_never_kept() {
    for (range, note) in [
        ("bytes 0-2/3", None),
        ("bytes 0-2/900", Some("only bytes 0 to 2 of 900")),
        ("bytes 7-9/10", Some("only bytes 7 to 9 of 10")),
        ("bytes 0-2/*", Some("only a part")),
    ] {
        let mut web = Web::with(URL, status(206).header("content-range", range).body("ebb"));
        web.get(URL);
        let output = web.get(URL);
        assert_eq!(field(&output, "truncated") == "true", note.is_some(), "{range}");
        assert_has(&output, note.as_slice(), &["limit"]);
        assert_eq!(web.requested.len(), 1);
    }
    let pdf = status(206).header("content-range", "bytes 0-7/900").body("%PDF-1.7");
    assert_has(&Web::with(URL, pdf).error(json!({ "url": URL })), &["only bytes 0 to 7"], &[]);
}

#[test]
fn a_charset_is_found_in_an_xml_declaration_and_a_repeated_header() {
    let xml = |label: &str| format!("<?xml version=\"1.0\" encoding = '{label}'?><p>");
    for (content_type, start) in [
        ("application/atom+xml", xml("koi8-r")),
        ("application/xhtml+xml", xml("KOI8-R")),
        ("text/xml; charset=koi8-r", xml("utf-8")),
        ("text/html", xml("latin1") + "<meta charset=koi8-r>"),
        ("text/html; charset=koi8-r, text/html", "<p>".into()),
        ("text/html; charset=utf-8, text/html; charset=koi8-r, */*", "<p>".into()),
        ("text/html; a=\"b,c\"; charset=koi8-r", "<p>".into()),
    ] {
        let body = [start.as_bytes(), b"\xcd\xcf\xd2\xc5"].concat();
        assert_has(&Web::with(URL, typed(content_type, body)).get(URL), &["море"], &["warning"]);
    }
}
