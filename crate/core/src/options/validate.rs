//! Keeps what is valid of one layer of options, and says what was skipped.

use super::MIN_OUTPUT_BYTES;
use super::shape::Shape;
use crate::http::guard::Exemption;
use crate::http::target::check;
use crate::http::url_pattern::UrlPattern;
use serde_json::{Value, json};
use smartfetch_document::json::Lenient;
use url::Url;

/// Looks up a variable. One that is empty counts as not set.
pub type Environment = fn(&str) -> Option<String>;

/// Checks one layer against the options' shape.
pub struct Validator<'a> {
    pub source: &'a str,
    pub is_project: bool,
    pub environment: Environment,
    pub problems: &'a mut Vec<String>,
}

impl Validator<'_> {
    /// The value in its one proper form, or `null` if it is skipped.
    pub fn clean(&mut self, shape: &Shape, given: &Value, path: &str) -> Value {
        if given.is_null() {
            return Value::Null;
        }
        self.read(shape, given, path).unwrap_or_else(|problem| self.skip(path, &problem))
    }

    fn skip(&mut self, path: &str, problem: &str) -> Value {
        let what = if path.is_empty() { String::new() } else { format!(": {}", &path[1..]) };
        self.problems.push(format!("{}{what} was skipped: {problem}", self.source));
        Value::Null
    }

    fn read(&mut self, shape: &Shape, given: &Value, path: &str) -> Result<Value, String> {
        let wrong = || format!("it must be {}", shape.expected());
        match (shape, given) {
            (Shape::Group(_) | Shape::ByOrigin(_) | Shape::Headers, Value::Object(entries)) => {
                let mut valid = Value::Null;
                for (key, value) in entries {
                    // What stands before an `@` may be a password.
                    let path = format!("{path}.{}", key.rsplit('@').next().unwrap_or(key));
                    match member(shape, &self.expand(key)?) {
                        Ok((key, shape)) => valid[key] = self.clean(shape, value, &path),
                        Err(problem) => _ = self.skip(&path, &problem),
                    }
                }
                Ok(valid)
            }
            (Shape::List(item), _) => {
                let items = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
                let mut valid: Vec<Value> =
                    items.iter().map(|it| self.clean(item, it, path)).collect();
                valid.retain(|it| !it.is_null());
                // A mistake in what is allowed must not allow everything.
                let may_skip = !matches!(item, Shape::UrlPattern { allows: true });
                let is_skipped = may_skip && valid.is_empty() && !items.is_empty();
                Ok(if is_skipped { Value::Null } else { valid.into() })
            }
            (Shape::Model, _) => {
                let (id, variant) = if given.is_object() {
                    (&given["id"], given["variant"].text())
                } else {
                    (given, "")
                };
                let id = self.expand(id.text())?;
                id.split_once('/')
                    .filter(|(provider, model)| !provider.is_empty() && !model.is_empty())
                    .ok_or_else(wrong)?;
                let variant = Some(self.expand(variant)?).filter(|it| !it.is_empty());
                Ok(json!({ "id": id, "variant": variant }))
            }
            (Shape::Program, _)
                if self.is_project
                    && scalar(&Shape::Flag, &given.shown(), false) != Some(false.into()) =>
            {
                Err("a project's file can only set it to false".into())
            }
            (_, Value::Array(_) | Value::Object(_)) => Err(wrong()),
            _ => scalar(shape, &self.expand(&given.shown())?, given.is_string()).ok_or_else(wrong),
        }
    }

    /// Fills in each `{env:NAME}`, and trims.
    fn expand(&self, text: &str) -> Result<String, String> {
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once("{env:") {
            let (name, after) = after.split_once('}').ok_or("its {env: is not closed")?;
            let value = (self.environment)(name.trim());
            expanded += before;
            expanded +=
                value.ok_or_else(|| format!("the environment variable {name} is not set"))?.trim();
            rest = after;
        }
        Ok((expanded + rest).trim().to_owned())
    }
}

/// The proper spelling of a key, and the shape of its value.
fn member<'a>(shape: &'a Shape, key: &str) -> Result<(String, &'a Shape), String> {
    match shape {
        Shape::Group(keys) => {
            let names: Vec<&str> = keys.iter().map(|(name, ..)| *name).collect();
            let found = keys.iter().find(|(name, ..)| *name == key);
            let (_, shape, _) =
                found.ok_or_else(|| format!("the options here are {}", names.join(", ")))?;
            Ok((key.to_owned(), shape))
        }
        Shape::ByOrigin(value) => {
            let url = web_url(key).filter(|url| url.path() == "/" && url.query().is_none());
            let url =
                url.ok_or("the key must be an origin with no path, such as https://example.com")?;
            Ok((url.origin().ascii_serialization(), value))
        }
        _ if !key.is_empty()
            && key.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_.".contains(&it)) =>
        {
            Ok((key.to_ascii_lowercase(), &Shape::HeaderValue))
        }
        _ => Err("the key must be a header's name".into()),
    }
}

fn scalar(shape: &Shape, text: &str, is_string: bool) -> Option<Value> {
    let word = text.to_ascii_lowercase();
    let is_valid = match shape {
        Shape::Flag => return word.parse::<bool>().ok().map(Value::from),
        Shape::Bytes => {
            let bytes = text.parse::<f64>().ok().filter(|it| it.is_finite());
            return bytes.filter(|&it| it >= MIN_OUTPUT_BYTES as f64).map(Value::from);
        }
        Shape::Choice(all) => return all.contains(&word.as_str()).then(|| word.into()),
        // `fetch` would quote any other value in its error.
        Shape::HeaderValue => text.bytes().all(|byte| matches!(byte, b' '..=b'~')),
        Shape::Program if word.parse::<bool>().is_ok() => return Some((word == "true").into()),
        Shape::Text | Shape::Program => is_string,
        Shape::Url => web_url(text).is_some(),
        Shape::UrlPattern { .. } => is_string && UrlPattern::parse(text).is_some(),
        Shape::Address => is_string && Exemption::parse(text).is_some(),
        _ => false,
    };
    (is_valid && !text.is_empty()).then(|| text.into())
}

fn web_url(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| check(url).is_ok())
}
