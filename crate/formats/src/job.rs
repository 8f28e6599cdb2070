//! Converts a body with its format, in either of the workers' modules.

use crate::document::{Converted, ConvertedDocument, Unreadable};
use crate::format::{InputFormat, Member};
use crate::input::{Extent, Input, Nested};
use crate::kind::{BodyKind, MAX_FILE_BYTES, SourceKind};
use crate::origin::{Origin, classify_member, member_url};
use crate::{html, text};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use smartfetch_archive::{Budget, MAX_UNPACKED_BYTES};
use smartfetch_document::Format;
use smartfetch_document::markdown::{Removal, strip};
use smartfetch_document::marks::defuse;
use std::cell::OnceCell;
use std::hash::BuildHasher;
use url::Url;

/// A file may be inside this many archives.
const MAX_DEPTH: u8 = 3;
const TOO_DEEP: &str = "archives are opened only 3 deep, and this one is inside 3 others";

/// Turns a body into a document.
#[derive(Debug, Serialize, Deserialize)]
pub struct ConvertJob {
    /// Where the body came from.
    pub url: Url,
    /// How to read it.
    pub rendition: Rendition,
    /// Whether the body is only the start of a longer one.
    pub was_cut: bool,
    /// The response's `Content-Type` header.
    pub content_type: Option<String>,
    /// The response's `Link` header.
    pub link_header: String,
    /// The body's place in the archive at `url`, if it was taken out of one.
    pub origin: Option<Origin>,
}

/// One of the ways to read a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rendition {
    /// The format that it is in.
    pub kind: SourceKind,
    /// The format to write.
    pub format: Format,
    /// How much to keep.
    pub extent: Extent,
    /// Whether links and images keep their targets.
    pub has_link_targets: bool,
}

impl Rendition {
    /// One in which links keep their targets.
    pub fn new(kind: SourceKind, format: Format, extent: Extent) -> Self {
        Self { kind, format, extent, has_link_targets: true }
    }
}

/// A file of an archive, ready to be handed to its own format.
#[derive(Serialize, Deserialize)]
pub struct Extracted {
    /// Its bytes, up to the limit of its format.
    pub bytes: ByteBuf,
    /// Whether it has more.
    pub is_cut: bool,
    /// Where it came from.
    pub origin: Origin,
    /// What was left of the name after its path. It names a part of the file, or is empty.
    pub part: String,
}

impl ConvertJob {
    /// For a whole body that came with no headers.
    pub fn new(url: &Url, rendition: Rendition) -> Self {
        let (url, link_header) = (url.clone(), String::new());
        Self { url, rendition, was_cut: false, content_type: None, link_header, origin: None }
    }

    /// Converts a body in one of the formats of the `web` module.
    pub fn convert_web(&self, body: &[u8]) -> Converted {
        self.convert::<true>(body)
    }

    /// Converts a body in one of the formats of the `documents` module.
    pub fn convert_document(&self, body: &[u8]) -> Converted {
        self.convert::<false>(body)
    }

    /// Takes the file that `name` starts with out of an archive. This is in the `documents` module.
    pub fn extract(&self, body: &[u8], name: &str) -> Result<Option<Extracted>, Unreadable> {
        let (outer, depth) =
            self.origin.as_ref().map_or(("", 0), |origin| (&*origin.path, origin.depth));
        if depth == MAX_DEPTH {
            return Err(Unreadable::because(TOO_DEEP));
        }
        let input = self.input(body, &self.url, &|_, _, _| None);
        let Some(Member { path, part, mut bytes }) = self.rendition.kind.member(&input, name)?
        else {
            return Ok(None);
        };
        let path = if outer.is_empty() { path } else { format!("{outer}/{path}") };
        let origin = Origin { path, depth: depth + 1, budget: input.budget.left() };
        let limit = match origin.classify(&bytes) {
            BodyKind::Source(kind) => kind.max_bytes(&bytes),
            _ => MAX_FILE_BYTES,
        };
        let is_cut = bytes.len() > limit;
        bytes.truncate(limit);
        Ok(Some(Extracted { bytes: bytes.into(), is_cut, origin, part }))
    }

