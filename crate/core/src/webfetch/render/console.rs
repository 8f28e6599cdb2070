//! Turns the errors in a page's console into notes.

use super::policy;
use super::report::{Report, distinct_list};
use crate::runtime::page_effect::{MessageKind, PageMessage, ScriptPlace};
use url::Url;

/// The most exceptions that are reported, and the most console errors.
const MAX_LISTED_ERRORS: usize = 3;
const MAX_LISTED_SOCKETS: usize = 2;

/// V8 starts each frame of a stack trace with this.
const FRAME_START: &str = "\n    at ";

/// An exception or a console error that is worth a note.
pub struct ScriptError {
    kind: MessageKind,
    /// The message, without its stack trace.
    text: String,
    /// The innermost place in the page's own code, or else the innermost of all.
    pub place: Option<ScriptPlace>,
}

/// The errors among `messages`, without those that a development server's client only has
/// because we refuse its socket.
pub fn script_errors(messages: &[PageMessage]) -> Vec<ScriptError> {
    let error = |message: &PageMessage| {
        let mut parts = message.text.split(FRAME_START);
        let text = parts.next()?.split_whitespace().collect::<Vec<_>>().join(" ");
        // An error's own trace says where it arose, and the message's only where it was passed on.
        let mut stack: Vec<ScriptPlace> = parts.filter_map(place_in_frame).collect();
        stack.extend_from_slice(&message.stack);
        let is_reloader = |place: &ScriptPlace| policy::is_live_reload(&place.url);
        if message.kind == MessageKind::Socket
            || (!stack.is_empty() && stack.iter().all(is_reloader))
        {
            return None;
        }
        let own =
            stack.iter().find(|place| !is_reloader(place) && !place.url.contains("node_modules"));
        Some(ScriptError { kind: message.kind, text, place: own.or(stack.first()).cloned() })
    };
    let mut errors: Vec<ScriptError> = messages.iter().filter_map(error).collect();
    errors.sort_by_key(|error| error.kind != MessageKind::Exception);
    // Frameworks log an exception and then throw it again.
    let mut seen = Vec::new();
    errors.retain(|error| {
        let is_new = !seen.contains(&error.text);
        seen.push(error.text.clone());
        is_new
    });
    errors
}

/// Reads `name (url:line:column)` or `url:line:column`.
fn place_in_frame(frame: &str) -> Option<ScriptPlace> {
    let frame = frame.lines().next()?;
    let place = frame.split_once(" (").map_or(frame, |(_, rest)| rest.trim_end_matches(')'));
    let mut parts = place.trim_start_matches("async ").rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(ScriptPlace { url: parts.next()?.into(), line, column })
}

/// The errors that the notes have room for.
pub fn listed_errors(errors: &mut [ScriptError]) -> impl Iterator<Item = &mut ScriptError> {
    let kinds = errors.chunk_by_mut(|one, other| one.kind == other.kind);
    kinds.flat_map(|errors| errors.iter_mut().take(MAX_LISTED_ERRORS))
}

impl Report<'_> {
    /// One note for the exceptions, and one for the console errors.
    pub fn errors(&self, errors: &[ScriptError]) -> Vec<String> {
        let titles = [
            (MessageKind::Exception, "Uncaught in the page's scripts"),
            (MessageKind::Console, "Errors in the page's console"),
        ];
        let note = |(kind, title)| {
            let of_kind = errors.iter().filter(|error| error.kind == kind);
            let list =
                distinct_list(of_kind.map(|error| self.described(error)), MAX_LISTED_ERRORS)?;
            Some(format!("{title}: {list}."))
        };
        titles.into_iter().filter_map(note).collect()
    }

    fn described(&self, ScriptError { text, place, .. }: &ScriptError) -> String {
        let Some(ScriptPlace { url, line, column }) = place else { return self.quoted(text) };
        let web_url = Url::parse(url).ok().filter(|url| url.scheme().starts_with("http"));
        let path = web_url.map_or_else(|| url.clone(), |url| self.path_of(&url));
        format!("{} at {}", self.quoted(text), self.quoted(&format!("{path}:{line}:{column}")))
    }

    /// The note on the sockets that content may have come over. One to another site is usually for
    /// a chat or for analytics, so it counts only if the page `is_sparse`.
    pub fn sockets(&self, messages: &[PageMessage], is_sparse: bool) -> Option<String> {
        let described = |message: &PageMessage| {
            let mut urls = message.stack.iter().map(|place| &place.url).chain([&message.text]);
            let url = Url::parse(&message.text).ok()?;
            let may_bring_content = !urls.any(|url| policy::is_live_reload(url))
                && (is_sparse || policy::is_own_name(&url, self.page));
            may_bring_content.then(|| self.quoted(&self.path_of(&url)))
        };
        let sockets = messages.iter().filter(|message| message.kind == MessageKind::Socket);
        let list = distinct_list(sockets.filter_map(described), MAX_LISTED_SOCKETS)?;
        Some(format!("WebSockets are refused, so what the page gets over {list} is missing."))
    }
}
