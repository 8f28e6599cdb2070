//! Javadoc's three search indexes, which have the name of every package, type and member.

use super::script::data;
use super::{Found, IndexFile, Need, Next, Reliability, SiteIndex};
use crate::listing::entries::LabelKind::Title;
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smartfetch_document::script::setting;

/// They are read together, since only the packages say which module's folder a type is in.
const KINDS: [&str; 3] = ["package", "type", "member"];

#[derive(Serialize, Deserialize)]
pub struct Javadoc;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Item {
    #[serde(rename = "l")]
    label: String,
    #[serde(rename = "m")]
    module: String,
    #[serde(rename = "p")]
    package: String,
    #[serde(rename = "c")]
    class: String,
}

impl SiteIndex for Javadoc {
    const NAME: &'static str = "Javadoc search index";
    const RELIABILITY: Reliability = Reliability::Stated;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        let root = page.folder(&setting(page.html, "pathtoroot")?)?;
        let urls =
            KINDS.iter().filter_map(|kind| root.join(&format!("{kind}-search-index.js")).ok());
        let files = vec![Next { urls: urls.collect(), need: Need::Always, index: Self }];
        Some(Found { root: Some(root), shown_page: None, files })
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        let items =
            |kind| data::<Vec<Item>>(file.text.split_once(&format!("{kind}SearchIndex"))?.1);
        let [Some(packages), Some(types), Some(members)] = KINDS.map(items) else { return None };
        let folder = |Item { module, label, .. }: &Item| {
            format!("./{module}/{}", label.replace('.', "/")).replace("//", "/")
        };
        let folders: FxHashMap<&str, String> =
            packages.iter().map(|package| (&*package.label, folder(package))).collect();
        for Item { label, package, class, .. } in types.iter().chain(&members) {
            let Some(folder) = folders.get(&**package) else { continue };
            lister.entry(&format!("{folder}/package-summary.html"), &[]);
            let name = label.split('(').next().unwrap_or(label);
            match class.as_str() {
                "" => lister.entry(&format!("{folder}/{name}.html"), &[(Title, name)]),
                _ => lister.entry(
                    &format!("{folder}/{class}.html#{name}"),
                    &[(Title, &format!("{class}.{name}"))],
                ),
            };
        }
        Some(Vec::new())
    }
}
