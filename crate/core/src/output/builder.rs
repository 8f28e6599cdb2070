//! One result: frontmatter, notices, a body, and notices after it. All but the body get a fixed
//! share of the limit, so the body's room is the same for every page.

mod parts;

pub use parts::ResultParts;

use super::frontmatter::Frontmatter;
use super::notice;
use crate::error::Error;
use crate::loaded::CacheStatus;
use serde_json::Value;
use smartfetch_document::Format;
use smartfetch_document::marks::{TRUNCATION_MARK, Tool, defuse, passes_for_frontmatter};
use smartfetch_document::paging::Size;
use smartfetch_document::text::{push_html_escaped, without_controls};

/// Room for `cache_hit`, `cache_revalidated`, `page` and `page_count`. They are added last, since
/// they differ between the calls for one result's pages.
const LATE_KEYS: Size = Size { bytes: 80, line_ends: 4 };

const SOURCE_LINE: &str = "Source content:\n\n";
const PRE_BYTES: usize = "<pre></pre>".len();

/// No document has this many pages, so a footer with this number is the longest there can be.
const WIDEST_PAGE_NUMBER: usize = 9_999_998;

/// What a call has asked of its result's form.
#[derive(Clone)]
pub struct View {
    /// The tool whose name our notices bear.
    pub tool: Tool,
    /// The format to write.
    pub format: Format,
    /// Whether the result starts with frontmatter.
    pub include_metadata: bool,
    /// Whether the tool has a `page` argument. Without one, a result is only its first page.
    pub has_pages: bool,
    /// The page to show, from 1.
    pub page: usize,
    /// The size that `max_tokens` asked for. A result that would choose its own size fills this.
    pub max_bytes: Option<usize>,
    /// Whether the call was typed as a command, so that the next page takes a flag.
    pub is_command: bool,
    /// A sentence that names the arguments that were ignored.
    pub unknown_names_note: Option<String>,
}

/// One page of a result.
pub struct Paged {
    /// All that the model reads.
    pub output: String,
    /// How many pages the result has.
    pub page_count: usize,
}

/// All that goes into a result, but for its body.
#[derive(Clone)]
pub struct OutputBuilder {
    /// What the call has asked of the result's form.
    pub view: View,
    /// The size of the whole result.
    pub limit: Size,
    /// The keys of the frontmatter.
    pub metadata: Frontmatter,
    /// Whether the body came from the cache, or `None` where nothing was downloaded.
    pub cache_status: Option<CacheStatus>,
    /// A sentence that says why the page is not the content that was asked for, if it is not.
    pub verdict: Option<&'static str>,
    /// Sentences for the model, which become notices above the body.
    pub notes: Vec<String>,
    /// Whether the body stands in for a part that was asked for and not found.
    pub lacks_part: bool,
    /// Whether the body is HTML, and not text that is escaped in the `html` format.
    pub is_markup: bool,
    /// Whether the last page ends with the mark of a cut.
    pub is_truncated: bool,
    /// The arguments that page through this result.
    pub paging_arguments: Value,
    /// Whether a page ends by asking for the same call again, and does not spell it out. A query's
    /// arguments are long, and its later pages are seldom read.
    pub repeats_call: bool,
    /// Whether the result is the JSON of its [`ResultParts`].
    pub wants_parts: bool,
    /// The text of ours or of a model's that stands in place of any content.
    pub message: Option<String>,
}

/// A result whose top is settled.
pub struct OutputLayout {
    builder: OutputBuilder,
    notices: String,
    /// The room of a body that has no other pages, and so no footer.
    pub room: Size,
}

impl OutputBuilder {
    /// A result with no frontmatter and no notes yet.
    pub fn new(view: View, limit: Size) -> Self {
        Self {
            view,
            limit,
            metadata: Frontmatter::default(),
            cache_status: None,
            verdict: None,
            notes: Vec::new(),
            lacks_part: false,
            is_markup: false,
            is_truncated: false,
            paging_arguments: Value::Null,
            repeats_call: false,
            wants_parts: false,
            message: None,
        }
    }

