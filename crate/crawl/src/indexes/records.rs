//! Reads JSON that has a record for each page or section. Nearly every theme has its own names for
//! the fields and its own nesting, so a record is known by having a URL.

use super::script;
use crate::listing::entries::LabelKind::{self, Name, Text, Title};
use crate::listing::lister::Lister;
use crate::listing::rebase::rebase;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use url::Url;

/// The names of the fields, in lower case. Of those for a URL, the first that is there is used.
const URL_FIELDS: [&str; 13] = [
    "location",
    "relpermalink",
    "url",
    "u",
    "href",
    "uri",
    "permalink",
    "sectionroute",
    "route",
    "ref",
    "link",
    "path",
    "slug",
];
const TITLE_FIELDS: [&str; 4] = ["title", "sectiontitle", "name", "t"];
const CONTEXT_FIELDS: [&str; 7] =
    ["doc", "pagetitle", "page", "parent", "section", "s", "keywords"];
const TEXT_FIELDS: [&str; 7] =
    ["text", "content", "contents", "body", "description", "summary", "code"];

/// Lunr's own data is under this name. It is most of a file, and says no more than the records.
const INVERTED_INDEX_FIELD: &str = "index";

const MAX_DEPTH: usize = 5;

/// One plugin has a single field for titles and for paragraphs, which are longer than this.
const MAX_TITLE_BYTES: usize = 120;

/// How much the name of a section's page or group says, beside 1 for the section's own title.
const CONTEXT_STRENGTH: f32 = 0.6;

struct Record {
    reference: String,
    texts: Vec<(LabelKind, String)>,
}

/// Lists the records of a JSON file, or of a script that holds one, whose references start at
/// `root`. Returns `None` if it has no record.
pub fn read(source: &str, root: &Url, lister: &mut Lister) -> Option<()> {
    let json = script::json(source)?;
    let mut records = Vec::new();
    let value = serde_json::Deserializer::from_str(&json).into_iter().next()?.ok()?;
    gather(value, "", 0, &mut records);
    let (mut urls, texts): (Vec<Url>, Vec<_>) = (records.into_iter())
        .filter_map(|record| Some((root.join(&record.reference).ok()?, record.texts)))
        .unzip();
    rebase(&mut urls, root);
    for (url, texts) in urls.iter().zip(&texts) {
        let texts: Vec<_> = texts.iter().map(|(kind, text)| (*kind, text.as_str())).collect();
        lister.entry(url.as_str(), &texts);
    }
    (!urls.is_empty()).then_some(())
}

/// `key` is the name that the value has in its object.
fn gather(value: &RawValue, key: &str, depth: usize, records: &mut Vec<Record>) {
    if depth > MAX_DEPTH || !value.get().starts_with(['[', '{']) {
        return;
    }
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value.get()) {
        return items.into_iter().for_each(|item| gather(item, "", depth + 1, records));
    }
    let members: BTreeMap<String, &RawValue> =
        serde_json::from_str(value.get()).unwrap_or_default();
    match record(&members, key) {
        Some(record) => records.push(record),
        None => (members.iter().filter(|(name, _)| *name != INVERTED_INDEX_FIELD))
            .for_each(|(name, member)| gather(member, name, depth + 1, records)),
    }
}

fn record(members: &BTreeMap<String, &RawValue>, key: &str) -> Option<Record> {
    let field = |wanted: &str| {
        let (_, value) = members.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        serde_json::from_str::<String>(value.get()).ok()
    };
    // Hextra, a theme for Hugo, has each page's URL as its key, and a map of headings to texts.
    let mut reference =
        URL_FIELDS.into_iter().find_map(field).or(key.starts_with('/').then(|| key.into()))?;
    let sections = members.get("data").and_then(|data| serde_json::from_str(data.get()).ok());
    let sections: BTreeMap<String, String> = sections.unwrap_or_default();
    // Docusaurus's local search has the anchor in a field of its own.
    reference.extend(field("h").filter(|anchor| anchor.starts_with('#')));
    let title = TITLE_FIELDS.into_iter().find_map(field);
    let title = title.map(|text| (if text.len() <= MAX_TITLE_BYTES { Title } else { Text }, text));
    let contexts = CONTEXT_FIELDS.into_iter().filter_map(field);
    let mut texts: Vec<_> =
        title.into_iter().chain(contexts.map(|name| (Name(CONTEXT_STRENGTH), name))).collect();
    texts.extend(TEXT_FIELDS.into_iter().filter_map(field).map(|text| (Text, text)));
    texts.extend(sections.into_iter().flat_map(|(name, text)| [(Name(1.0), name), (Text, text)]));
    Some(Record { reference, texts })
}
