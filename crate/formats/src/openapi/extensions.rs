//! Folds long `x-` extensions out of an operation. They mostly hold samples for a documentation
//! site, and can be many times as long as the operation itself.
//! <https://spec.openapis.org/oas/v3.1.0#specification-extensions>

use serde_json::Value;

/// A shorter extension, such as `x-internal: true`, costs no more than a pointer to it.
const MAX_KEPT_BYTES: usize = 120;

/// The keys of these are names that an API chose, so `x-request-id` is no extension there.
const NAMED_MEMBERS: [&str; 5] = ["properties", "headers", "example", "examples", "default"];

/// An extension that was taken out of an operation.
pub struct Extension {
    /// Where it is in the specification. <https://www.rfc-editor.org/rfc/rfc6901>
    pub pointer: String,
    /// Its name, which starts with `x-`.
    pub key: String,
    /// What it holds.
    pub value: Value,
}

/// A key as one step of a pointer.
pub fn pointer_token(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

/// Moves the long extensions within `value`, which is at `pointer`, to `folded`. Each leaves the
/// section to read it in.
pub fn fold(value: &mut Value, pointer: &str, folded: &mut Vec<Extension>) {
    for_each_long(value, &mut pointer.to_owned(), &mut |pointer, key, value| {
        let value = std::mem::replace(value, format!("see section {pointer}").into());
        folded.push(Extension { pointer: pointer.to_owned(), key: key.to_owned(), value });
    });
}

/// For a component that is shown inside an operation. Its own section has the extensions.
pub fn without_long(mut component: Value) -> Value {
    for_each_long(&mut component, &mut String::new(), &mut |_, _, value| {
        *value = "see the $ref".into()
    });
    component
}

fn for_each_long(
    value: &mut Value,
    pointer: &mut String,
    found: &mut dyn FnMut(&str, &str, &mut Value),
) {
    let length = pointer.len();
    let has_names = pointer.rsplit('/').next().is_some_and(|key| NAMED_MEMBERS.contains(&key));
    match value {
        Value::Object(entries) => {
            for (key, member) in entries {
                pointer.extend(["/", &pointer_token(key)]);
                // The pointer is written twice, so long keys above it must not multiply the output.
                let least_bytes = MAX_KEPT_BYTES.max(pointer.len());
                match key.starts_with("x-") && !has_names {
                    true if member.to_string().len() > least_bytes => found(pointer, key, member),
                    true => {}
                    false => for_each_long(member, pointer, found),
                }
                pointer.truncate(length);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                pointer.extend(["/", &index.to_string()]);
                for_each_long(item, pointer, found);
                pointer.truncate(length);
            }
        }
        _ => {}
    }
}