    fn input<'a>(&'a self, body: &'a [u8], url: &'a Url, nested: Nested<'a>) -> Input<'a> {
        Input {
            body,
            url,
            content_type: self.content_type.as_deref(),
            link_header: &self.link_header,
            was_cut: self.was_cut,
            format: self.rendition.format,
            extent: self.rendition.extent,
            budget: Budget::new(
                self.origin.as_ref().map_or(MAX_UNPACKED_BYTES, |origin| origin.budget),
            ),
            nested,
            decoded: OnceCell::new(),
        }
    }

    /// Converts a text file of an archive, for a search of them all.
    fn convert_nested(&self, path: &str, body: &[u8], format: Format) -> Option<ConvertedDocument> {
        let BodyKind::Source(kind) = classify_member(path, body) else { return None };
        let url = &member_url(&self.url, path);
        let extent = if kind == SourceKind::Html { Extent::Whole } else { Extent::Source };
        let input =
            &Input { content_type: None, format, extent, ..self.input(body, url, &|_, _, _| None) };
        let mut document = match kind {
            SourceKind::Html => html::Html::convert(input).ok()??,
            SourceKind::Markdown => text::Markdown::convert(input).ok()??,
            _ => text::plain(input),
        };
        self.point_links_into_archive(kind, &mut document);
        Some(document)
    }

    /// Takes the targets out of links and images, if the rendition is to have none. Plain text has
    /// no links, and neither has a file that is shown as it was served, such as source code.
    fn drop_link_targets(&self, kind: SourceKind, document: &mut ConvertedDocument) {
        let Rendition { format, extent, has_link_targets, .. } = self.rendition;
        let removal = match (format, kind) {
            _ if has_link_targets || kind == SourceKind::Text => return,
            (Format::Text, _) => return,
            (Format::Html, SourceKind::Html) if extent == Extent::Source => return,
            (Format::Html, SourceKind::Html) => Removal::HtmlLinkTargets,
            (Format::Html | Format::Markdown, _) => Removal::LinkTargets,
        };
        document.content = strip(&document.content, &mut document.structure, removal);
    }

    /// A page's link to another file of its archive becomes a fragment, which opens that file. The
    /// text keeps its length, so the offsets of its parts still hold.
    fn point_links_into_archive(&self, kind: SourceKind, document: &mut ConvertedDocument) {
        if kind == SourceKind::Html {
            let folder = member_url(&self.url, "");
            let fragment = format!("{}#", folder.as_str().strip_suffix('/').unwrap_or_default());
            if fragment.len() == folder.as_str().len() {
                document.content = document.content.replace(folder.as_str(), &fragment);
            }
        }
    }

    fn convert<const IS_WEB: bool>(&self, body: &[u8]) -> Converted {
        let outer = self.rendition.kind;
        let url = self.origin.as_ref().map(|origin| origin.url(&self.url));
        let nested = |path: &str, body: &[u8], format| match IS_WEB {
            true => None,
            false => self.convert_nested(path, body, format),
        };
        let input = &self.input(body, url.as_ref().unwrap_or(&self.url), &nested);
        let mut candidates = SourceKind::within(Some(outer)).chain([outer]);
        let outcome =
            candidates.find_map(|kind| Some((kind, kind.convert::<IS_WEB>(input).transpose()?)));
        match outcome {
            Some((kind, Ok(mut document))) => {
                if self.origin.is_some() {
                    // What such a page says of other addresses is about a site, and not this file.
                    document.location = None;
                    document.has_script = false;
                    self.point_links_into_archive(kind, &mut document);
                }
                self.drop_link_targets(kind, &mut document);
                finished(kind, document)
            }
            Some((_, Err(unreadable))) if !outer.traits().is_text => {
                Converted::Unreadable(unreadable)
            }
            // A text that its format could not or need not convert is still a text.
            Some((_, Err(Unreadable { reason, .. }))) => {
                let remark = Some(format!("This is shown as it is, since {reason}."));
                finished(SourceKind::Text, ConvertedDocument { remark, ..text::plain(input) })
            }
            None => finished(SourceKind::Text, text::plain(input)),
        }
    }
}

fn finished(kind: SourceKind, mut document: ConvertedDocument) -> Converted {
    defuse(&mut document.content);
    document.source_kind = Some(kind.traits().name.into());
    document.fingerprint = rustc_hash::FxBuildHasher.hash_one(&document.content);
    Converted::Document(Box::new(document))
}
