//! Recognises languages: in the name of a folder, and in the words of a query.

use crate::names::is_among;

/// How sure it is that a name means what it seems to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    /// The name has other common meanings, as `id` and `dev` have.
    Possible,
    Sure,
}

const SURE_CODES: &str = "de en es fr ja ko pt ru zh";
const POSSIBLE_CODES: &str = "ar bg bn br ca cn cs da el fa fi he hi hr hu id it jp kr ms nb nl no \
pl ro sk sr sv ta th tr tw uk ur vi";

/// Folders are sometimes named for a country, and not for its language.
const COUNTRIES: [(&str, &str); 5] =
    [("br", "pt"), ("cn", "zh"), ("jp", "ja"), ("kr", "ko"), ("tw", "zh")];

/// Common words of questions that are not also English words or usual identifiers.
const QUESTION_WORDS: [(&str, &str); 8] = [
    ("de", "wie ich und nicht eine einen einem kann ist mit für der das warum"),
    ("es", "cómo puedo una qué los las para con del cuál por"),
    ("fr", "une les des est avec pour dans quel pourquoi puis-je je"),
    ("id", "bagaimana cara dengan untuk yang saya apa"),
    ("it", "posso della degli perché sono gli il che"),
    ("pl", "jak się czy dla jest nie"),
    ("pt", "como posso uma não para você em faço"),
    ("tr", "nasıl için bir ile nedir neden"),
];

/// Returns how sure it is that a folder of this name holds a translation, if it may.
pub fn language_certainty(name: &str) -> Option<Certainty> {
    let (code, region) = name.split_once(['-', '_']).unwrap_or((name, ""));
    let is_region = region.len() == 2 || is_among(region, "hans hant 419 hans-cn hant-tw");
    match region {
        "" if is_among(code, SURE_CODES) => Some(Certainty::Sure),
        "" => is_among(code, POSSIBLE_CODES).then_some(Certainty::Possible),
        _ if is_region && is_among(code, SURE_CODES) => Some(Certainty::Sure),
        _ => (is_region && is_among(code, POSSIBLE_CODES)).then_some(Certainty::Possible),
    }
}

/// Returns a tag's language without its region, in lower case.
pub fn primary(tag: &str) -> String {
    let code = tag.split(['-', '_']).next().unwrap_or(tag).to_ascii_lowercase();
    COUNTRIES.iter().find(|(country, _)| *country == code).map_or(code, |(_, own)| (*own).into())
}

/// Returns how well a tag serves a reader of `wanted`: 2 if it is the same, 1 if only its region
/// differs, and else 0.
pub fn fit(tag: &str, wanted: &str) -> u8 {
    u8::from(primary(tag) == primary(wanted))
        + u8::from(tag.replace('_', "-").eq_ignore_ascii_case(wanted))
}

/// Guesses a question's language from its script, or else from its common words.
pub fn of_question(question: &str) -> &'static str {
    let script = |c: char| match c {
        '\u{3040}'..='\u{30ff}' => Some("ja"),
        '\u{ac00}'..='\u{d7af}' => Some("ko"),
        'і' | 'ї' | 'є' => Some("uk"),
        'پ' | 'چ' | 'گ' | 'ک' | 'ی' => Some("fa"),
        'ơ' | 'ư' | '\u{1ea0}'..='\u{1ef9}' => Some("vi"),
        _ => None,
    };
    // Several languages use each of these scripts, so the letters above are looked for first.
    let shared_script = |c: char| match c {
        '\u{4e00}'..='\u{9fff}' => Some("zh"),
        '\u{400}'..='\u{4ff}' => Some("ru"),
        '\u{600}'..='\u{6ff}' => Some("ar"),
        '\u{590}'..='\u{5ff}' => Some("he"),
        '\u{900}'..='\u{97f}' => Some("hi"),
        '\u{e00}'..='\u{e7f}' => Some("th"),
        _ => None,
    };
    let lowered = question.to_lowercase();
    let words = || lowered.split(|c: char| !c.is_alphanumeric() && c != '-');
    let count = |list: &str| words().filter(|word| is_among(word, list)).count();
    let by_words = QUESTION_WORDS.iter().map(|(tag, list)| (count(list), *tag)).max();
    // An English question may quote a word or two of another language.
    if count("how what why when which the does with") >= 2 {
        return "en";
    }
    (lowered.chars().find_map(script))
        .or_else(|| lowered.chars().find_map(shared_script))
        .or(by_words.filter(|(count, _)| *count >= 2).map(|(_, tag)| tag))
        .unwrap_or("en")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_s_language_is_known_by_its_script_or_its_words() {
        for (question, tag) in [
            ("ファイルを読む方法", "ja"),
            ("如何读取 request body", "zh"),
            ("Как прочитать файл", "ru"),
            ("¿Cómo puedo leer un archivo?", "es"),
            ("Wie kann ich eine Datei lesen?", "de"),
            ("How does the parser treat 漢字?", "en"),
            ("read_file con", "en"),
        ] {
            assert_eq!(of_question(question), tag);
        }
    }
}
