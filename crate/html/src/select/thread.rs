//! Keeps a discussion whole: every post, with its author.

use super::Evidence;
use super::columns::Sums;
use super::groups::Group;
use super::rules::CLUTTER;
use crate::dom::names::{Attr, Tag};
use crate::signals::metadata;
use crate::vocabulary::Hints;
use rustc_hash::FxHashMap;

const MAX_NAME_WORDS: u32 = 12;

/// The part of an address that stands before a member's name.
const PROFILE_PATHS: [&str; 6] = ["u", "user", "users", "member", "members", "profile"];

/// When the model keeps this share of the posts, they are the content and not comments on it.
const MIN_KEPT_SHARE: f32 = 0.4;

/// The names that forum software gives in `<meta name="generator">`.
const FORUM_GENERATORS: [&str; 8] =
    ["discourse", "vbulletin", "phpbb", "xenforo", "mybb", "flarum", "nodebb", "bbpress"];

/// A page with more words of running text before its first post is an article with comments.
const MAX_OPENING_WORDS: f32 = 30.0;

/// Whether the page is a thread: forum software made it, or it has no text before its signed posts.
/// The address and the title are no evidence, since an article can be about a forum.
#[inline(never)]
pub fn is_discussion(evidence: &Evidence) -> bool {
    let page = evidence.page;
    let generator = metadata::generator(page).to_ascii_lowercase();
    let prose = Sums::of(evidence.blocks.len(), |row| evidence.prose_words(row));
    let title = evidence.title_block.unwrap_or(0);
    let opens_page = |posts: &Vec<&Group>| {
        // The wrappers of one article also have names like `post`, but each at a depth of its own.
        let repeats = |pair: &[&Group]| pair[0].path == pair[1].path;
        let Some(first) = posts.windows(2).find(|pair| repeats(pair)).map(|pair| pair[0]) else {
            return false;
        };
        let level = || posts.iter().filter(|post| post.path == first.path);
        let is_signed_text = |post: &&&Group| {
            prose.over(&post.blocks) > 0.0 && named_author(evidence, post).is_some()
        };
        let all = first.blocks.start..level().next_back().map_or(0, |last| last.blocks.end);
        are_named_posts(evidence, posts)
            && title < first.blocks.end
            && prose.over(&(title.min(all.start)..all.start)) <= MAX_OPENING_WORDS
            && 2.0 * prose.over(&all) > prose.total()
            && !evidence.in_teaser[first.blocks.start]
            && level().filter(is_signed_text).nth(1).is_some()
    };
    FORUM_GENERATORS.iter().any(|name| generator.contains(name))
        || alike_posts(evidence).values().any(opens_page)
}

/// The groups that may be posts, in sets that look alike. Replies may nest at different depths.
fn alike_posts<'a>(evidence: &'a Evidence) -> FxHashMap<(u8, u16), Vec<&'a Group>> {
    let page = evidence.page;
    let is_post = |group: &&Group| {
        let is_named = page.has_hint(group.node, Hints::POST | Hints::COMMENT | Hints::ARTICLE);
        let is_signed_comment = || {
            group.alike > 1
                && evidence.blocks[group.blocks.end - 1].inherited.contains(Hints::COMMENT)
                && group.blocks.clone().take(2).any(|row| links_to_profile(evidence, row))
        };
        group.blocks.len() >= 2 && (is_named || is_signed_comment())
    };
    let mut alike: FxHashMap<(u8, u16), Vec<&Group>> = FxHashMap::default();
    for group in evidence.groups.all.iter().filter(is_post) {
        let look = (page.tree.tag(group.node) as u8, page.naming.first_class_word(group.node));
        alike.entry(look).or_default().push(group);
    }
    alike
}

fn are_named_posts(evidence: &Evidence, posts: &[&Group]) -> bool {
    let is_named = |post: &&Group| evidence.page.has_hint(post.node, Hints::POST | Hints::COMMENT);
    posts.len() >= 2 && posts.iter().all(is_named)
}

/// Keeps the text and the author of every post, on a thread or where many posts are kept already.
#[inline(never)]
pub fn keep_posts(evidence: &Evidence, is_thread: bool, kept: &mut [bool]) {
    let kept_words =
        Sums::of(kept.len(), |row| if kept[row] { evidence.blocks[row].words as f32 } else { 0.0 });
    let path_kept = evidence.sum_by_path(|row| kept_words.over(&(row..row + 1)));
    let path_words = evidence.sum_by_path(|row| evidence.blocks[row].words as f32);

    for posts in alike_posts(evidence).values() {
        let with_content = posts.iter().filter(|post| kept_words.over(&post.blocks) > 0.0).count();
        let is_kept =
            with_content >= 2 && with_content as f32 >= MIN_KEPT_SHARE * posts.len() as f32;
        let is_forum = is_thread && are_named_posts(evidence, posts);
        let signed = || posts.iter().filter(|post| author(evidence, post).is_some()).count();
        if !(is_kept || is_forum) || 2 * signed() < posts.len() {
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

/// The block with the author's name. Where nothing marks one, a short first line is taken for it.
fn author(evidence: &Evidence, post: &Group) -> Option<usize> {
    let is_bare_name = |row: &usize| {
        (1..=6).contains(&evidence.blocks[*row].words)
            && evidence.levels[*row].is_none()
            && evidence.page.has_hint(post.node, Hints::POST | Hints::COMMENT)
            && post.alike > 1
    };
    named_author(evidence, post).or(Some(post.blocks.start).filter(is_bare_name))
}

/// The block, among the first or last of a post, that its class or its link marks as the author's.
fn named_author(evidence: &Evidence, post: &Group) -> Option<usize> {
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
    [Hints::USER_NAME, Hints::AUTHOR]
        .into_iter()
        .find_map(|hints| ends().find(|&row| is_named(row, hints)))
        .or_else(|| post.blocks.clone().take(2).find(|&row| links_to_profile(evidence, row)))
}

/// Whether the block is a short line that starts with a link to a member's page.
fn links_to_profile(evidence: &Evidence, row: usize) -> bool {
    let (tree, block) = (&evidence.page.tree, evidence.blocks[row]);
    let address = block.nodes().take(4).find_map(|id| tree.attr(id, Attr::Href));
    (1..=MAX_NAME_WORDS).contains(&block.words)
        && address.is_some_and(|href| {
            href.split(['/', '?']).take(6).any(|part| PROFILE_PATHS.contains(&part))
        })
}