    /// Fits the frontmatter and the notes into their shares, which leaves the body's room.
    pub fn layout(mut self) -> OutputLayout {
        let View { format, include_metadata, .. } = self.view;
        let frontmatter = match include_metadata {
            true => self.metadata.shrink(self.limit / 2 - LATE_KEYS, format) + LATE_KEYS,
            false => Size::default(),
        };
        let notices = self.notices(self.limit / 5);
        let mark = if self.is_truncated {
            Size { bytes: TRUNCATION_MARK.len() + 2, line_ends: 2 }
        } else {
            Size::default()
        };
        let wrapping = Size::of(SOURCE_LINE) + Size { bytes: PRE_BYTES, line_ends: 0 };
        let room = self.limit - frontmatter - Size::of(&notices) - wrapping - mark;
        OutputLayout { builder: self, notices, room }
    }

    fn notice(&self, text: &str, max_bytes: usize) -> String {
        notice::line_from(self.view.tool, text, self.view.format, max_bytes)
    }

    fn notices(&self, room: Size) -> String {
        let verdict = self.verdict.map_or(String::new(), |sentence| format!("{sentence}\n\n"));
        let room = room - Size::of(&verdict);
        let line = |text: &str, max_bytes| self.notice(text, max_bytes) + "\n";
        let notes = self.view.unknown_names_note.iter().chain(&self.notes);
        let notes: Vec<&str> = notes.map(String::as_str).collect();
        let lines: String = notes.iter().map(|note| line(note, usize::MAX)).collect();
        match lines + "\n" {
            _ if notes.is_empty() => verdict,
            lines if room.fits(&lines) => verdict + &lines,
            _ => verdict + &line(&notes.join(" "), room.bytes.saturating_sub(2)) + "\n",
        }
    }

    /// As [`Self::message`], for a caller that counts pages.
    pub fn single_page(self, text: &str) -> Paged {
        Paged { output: self.message(text), page_count: 1 }
    }

    /// A result whose body is one text of ours or of a model's. It is cut if it does not fit.
    pub fn message(mut self, text: &str) -> String {
        let mut body = self.escaped(text);
        self.message = Some(without_controls(text).into());
        self.is_markup = false;
        let mut layout = self.layout();
        if !layout.room.fits(&body) {
            layout.builder.is_truncated = true;
            layout.builder.metadata.remove("truncated");
            layout.builder.metadata.put("truncated", true);
            layout = layout.builder.layout();
            body.truncate(layout.room.reach(&body));
        }
        let body = layout.wrapped(body);
        layout.finish(&body, 1)
    }

    /// A text made safe to stand in the body: it has no control character, and nothing that passes
    /// for a notice or for markup.
    pub fn escaped(&self, text: &str) -> String {
        let mut escaped = String::new();
        match self.view.format {
            Format::Html => push_html_escaped(&mut escaped, &without_controls(text)),
            Format::Markdown | Format::Text => escaped += &without_controls(text),
        }
        defuse(&mut escaped);
        escaped
    }
}

impl OutputLayout {
    /// The format to write.
    pub fn format(&self) -> Format {
        self.builder.view.format
    }

    /// What the call has asked of the result's form.
    pub fn view(&self) -> &View {
        &self.builder.view
    }

    /// One of our notices, as a line of at most `max_bytes`.
    pub fn notice(&self, text: &str, max_bytes: usize) -> String {
        self.builder.notice(text, max_bytes)
    }

    /// The most that the frontmatter, the notices and the footer add to the body of a page.
    pub fn bytes_around_page(&self) -> usize {
        self.builder.limit.bytes - self.page_room().bytes
    }

    /// The room of a body that is one page of several.
    pub fn page_room(&self) -> Size {
        self.room - Size::of(&self.footer(WIDEST_PAGE_NUMBER, WIDEST_PAGE_NUMBER + 1))
    }

