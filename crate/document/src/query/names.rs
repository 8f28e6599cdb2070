//! Tells the names in a question from its ordinary words. A name is something that documentation
//! would spell in just one way: an identifier, a flag, a dotted path or a quoted string.

use super::thesaurus::is_stop_word;
use super::words::is_read_in_pairs;

/// Later names of a question are not looked for, since each costs a pass over the documents.
const MAX_NAMES: usize = 6;
const MAX_NAME_BYTES: usize = 120;
const MAX_QUESTION_BYTES: usize = 1000;

/// Products and terms of the trade that are spelled like identifiers and used like words.
const MIXED_CASE_WORDS: &str = "centos devops freebsd github gitlab graphql ios ipad iphone ipv4 \
ipv6 javascript latex macos mariadb mongodb mysql nodejs nosql numpy oauth oauth2 openapi openssl \
postgresql powershell pypi sqlite typescript vscode webassembly websocket websockets wifi \
wordpress youtube";

/// After a dot these make a file's, a domain's or a product's name, which is often the asker's own.
const FILE_ENDINGS: &str =
    "com css csv dev go html io js json md net org py rs sh sql toml ts txt xml yaml yml";

const QUOTES: [(char, char); 5] = [('`', '`'), ('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The names in a question, each once.
pub fn names_in(question: &str) -> Vec<&str> {
    let mut rest = &question[..question.floor_char_boundary(MAX_QUESTION_BYTES)];
    let is_one_word = !question.trim().contains(char::is_whitespace);
    let mut names = Vec::new();
    loop {
        let quotation = first_quotation(rest);
        let before = quotation.as_ref().map_or(rest, |quotation| quotation.before);
        names.extend(unquoted_names(before, is_one_word));
        let Some(Quotation { inside, is_code, after, .. }) = quotation else { break };
        let inside = inside.trim().trim_end_matches("()");
        // A line of code is seldom quoted from the docs, but the names in it are.
        if is_code && inside.contains(ends_token) {
            names.extend(unquoted_names(inside, false));
        } else if inside.contains(char::is_alphanumeric) {
            names.push(inside.trim_end_matches(['.', ',', '?', '!']));
        }
        rest = after;
    }
    let mut distinct = Vec::new();
    for name in names {
        if name.len() <= MAX_NAME_BYTES && distinct.len() < MAX_NAMES && !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    distinct
}

struct Quotation<'a> {
    before: &'a str,
    inside: &'a str,
    after: &'a str,
    is_code: bool,
}

/// A mark opens a quotation only before a word and closes one only after it, so an apostrophe does
/// neither.
fn first_quotation(text: &str) -> Option<Quotation<'_>> {
    text.char_indices().find_map(|(at, opening)| {
        let &(_, closing) = QUOTES.iter().find(|(known, _)| *known == opening)?;
        let (before, rest) = (&text[..at], &text[at + opening.len_utf8()..]);
        let is_letter = |c: char| c.is_ascii_alphanumeric();
        let (inside, after) = rest
            .match_indices(closing)
            .map(|(end, mark)| (&rest[..end], &rest[end + mark.len()..]))
            .find(|(_, after)| closing == '`' || !after.starts_with(is_letter))?;
        let is_code = opening == '`';
        (!before.ends_with(is_letter)).then_some(Quotation { before, inside, after, is_code })
    })
}

fn ends_token(c: char) -> bool {
    is_read_in_pairs(c) || !(c.is_alphanumeric() || "_-.:$@/".contains(c))
}

fn unquoted_names(text: &str, is_one_word: bool) -> impl Iterator<Item = &str> {
    let mut end = 0;
    text.split_inclusive(ends_token).filter_map(move |piece| {
        let token = trimmed(piece.trim_end_matches(ends_token));
        end += piece.len();
        let is_call = piece.ends_with('(') && text[end..].starts_with(')') && !token.is_empty();
        (is_call || is_name(token) || (is_one_word && is_hyphenated(token, 2))).then_some(token)
    })
}

/// A token without the punctuation of the sentence around it.
pub(super) fn trimmed(token: &str) -> &str {
    token.trim_start_matches(['.', ':']).trim_end_matches(['.', ':', '-'])
}

/// Whether a token's spelling alone shows that it is no ordinary word.
pub(super) fn is_name(token: &str) -> bool {
    if !token.is_ascii() || token.contains('/') || !token.contains(char::is_alphabetic) {
        return false;
    }
    match split_path(token) {
        Some((owner, member)) => {
            let is_abbreviation = member.len() == 1 && owner.split('.').all(|part| part.len() == 1);
            !is_abbreviation && !is_listed(FILE_ENDINGS, member)
        }
        None if token.contains(['.', ':']) => is_flag(token),
        None => is_flag(token) || is_identifier(token) || is_hyphenated(token, 3),
    }
}

/// `os.path` and `join` for `os.path.join`, and `Vec` and `retain` for `Vec::retain`.
pub(super) fn split_path(name: &str) -> Option<(&str, &str)> {
    let at = name.rfind(['.', ':'])?;
    let (owner, member) = (name[..at].trim_end_matches(':'), &name[at + 1..]);
    let starts_name =
        |part: &str| part.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c));
    let is_joined = matches!(&name[owner.len()..=at], "." | "::") && !name.contains([' ', '/']);
    (is_joined && starts_name(owner) && starts_name(member)).then_some((owner, member))
}

