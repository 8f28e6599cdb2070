//! The outline of a site: its pages by folder, in as many pages of a result as that takes.

use super::builder::OutputLayout;
use crate::error::Error;
use smartfetch_crawl::{ListedPage, Scope};
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::Size;
use smartfetch_document::text::{counted, shorten};
use std::collections::BTreeMap;

/// The size of a page of the outline, unless `max_tokens` gives another.
const USUAL_BYTES: usize = 8000;

/// The list of folders that opens an outline of several pages gets this share of the first.
const CONTENTS_SHARE: usize = 4;

/// For a `Pace`: one line.
const LINE_WORK: usize = 2000;

/// The pages of each folder, as their names in it and their titles.
type Folders<'a> = BTreeMap<&'a str, Vec<(&'a str, Option<&'a str>)>>;

/// One page of the outline.
struct OutlinePage<'a> {
    text: String,
    size: Size,
    /// The folders that start on it, each with its number of pages.
    folders: Vec<(&'a str, usize)>,
}

/// Returns the page of the outline that was asked for.
pub async fn render(
    layout: OutputLayout,
    scope: &Scope,
    listed: &[ListedPage],
    pace: &Pace<'_>,
) -> Result<String, Error> {
    let mut folders = Folders::new();
    for ListedPage { path, title } in listed {
        pace.spend(LINE_WORK).await;
        let (folder, name) = split(path, scope.folder().path());
        folders.entry(folder).or_default().push((name, title.as_deref()));
    }
    let room = layout.page_room().at_most(layout.view().max_bytes.unwrap_or(USUAL_BYTES));
    let mut pages = paged(&layout, scope, &folders, [room, room], pace).await;
    if pages.len() > 1 {
        let contents_room = room / CONTENTS_SHARE;
        pages = paged(&layout, scope, &folders, [room - contents_room, room], pace).await;
        let line = layout.notice(&contents(scope, &pages), contents_room.bytes.saturating_sub(2));
        pages[0].text = format!("{line}\n\n{}", layout.wrapped(pages[0].text.trim().into()));
    }
    let index = layout.page_index(pages.len())?;
    let text = pages[index].text.trim().to_owned();
    let body = if index == 0 && pages.len() > 1 { text } else { layout.wrapped(text) };
    Ok(layout.finish(&body, pages.len()))
}

/// Splits a path into its folder and its name there. A page that is a folder stands in the one above.
fn split<'a>(path: &'a str, root: &str) -> (&'a str, &'a str) {
    let file = path.split('?').next().unwrap_or(path);
    let inner = if file == root { file } else { file.strip_suffix('/').unwrap_or(file) };
    path.split_at(inner.rfind('/').map_or(0, |slash| slash + 1))
}

/// Writes the folders on pages. `rooms` are the sizes of the first page and of each other.
async fn paged<'a>(
    layout: &OutputLayout,
    scope: &Scope,
    folders: &Folders<'a>,
    rooms: [Size; 2],
    pace: &Pace<'_>,
) -> Vec<OutlinePage<'a>> {
    let blank = || OutlinePage { text: String::new(), size: Size::default(), folders: Vec::new() };
    let mut pages = vec![blank()];
    for (&folder, entries) in folders {
        let heading = layout.escaped(&format!("\n{}\n", scope.at(folder)));
        for (place, &(name, title)) in entries.iter().enumerate() {
            pace.spend(LINE_WORK).await;
            let line = layout.escaped(&shorten(&line(name, title), rooms[0].bytes / 3)) + "\n";
            let mut text = if place == 0 { heading.clone() + &line } else { line.clone() };
            let (room, last) = (rooms[usize::from(pages.len() > 1)], &pages[pages.len() - 1]);
            if !last.text.is_empty() && !room.holds(last.size + Size::of(&text)) {
                pages.push(blank());
                text = heading.clone() + &line;
            }
            let page = pages.last_mut().expect("there is a first page");
            page.folders.extend((place == 0).then_some((folder, entries.len())));
            page.size = page.size + Size::of(&text);
            page.text += &text;
        }
    }
    pages
}

/// A title is left out if it says no more than the name does.
fn line(name: &str, title: Option<&str>) -> String {
    let letters = |text: &str| -> String {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let name = if name.is_empty() { "./" } else { name };
    match title.filter(|title| !letters(name).contains(&letters(title))) {
        Some(title) => format!("- {name} {title}"),
        None => format!("- {name}"),
    }
}

/// Says how many pages each top folder has, and on which page of the outline it starts.
fn contents(scope: &Scope, pages: &[OutlinePage]) -> String {
    let mut tops = Vec::<(&str, usize, usize)>::new();
    for (page, number) in pages.iter().zip(1..) {
        for &(folder, count) in &page.folders {
            let below = folder.strip_prefix(scope.folder().path()).unwrap_or("");
            let top = below.split_inclusive('/').next().unwrap_or("./");
            match tops.last_mut().filter(|(known, ..)| *known == top) {
                Some((_, total, _)) => *total += count,
                None => tops.push((top, count, number)),
            }
        }
    }
    let entry = |&(top, count, number): &(&str, usize, usize)| {
        format!("{top} ({}, from page={number})", counted(count, "page"))
    };
    format!("Folders: {}.", tops.iter().take(200).map(entry).collect::<Vec<_>>().join(", "))
}
