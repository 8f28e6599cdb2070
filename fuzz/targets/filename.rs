//! Any `Content-Disposition` or URL gives one safe name.

#![no_main]

use serde_json::json;
use web::*;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (header, path) = input.split_once('\n').unwrap_or((input, ""));
    let escaped: String = path.bytes().map(|byte| format!("%{byte:02X}")).collect();
    let url = format!("https://a.example/x{escaped}");
    let response = typed("application/zip", [0]).header("content-disposition", header);
    let output = Web::with(&url, response).output(json!({ "url": url, "save_binary": true }));
    let saved: String = serde_json::from_str(field(&output, "saved_path")).unwrap();
    let name = saved.strip_prefix("/saved/").unwrap();
    assert!((1..=240).contains(&name.len()) && !name.starts_with(['.', '-', ' ']), "{name}");
    assert!(!name.contains(|c: char| c.is_control() || "/\\<>:\"|?*".contains(c)), "{name}");
    let device = name.split('.').next().unwrap().trim_end().to_ascii_uppercase();
    assert!(!["CON", "NUL", "COM1"].contains(&device.as_str()) && !name.ends_with(['.', ' ']));
});
