//! Turns the outcome of a fetch into what the model reads.

use super::fetch::{Fetched, Origin};
use super::host::Host;
use crate::arguments::{Arguments, Format};
use crate::cache::Route;
use crate::convert::ConvertJob;
use crate::effect::{Answer, Image};
use crate::error::Error;
use crate::payload::filename::Filename;
use crate::payload::{BinaryKind, Kind, MAX_ATTACHED_BYTES, SourceKind, Wants};
use crate::render::frontmatter::Frontmatter;
use crate::render::{Body, notice, render};

pub async fn fetched(
    host: &Host<'_>,
    arguments: &Arguments,
    wants: Wants,
    fetched: &Fetched,
) -> Result<Answer, Error> {
    let Fetched { route, payload, origin } = fetched;
    let mut metadata = describe_route(arguments, route, payload.status);
    metadata.put("source_content_type", &payload.content_type);
    metadata.put("cache_hit", *origin != Origin::Network);
    metadata.put("cache_revalidated", (*origin == Origin::RevalidatedCache).then_some(true));
    match payload.kind {
        Kind::Source(kind) => document(host, arguments, fetched, kind, metadata).await,
        Kind::Picture { .. } => {
            binary(host, arguments, wants, fetched, BinaryKind::Image, metadata).await
        }
        Kind::Binary(kind) => binary(host, arguments, wants, fetched, kind, metadata).await,
    }
}

pub fn blocked(arguments: &Arguments, route: &Route) -> Answer {
    let hop = route.hops.last().expect("a blocked route ends in a hop");
    let mut metadata = describe_route(arguments, route, hop.status);
    metadata.put("redirect_url", hop.to.as_str());
    let output = render(arguments, &metadata, Body::Text(notice::blocked_redirect(hop)), false);
    Answer { title: route.end.to_string(), output, image: None }
}

fn describe_route(arguments: &Arguments, route: &Route, status: u16) -> Frontmatter {
    let hops = route.hops.iter().map(|hop| format!("{} {} -> {}", hop.status, hop.from, hop.to));
    let mut metadata = Frontmatter::default();
    metadata.put("requested_url", arguments.target.requested.as_str());
    metadata.put("final_url", route.end.as_str());
    metadata.put("status_code", status);
    metadata.put_list("redirect_chain", &hops.collect::<Vec<_>>());
    metadata.put("upgraded_to_https", route.upgraded);
    metadata
}

async fn document(
    host: &Host<'_>,
    arguments: &Arguments,
    Fetched { route, payload, .. }: &Fetched,
    kind: SourceKind,
    mut metadata: Frontmatter,
) -> Result<Answer, Error> {
    let job = ConvertJob {
        bytes: payload.bytes.clone(),
        was_cut: payload.cut_at.is_some(),
        kind,
        content_type: payload.content_type.clone(),
        url: route.end.to_string(),
        format: arguments.format,
        extract_main: arguments.extract_main,
    };
    let page = host.convert(job).await?;
    metadata.put("source_kind", kind);
    metadata.put("canonical_url", &page.canonical_url);
    metadata.put("title", &page.title);
    metadata.put_list("headings", &page.headings);
    metadata.put("extracted_main", page.extracted_main);
    metadata.put("word_count", page.word_count);
    metadata.put("quality_signals", &page.quality_signals);
    metadata.put("truncated", page.truncated);
    metadata.put("decode_warning", &page.decode_warning);
    let is_markup = kind == SourceKind::Html && arguments.format == Format::Html;
    let body = if is_markup { Body::Markup(page.content) } else { Body::Text(page.content) };
    Ok(Answer {
        title: page.title.unwrap_or_else(|| route.end.to_string()),
        output: render(arguments, &metadata, body, page.truncated),
        image: None,
    })
}

async fn binary(
    host: &Host<'_>,
    arguments: &Arguments,
    wants: Wants,
    Fetched { route, payload, .. }: &Fetched,
    kind: BinaryKind,
    mut metadata: Frontmatter,
) -> Result<Answer, Error> {
    let filename = Filename::of(payload, &route.end);
    let limit = wants.limit(payload.kind);
    let is_whole = payload.cut_at.is_none() && payload.bytes.len() <= limit;
    let saved_path = if is_whole && wants.save_binary {
        Some(host.save(&filename, payload.bytes.clone()).await?)
    } else {
        None
    };
    let filename = filename.to_string();
    let image = match payload.kind {
        Kind::Picture { mime }
            if is_whole && wants.reads_images && payload.bytes.len() <= MAX_ATTACHED_BYTES =>
        {
            Some(Image { mime, filename: filename.clone(), bytes: payload.bytes.clone() })
        }
        _ => None,
    };
    metadata.put("filename", &filename);
    metadata.put("binary_kind", kind);
    metadata.put("content_length", payload.length);
    metadata.put("download_limit_bytes", limit);
    metadata.put("binary_metadata_only", (!is_whole).then_some(true));
    metadata.put("saved_path", &saved_path);
    let file = notice::File {
        kind,
        name: &filename,
        length: payload.length,
        exceeded_limit: (!is_whole).then_some(limit),
        is_attached: image.is_some(),
        saved_path: saved_path.as_deref(),
    };
    let output = render(arguments, &metadata, Body::Text(file.notice()), false);
    Ok(Answer { title: filename, output, image })
}
