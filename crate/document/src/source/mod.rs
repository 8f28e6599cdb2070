//! Finds the functions, classes and types of a source file. It reads lines and brackets, and has
//! no grammar, so that one small scanner serves many languages and takes broken code too.

mod blocks;
pub mod config;
mod declaration;
mod language;
mod mask;

pub use language::Language;

use crate::structure::{DEFINITION_LEVEL, Section, Structure, Syntax};
use crate::text::{shorten, single_line};
use blocks::Definition;
use declaration::Declared;
use std::collections::{HashMap, HashSet};

/// Starts the anchor of a block that adds members to a type.
pub(crate) const EXTENSION_PREFIX: &str = "impl-";

const MAX_NAME_BYTES: usize = 140;

/// The definitions of a source file, as sections. A section's title is its name, and its anchor is
/// that name after its type's, as in `Vec.retain`.
pub fn scan(text: &str, language: Language) -> Structure {
    let masked = mask::mask(text, language);
    let mut definitions = blocks::definitions(text, &masked, language);
    for Definition { declaration, range, .. } in &mut definitions {
        if declaration.what == Declared::Alias {
            declaration.name = declaration::alias_name(&masked[range.clone()]);
        }
    }
    let names: Vec<_> =
        definitions.iter().map(|definition| names(definition, &definitions)).collect();
    let is_prototype = |definition: &Definition| {
        language == Language::C
            && definition.declaration.what == Declared::Function
            && masked[definition.range.clone()].trim_ascii_end().ends_with(");")
    };
    let defined: HashSet<&str> = (definitions.iter().zip(&names))
        .filter(|(definition, _)| !is_prototype(definition))
        .map(|(_, (_, anchor))| anchor.as_str())
        .collect();

    let mut sections: Vec<Section> = Vec::new();
    // For each definition, the section that holds what is inside it.
    let mut holders: Vec<Option<usize>> = Vec::new();
    let mut last_children: HashMap<Option<usize>, (usize, &str)> = HashMap::new();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for (definition, (title, anchor)) in definitions.iter().zip(&names) {
        let parent = definition.parent.and_then(|index| holders[index]);
        let range = definition.range.clone();
        if title.is_empty() || (is_prototype(definition) && defined.contains(anchor.as_str())) {
            holders.push(parent);
            continue;
        }
        // Overloads and clauses that follow one another are read together.
        if let Some(&(index, previous)) = last_children.get(&parent)
            && previous == anchor
            && sections[index].title == *title
            && definition.declaration.what == Declared::Function
        {
            sections[index].range.end = range.end;
            holders.push(Some(index));
            continue;
        }
        holders.push(Some(sections.len()));
        last_children.insert(parent, (sections.len(), anchor));
        let count = counts.entry(anchor).and_modify(|count| *count += 1).or_default();
        let anchor = if *count == 0 { anchor.clone() } else { format!("{anchor}-{count}") };
        let level = parent.map_or(DEFINITION_LEVEL, |index| sections[index].level + 1);
        sections.push(Section { range, level, parent, title: title.clone(), anchor });
    }
    Structure { sections, syntax: Syntax::Source, ..Structure::default() }
}

/// The title and the anchor of a definition.
fn names(definition: &Definition, all: &[Definition]) -> (String, String) {
    let own = &definition.declaration;
    let name = shorten(own.name, MAX_NAME_BYTES).replace(' ', "");
    let head = definition.first_line.split('{').next().unwrap_or("");
    if own.what == Declared::Alias
        && let [_, kind @ ("struct" | "union" | "enum"), tag] =
            head.split_whitespace().take(4).collect::<Vec<_>>()[..]
        && tag != name
    {
        return (single_line(&format!("{name} ({kind} {tag})")), name);
    } else if own.what == Declared::Extension {
        return (single_line(head), format!("{EXTENSION_PREFIX}{name}"));
    }
    let around = definition.parent.map(|index| &all[index].declaration);
    let around = around.filter(|outer| !matches!(outer.what, Declared::Module | Declared::Group));
    let anchor =
        match own.owner.or(around.map(|outer| outer.name)).filter(|owner| !owner.is_empty()) {
            Some(owner) => format!("{}.{name}", shorten(owner, MAX_NAME_BYTES)),
            None => name.clone(),
        };
    (name, anchor)
}
