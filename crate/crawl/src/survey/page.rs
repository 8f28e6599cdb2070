//! Reads a page of HTML for its links, and for what it says about the site that it belongs to.

use crate::indexes::{self, IndexLocation};
use crate::listing::entries::LabelKind::{Name, Title};
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use crate::listing::tags::tags;
use crate::scope::MAX_URL_BYTES;
use serde::{Deserialize, Serialize};
use smartfetch_html::links::{Link, base, links};
use url::Url;

/// About the most memory that the facts of one page hold.
pub const MAX_FACTS_BYTES: usize = 4000;

const MAX_FRAMES: usize = 3;
const MAX_TAG_VALUE_BYTES: usize = 30;

/// How much the words around a link say of its page, beside 1 for its own text.
const FRAGMENT_STRENGTH: f32 = 0.7;
const ENTRY_STRENGTH: f32 = 0.9;
const HEADING_STRENGTH: f32 = 0.5;

/// An entry with many links says less of each.
const SHARED_ENTRY_POWER: f32 = 0.25;

/// What a page says about itself and its site.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct PageFacts {
    /// The deepest folder above the page that has most of its scripts and style sheets. A built
    /// site carries its own, so this is the folder that the site was built for.
    pub asset_folder: Option<Url>,
    /// Whether the page names the program that built it.
    pub is_generated: bool,
    pub index: Option<IndexLocation>,
    pub sitemap: Option<Url>,
    pub canonical: Option<Url>,
    /// The page's language tag, in lower case.
    pub language: Option<String>,
    /// The version of the docs, as it is stated for a search service.
    pub version: Option<String>,
    pub frames: Vec<Url>,
}

/// Lists the pages that a page links to, and returns its facts.
pub fn read(html: &str, url: &Url, lister: &mut Lister) -> PageFacts {
    let (tree, tags) = (smartfetch_html::parse(html), &tags(html));
    lister.base = base(&tree, url);
    let page = &PageSource { html, url, base: &lister.base.clone(), tags };
    let mut frames = Vec::new();
    for link in links(&tree) {
        if add_link(lister, &link).is_some() && link.is_frame && frames.len() < MAX_FRAMES {
            frames.extend(page.resolve(link.reference));
        }
    }
    for tag in tags.iter().filter(|tag| tag.is_link("alternate") && !tag.get("hreflang").is_empty())
    {
        lister.translation(tag.get("href"), tag.get("hreflang"));
    }
    let linked =
        |relation| tags.iter().find(|tag| tag.is_link(relation)).map(|tag| tag.get("href"));
    let canonical = linked("canonical").filter(|reference| reference.len() <= MAX_URL_BYTES);
    PageFacts {
        asset_folder: page.asset_folder(),
        is_generated: page.meta("generator").next().is_some(),
        index: indexes::locate(page, lister),
        sitemap: linked("sitemap").and_then(|reference| page.resolve(reference)),
        canonical: canonical.and_then(|reference| page.base.join(reference).ok()),
        language: name(page.root_attribute("lang")).map(|tag| tag.to_ascii_lowercase()),
        version: page.meta("docsearch:version").find_map(name),
        frames,
    }
}

/// Takes a value only if it is one short word, since it may be repeated in a notice.
fn name(value: &str) -> Option<String> {
    let is_plain = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
    (is_plain && (1..=MAX_TAG_VALUE_BYTES).contains(&value.len())).then(|| value.to_owned())
}

fn add_link(lister: &mut Lister, link: &Link) -> Option<u32> {
    let fragment = link.reference.split_once('#').map_or("", |(_, fragment)| fragment);
    let is_whole_entry = link.entry == link.text;
    let entry_strength = ENTRY_STRENGTH * (link.entry_links as f32).powf(-SHARED_ENTRY_POWER);
    let texts = [
        // A link in running text is seldom worded as its page's title.
        (if is_whole_entry { Title } else { Name(1.0) }, link.text.as_str()),
        (Name(FRAGMENT_STRENGTH), fragment),
        (Name(entry_strength), if is_whole_entry { "" } else { &link.entry }),
        (Name(HEADING_STRENGTH), &link.above),
    ];
    let page = lister.entry(link.reference, &texts)?;
    lister.link_text(page, &link.text);
    Some(page)
}
