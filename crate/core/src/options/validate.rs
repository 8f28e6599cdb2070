//! Keeps what is valid of one layer of options, and reports the rest.

use super::MIN_OUTPUT_BYTES;
use super::report::{Report, holds_rule, key_path, resembles_rule};
use super::shape::Shape;
use super::trust::{self, Access, TRUSTED_PROJECTS};
use crate::http::guard::Exemption;
use crate::http::target::check;
use crate::http::url_pattern::UrlPattern;
use serde_json::{Value, json};
use smartfetch_document::json::Lenient;
use url::Url;

/// Looks up a variable. One that is empty counts as not set.
pub type Environment = fn(&str) -> Option<String>;

/// Checks one layer against the options' shape, and against what its author may set.
pub struct Validator<'a> {
    /// Fills in `{env:NAME}`.
    pub environment: Environment,
    /// Whether this is the one layer that may trust projects.
    pub is_users_file: bool,
    /// For the file of an untrusted project, the sentence that says how to trust it.
    pub trust_advice: Option<&'a str>,
    /// The layers before this one, merged.
    pub earlier: &'a Value,
    /// Takes the problems.
    pub report: &'a mut Report,
}

impl Validator<'_> {
    /// Returns the value in its one proper form, or `null` if it is left out.
    pub fn clean(&mut self, shape: &Shape, given: &Value, path: &str) -> Value {
        if given.is_null() {
            return Value::Null;
        }
        self.read(shape, given, path).unwrap_or_else(|reason| {
            let key = path.rsplit('.').next().unwrap_or(path);
            self.report.skip(path, &reason, holds_rule(key, given));
            Value::Null
        })
    }

    fn read(&mut self, shape: &Shape, given: &Value, path: &str) -> Result<Value, String> {
        let wrong = || format!("it must be {}", shape.expected());
        match (shape, given) {
            (Shape::Group(_) | Shape::ByOrigin(_) | Shape::Headers, Value::Object(entries)) => {
                let mut valid = Value::Null;
                for (key, value) in entries {
                    let path = key_path(path, key);
                    match self.read_entry(shape, key, value, &path) {
                        Ok((key, value)) => valid[key] = value,
                        Err(reason) => {
                            let is_misspelled =
                                matches!(shape, Shape::Group(_)) && resembles_rule(key);
                            self.report.skip(
                                &path,
                                &reason,
                                is_misspelled || holds_rule(key, value),
                            );
                        }
                    }
                }
                Ok(valid)
            }
            (Shape::List(item), _) => {
                let items = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
                let mut valid: Vec<Value> =
                    items.iter().map(|given| self.clean(item, given, path)).collect();
                valid.retain(|value| !value.is_null());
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
                let variant = Some(self.expand(variant)?).filter(|variant| !variant.is_empty());
                Ok(json!({ "id": id, "variant": variant }))
            }
            (_, Value::Array(_) | Value::Object(_)) => Err(wrong()),
            _ => scalar(shape, &self.expand(&given.shown())?, given.is_string()).ok_or_else(wrong),
        }
    }

    /// Reads one entry of an object, if this layer's author may set it.
    fn read_entry(
        &mut self,
        parent: &Shape,
        key: &str,
        given: &Value,
        path: &str,
    ) -> Result<(String, Value), String> {
        let (key, shape) = member(parent, &self.expand(key)?)?;
        if key == TRUSTED_PROJECTS && !self.is_users_file {
            return Err("only the user's own file can set it".into());
        }
        let Some(advice) = self.trust_advice.filter(|_| !given.is_null()) else {
            return Ok((key, self.clean(shape, given, path)));
        };
        let access = Access::of(path);
        if access == Access::Closed {
            return Err(format!("an untrusted project cannot set it. {advice}"));
        }
        let value = self.clean(shape, given, path);
        let earlier = path.split('.').fold(self.earlier, |parent, key| &parent[key]);
        if access == Access::Tighten && !value.is_null() && trust::loosens(path, &value, earlier) {
            return Err(format!("an untrusted project can only make it stricter. {advice}"));
        }
        Ok((key, value))
    }

    /// Fills in each `{env:NAME}`, and trims.
    fn expand(&self, text: &str) -> Result<String, String> {
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once("{env:") {
            if let Some(advice) = self.trust_advice {
                return Err(format!("an untrusted project cannot use {{env:}}. {advice}"));
            }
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

/// Returns the proper spelling of a key, and the shape of its value.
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
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)) =>
        {
            Ok((key.to_ascii_lowercase(), &Shape::HeaderValue))
        }
        _ => Err("the key must be a header's name".into()),
    }
}

/// Reads a value that is no list or object. `is_string` is whether it was written in quotes.
fn scalar(shape: &Shape, text: &str, is_string: bool) -> Option<Value> {
    let word = text.to_ascii_lowercase();
    let is_valid = match shape {
        Shape::Flag => return word.parse::<bool>().ok().map(Value::from),
        Shape::Bytes => {
            let bytes = text.parse::<f64>().ok().filter(|bytes| bytes.is_finite());
            return bytes.filter(|&bytes| bytes >= MIN_OUTPUT_BYTES as f64).map(Value::from);
        }
        Shape::Choice(all) => return all.contains(&word.as_str()).then(|| word.into()),
        // `fetch` would refuse any other value, and quote it in its error.
        Shape::HeaderValue => text.bytes().all(|byte| matches!(byte, b' '..=b'~')),
        Shape::Program if word.parse::<bool>().is_ok() => return Some((word == "true").into()),
        Shape::Text | Shape::Program => is_string,
        Shape::Folder => is_absolute(text),
        Shape::Url => web_url(text).is_some(),
        Shape::UrlPattern { .. } => is_string && UrlPattern::parse(text).is_some(),
        Shape::Address => is_string && Exemption::parse(text).is_some(),
        _ => false,
    };
    (is_valid && !text.is_empty()).then(|| text.into())
}

/// A relative folder would mean whichever repository the user happens to be in.
fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\' | b'~', ..] | [_, b':', b'/' | b'\\', ..])
}

fn web_url(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| check(url).is_ok())
}
