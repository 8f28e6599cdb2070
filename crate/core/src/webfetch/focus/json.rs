//! A value of a JSON text.

use super::PartFinder;
use crate::error::Error;
use crate::loaded::Focus;
use crate::output::notice::quoted;
use crate::runtime::job::Job;
use serde::{Deserialize, Serialize};
use smartfetch_document::Format;
use smartfetch_document::json::{self, FoundValue, MissingValue};
use smartfetch_document::text::push_html_escaped;
use smartfetch_formats::{ConvertedDocument, Extent};

const MAX_KEY_LIST_BYTES: usize = 3000;

/// Finds the value that a pointer, a path or a key names.
#[derive(Serialize, Deserialize)]
pub struct FindValueJob {
    name: String,
    was_cut: bool,
}

type ValueLookup = Option<Result<FoundValue, MissingValue>>;

impl Job for FindValueJob {
    const NAME: &'static str = "find_value";
    type Output = ValueLookup;

    fn run(self, body: &[u8]) -> ValueLookup {
        json::find(str::from_utf8(body).ok()?, self.was_cut, &self.name)
    }
}

impl PartFinder<'_> {
    /// Returns whether the document is JSON.
    pub(super) async fn json_value(&mut self, name: &str) -> Result<bool, Error> {
        match self.look_up(&self.loaded.converted, name).await? {
            Some(Ok(value)) => self.show_value(value),
            Some(Err(last)) => self.loaded.focus = Focus::Missing(self.miss(name, &last)),
            None => return Ok(false),
        }
        Ok(true)
    }

    /// For JSON that is shown as Markdown, such as an API's specification. Returns whether the
    /// pointer names a value in it.
    pub(super) async fn value_in_source(&mut self, pointer: &str) -> Result<bool, Error> {
        let Some(source) = self.read_as(Extent::Source).await? else { return Ok(false) };
        let Some(Ok(value)) = self.look_up(&source, pointer).await? else { return Ok(false) };
        self.loaded.converted = source;
        self.show_value(value);
        Ok(true)
    }

    async fn look_up(
        &self,
        converted: &ConvertedDocument,
        asked: &str,
    ) -> Result<ValueLookup, Error> {
        if !converted.structure.is_json() {
            return Ok(None);
        }
        let mut name = String::new();
        match self.call.arguments.format {
            Format::Html => push_html_escaped(&mut name, asked),
            Format::Markdown | Format::Text => name += asked,
        }
        let job =
            FindValueJob { name, was_cut: converted.cut_at.is_some() || self.loaded.is_partial };
        self.call.host.work(job, self.body(&converted.content).await).await
    }

    fn show_value(&mut self, value: FoundValue) {
        let FoundValue { range, pointer, outline, rivals, rival_count } = value;
        let mut what = format!("The value at {}", place(&pointer));
        if rival_count > 0 {
            what += &format!(". The key is also at {}", rivals.join(", "));
        }
        if rival_count > rivals.len() {
            what += &format!(" and in {} more places", rival_count - rivals.len());
        }
        self.show(Focus::Value { range, pointer, outline: outline.into() }, &what);
    }

    fn miss(&self, name: &str, last: &MissingValue) -> String {
        let MissingValue { pointer, description, keys, member_count } = last;
        let mut bytes = 0;
        let listed: Vec<String> = (keys.iter().map(|key| quoted(key)))
            .take_while(|key| {
                bytes += key.len();
                bytes <= MAX_KEY_LIST_BYTES
            })
            .collect();
        let members = match (listed.len(), *member_count) {
            (_, 0) => String::new(),
            (0, count) => format!(" Its items are {pointer}/0 to {pointer}/{}.", count - 1),
            (shown, count) if shown == count => format!(" Its keys: {}", listed.join(", ")),
            _ => format!(" outline=true lists them all. The nearest: {}", listed.join(", ")),
        };
        format!(
            "{} was not found in the JSON. At {} there is: {description}.{members}",
            quoted(name),
            place(pointer)
        )
    }
}

fn place(pointer: &str) -> &str {
    if pointer.is_empty() { "the root" } else { pointer }
}
