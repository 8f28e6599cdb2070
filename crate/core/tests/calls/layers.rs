//! The core's modules import in one direction: that of their groups in `lib.rs`.

use std::fs;
use std::path::Path;

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn a_module_uses_only_the_groups_above_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = source_of(&folder.join("lib"));
    let groups: Vec<Vec<&str>> = lib
        .split("\n\n")
        .map(|group| group.split("mod ").skip(1).filter_map(|it| Some(it.split_once(';')?.0)))
        .map(Iterator::collect)
        .collect();
    assert!(groups.concat().contains(&"webfetch"));
    for (place, group) in groups.iter().enumerate() {
        for module in group {
            let source = source_of(&folder.join(module));
            for other in groups[place..].concat().into_iter().filter(|other| other != module) {
                let is_used =
                    ["::", ";"].iter().any(|end| source.contains(&format!("crate::{other}{end}")));
                assert!(!is_used, "{module} uses {other}");
            }
        }
    }
}
