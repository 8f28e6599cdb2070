//! Keeps a discussion whole: every post, with its author.

use super::Evidence;
use super::columns::Sums;
use super::groups::Group;
use super::rules::CLUTTER;
use crate::analyze::vocabulary::Hints;
use crate::dom::names::{Attr, Tag};
use rustc_hash::FxHashMap;

const MAX_NAME_WORDS: u32 = 12;

/// The part of an address that stands before a member's name.
const PROFILE_PATHS: [&str; 6] = ["u", "user", "users", "member", "members", "profile"];

/// When the model keeps this share of the posts, they are the content and not comments on it.
const MIN_KEPT_SHARE: f32 = 0.4;

pub fn keep_posts(evidence: &Evidence, kept: &mut [bool]) {
    let (page, groups) = (evidence.page, &evidence.groups.all);
    let is_post = |group: &&Group| {
        let is_named = page.has_hint(group.node, Hints::POST | Hints::COMMENT | Hints::ARTICLE);
        let is_signed_comment = || {
            group.alike > 1
                && evidence.blocks[group.blocks.end - 1].inherited.contains(Hints::COMMENT)
                && group.blocks.clone().take(2).any(|row| links_to_profile(evidence, row))
        };
        group.blocks.len() >= 2 && (is_named || is_signed_comment())
    };
    // Posts look alike, also where replies are nested at different depths.
    let mut alike: FxHashMap<(u8, u16), Vec<&Group>> = FxHashMap::default();
    for group in groups.iter().filter(is_post) {
        alike
            .entry((page.tree.tag(group.node) as u8, page.naming.first_class_word(group.node)))
            .or_default()
            .push(group);
    }
    let kept_words =
        Sums::of(kept.len(), |row| if kept[row] { evidence.blocks[row].words as f32 } else { 0.0 });
    let path_kept = evidence.sum_by_path(|row| kept_words.over(&(row..row + 1)));
    let path_words = evidence.sum_by_path(|row| evidence.blocks[row].words as f32);

    for posts in alike.values() {
        let with_content = posts.iter().filter(|post| kept_words.over(&post.blocks) > 0.0).count();
        let signed = posts.iter().filter(|post| author(evidence, post).is_some()).count();
        let is_kept =
            with_content >= 2 && with_content as f32 >= MIN_KEPT_SHARE * posts.len() as f32;
        let is_forum = evidence.is_discussion
            && posts.len() >= 2
            && posts.iter().all(|post| page.has_hint(post.node, Hints::POST | Hints::COMMENT));
        if !(is_kept || is_forum) || 2 * signed < posts.len() {
            continue;
        }
        for post in posts {
            for row in post.blocks.clone() {
                let path = evidence.path(row);
                kept[row] |=
                    path_kept[path] > 0.5 * path_words[path] || is_body_text(evidence, post, row);
            }
            if let Some(row) = author(evidence, post) {
                kept[row] = true;
            }
        }
    }
}

/// A paragraph, code block or quotation of the post itself, and not of its signature or buttons.
fn is_body_text(evidence: &Evidence, post: &Group, row: usize) -> bool {
    let mut inside = evidence
        .groups
        .lineage(evidence.groups.owners[row])
        .take_while(|group| group.depth > post.depth);
    let aside = (CLUTTER - Hints::COMMENT) | Hints::AUTHOR | Hints::BYLINE | Hints::HEADER;
    evidence.blocks[row].inherited.contains(Hints::QUOTE)
        || (matches!(evidence.tag(row), Tag::P | Tag::Pre)
            && !inside.any(|group| evidence.page.has_hint(group.node, aside)))
}

/// The block with the author's name, among the first or last of a post.
fn author(evidence: &Evidence, post: &Group) -> Option<usize> {
    let page = evidence.page;
    let is_named = |row: usize, hints| {
        let block = evidence.blocks[row];
        let around = page
            .tree
            .lineage(page.tree.parent(block.start))
            .take(4)
            .take_while(|&id| id > post.node);
        (1..=MAX_NAME_WORDS).contains(&block.words)
            && around.chain(block.nodes()).any(|id| page.has_hint(id, hints))
    };
    let ends = || post.blocks.clone().take(6).chain(post.blocks.clone().rev().take(8));
    let is_bare_name = |row: &usize| {
        (1..=6).contains(&evidence.blocks[*row].words)
            && evidence.levels[*row].is_none()
            && page.has_hint(post.node, Hints::POST | Hints::COMMENT)
            && post.alike > 1
    };
    [Hints::USER_NAME, Hints::AUTHOR]
        .into_iter()
        .find_map(|hints| ends().find(|&row| is_named(row, hints)))
        .or(Some(post.blocks.start).filter(is_bare_name))
        .or_else(|| post.blocks.clone().take(2).find(|&row| links_to_profile(evidence, row)))
}

/// Whether the block is a short line that starts with a link to a member's page.
fn links_to_profile(evidence: &Evidence, row: usize) -> bool {
    let (tree, block) = (&evidence.page.tree, evidence.blocks[row]);
    let address = block.nodes().take(4).find_map(|id| tree.attr(id, Attr::Href));
    (1..=MAX_NAME_WORDS).contains(&block.words)
        && address.is_some_and(|it| {
            it.split(['/', '?']).take(6).any(|part| PROFILE_PATHS.contains(&part))
        })
}
