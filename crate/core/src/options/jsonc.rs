//! Parses a config file.

use super::report::{Report, holds_rule, key_path};
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};
use serde_json::Value;
use std::collections::HashSet;

/// Returns the file's value, which is `null` for an empty file, or why it has none.
pub fn parse(bytes: &[u8], report: &mut Report) -> Result<Value, String> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let parsed = parse_to_ast(&text, &CollectOptions::default(), &ParseOptions::default())
        .map_err(|error| format!("it is not valid JSON. {error}"))?;
    let Some(root) = parsed.value else { return Ok(Value::Null) };
    report_repeated_keys(&root, "", report);
    Ok(root.into())
}

/// Of two keys with one name, JSON keeps the later. That must not drop a rule without a sign.
fn report_repeated_keys(value: &ast::Value, path: &str, report: &mut Report) {
    let ast::Value::Object(object) = value else { return };
    let mut later_keys = HashSet::new();
    for ast::ObjectProp { name, value, .. } in object.properties.iter().rev() {
        let path = key_path(path, name.as_str());
        if later_keys.insert(name.as_str()) {
            report_repeated_keys(value, &path, report);
        } else {
            let is_rule = holds_rule(name.as_str(), &value.clone().into());
            report.skip(&path, "the key is given again further down", is_rule);
        }
    }
}