pub(super) fn is_flag(token: &str) -> bool {
    let bare = token.strip_prefix("--").or_else(|| token.strip_prefix('-'));
    bare.is_some_and(|bare| bare.starts_with(char::is_alphabetic))
}

/// `max_size`, `useEffect`, `XMLParser` and `$ref` are identifiers, and `URLs` and `GitHub` are not.
pub(super) fn is_identifier(token: &str) -> bool {
    let bytes = token.as_bytes();
    let has_hump = |at: usize| {
        let starts_word =
            bytes.len() > at + 2 && bytes[at + 1..at + 3].iter().all(u8::is_ascii_lowercase);
        bytes[at].is_ascii_uppercase()
            && (bytes[at - 1].is_ascii_lowercase()
                || (bytes[at - 1].is_ascii_uppercase() && starts_word))
    };
    let is_word = || token.split('-').any(|part| is_listed(MIXED_CASE_WORDS, part));
    token.contains('_')
        || token.starts_with(['$', '@'])
        || ((1..bytes.len()).any(has_hump) && !is_word())
}

/// Whether it is at least `count` words with hyphens between them. `no-unused-vars` is a name,
/// whereas a phrase such as `out-of-date` has a stop word.
fn is_hyphenated(token: &str, count: usize) -> bool {
    let is_word = |part: &str| {
        !part.is_empty()
            && part.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !is_stop_word(part)
    };
    token.split('-').count() >= count && token.split('-').all(is_word)
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::names_in;

    #[test]
    fn names_are_told_from_words() {
        for (question, names) in [
            (
                "does useEffect or max_size need --dry-run=yes?",
                &["useEffect", "max_size", "--dry-run"][..],
            ),
            ("Vec::retain, os.path.join() and flush()", &["Vec::retain", "os.path.join", "flush"]),
            (
                "what's \"no space left\" and 'strict', or `git log -p`?",
                &["no space left", "strict", "-p"],
            ),
            ("the rule no-unused-vars", &["no-unused-vars"]),
            ("line-length", &["line-length"]),
            ("useStateの使い方", &["useState"]),
            ("Don't the users' URLs work in Node.js 20.1, e.g. on macOS and/or GitHub?", &[]),
            ("an out-of-date, read-only file(s) in app.py: WHERE v1.2 -1", &[]),
        ] {
            assert_eq!(names_in(question), names, "{question}");
        }
    }
}