    /// See [`OutputBuilder::escaped`].
    pub fn escaped(&self, text: &str) -> String {
        self.builder.escaped(text)
    }

    /// The page that was asked for, from 1.
    pub fn page_number(&self) -> usize {
        self.builder.view.page
    }

    /// The page that was asked for, counted from 0.
    pub fn page_index(&self, count: usize) -> Result<usize, Error> {
        let page = self.page_number();
        if page <= count { Ok(page - 1) } else { Err(Error::PastTheEnd { page, count }) }
    }

    /// Puts a body that is not markup inside `<pre>`, in the `html` format.
    pub fn wrapped(&self, text: String) -> String {
        let needs_it = self.format() == Format::Html && !self.builder.is_markup && !text.is_empty();
        if needs_it { format!("<pre>{text}</pre>") } else { text }
    }

    fn footer(&self, page: usize, count: usize) -> String {
        let line = |text: String| format!("\n\n{}", self.notice(&text, usize::MAX));
        let next = page + 1;
        let exact = |page| {
            let mut call = self.builder.paging_arguments.clone();
            call["page"] = Value::from(page);
            format!("For page {page}, call webfetch with {call}")
        };
        let way_on = if page == count {
            "This is the last.".to_owned()
        } else if self.builder.view.is_command {
            format!("For the next, repeat the command with --page {next}")
        } else if !self.builder.repeats_call
            && line(exact(WIDEST_PAGE_NUMBER)).len() <= self.builder.limit.bytes / 5
        {
            exact(next)
        } else {
            format!("For the next, repeat this call with page={next}")
        };
        line(format!("Page {page} of {count}. {way_on}"))
    }

    /// The whole result around this body.
    pub fn finish(mut self, body: &str, page_count: usize) -> String {
        let OutputBuilder { view, cache_status, metadata, .. } = &mut self.builder;
        let (format, include_metadata) = (view.format, view.include_metadata);
        let page = view.page.min(page_count);
        metadata
            .put("cache_hit", cache_status.map(|cache_status| cache_status != CacheStatus::Miss));
        metadata.put(
            "cache_revalidated",
            (*cache_status == Some(CacheStatus::Revalidated)).then_some(true),
        );
        if page_count > 1 {
            metadata.put("page", page);
            metadata.put("page_count", page_count);
        }
        if page > 1 {
            metadata.remove("headings");
        }
        let mut output = if include_metadata { metadata.block(format) } else { String::new() };
        let has_frontmatter = !output.is_empty();
        output += &self.notices;
        if passes_for_frontmatter(body, has_frontmatter) {
            output += SOURCE_LINE;
        }
        output += body;
        if page_count > 1 {
            output += &self.footer(page, page_count);
        }
        if self.builder.is_truncated && page == page_count {
            output.extend(["\n\n", TRUNCATION_MARK]);
        }
        if self.builder.wants_parts { self.parts(output, body, page, page_count) } else { output }
    }

    fn parts(&self, text: String, body: &str, page: usize, page_count: usize) -> String {
        let OutputBuilder { view, metadata, verdict, notes, message, .. } = &self.builder;
        let verdict = verdict.map(str::to_owned);
        let paging = (page_count > 1).then(|| format!("Page {page} of {page_count}."));
        let notices = (verdict.iter().chain(&view.unknown_names_note).chain(notes))
            .chain(message.iter().chain(&paging))
            .filter(|notice| !notice.is_empty())
            .map(|notice| without_controls(notice).into());
        let content = if message.is_some() { "" } else { body };
        let parts = ResultParts {
            text: view.include_metadata.then_some(text),
            content: content.into(),
            metadata: metadata.to_json(),
            notices: notices.collect(),
            is_read: metadata.has("saved_path")
                || (verdict.is_none() && !self.builder.lacks_part && !content.trim().is_empty()),
        };
        serde_json::to_string(&parts).expect("the parts are plain data")
    }
}
