//! Reads the numbers of sections.

const NUMBER_WORDS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const DIVISIONS: [&str; 8] =
    ["chapter", "appendix", "part", "annex", "section", "kapitel", "chapitre", "capítulo"];

/// The value of the letter A as a section's number, which puts appendices after all chapters.
const FIRST_LETTER: u32 = 1000;

/// The parts of the number at the start of a title, such as `[5, 4]` for "5.4 Registers". A bare
/// letter or Roman numeral gives none, since it does not say which level it is on.
pub fn section_number(title: &str) -> Option<Vec<u32>> {
    // A title may itself start with a digit, as in "6.1 01 Read coils".
    number_depth(title)
        .or_else(|| depth_of(title.split_once(' ')?.0).filter(|&depth| depth > 1))?;
    let mut words = title.split(' ').map(|word| word.trim_end_matches(['.', ':']));
    let first = words.next()?;
    let is_division = DIVISIONS.contains(&first.to_lowercase().as_str());
    let number = if is_division { words.next()? } else { first };
    let value = |part: &str| match part.as_bytes() {
        &[letter @ b'A'..=b'Z'] if is_division || number.contains('.') => {
            Some(FIRST_LETTER + u32::from(letter - b'A'))
        }
        _ => part.parse().ok(),
    };
    let mut parts: Vec<u32> = number.split('.').map(value).collect::<Option<_>>()?;
    // Some manuals number a chapter as "2.0".
    if matches!(parts[..], [_, 0]) {
        parts.pop();
    }
    (!is_part(title)).then_some(parts)
}

/// Whether it is the title of a group of chapters.
pub fn is_part(title: &str) -> bool {
    title.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("part "))
        && number_depth(title).is_some()
}

pub fn is_number_word(word: &str) -> bool {
    NUMBER_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

pub fn is_roman(word: &str) -> bool {
    (1..6).contains(&word.len()) && word.chars().all(|c| "IVXivx".contains(c))
}

/// How many parts the section number at its start has.
pub fn number_depth(title: &str) -> Option<u8> {
    let (first, rest) = title.split_once(' ')?;
    if is_label(&format!("{first} {}", rest.split(' ').next()?)) {
        return Some(1);
    }
    depth_of(first).filter(|&depth| depth > 2 || !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// How many parts the word has, if it can be a section's number.
fn depth_of(first: &str) -> Option<u8> {
    let parts: Vec<&str> = first.strip_suffix('.').unwrap_or(first).split('.').collect();
    let is_digits = |part: &&str| {
        (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_letter = parts[0].len() == 1 && parts[0].starts_with(|c: char| c.is_ascii_uppercase());
    let starts_well = is_digits(&parts[0])
        || ((is_letter || is_roman(parts[0]))
            && first.contains('.')
            && !first.starts_with(char::is_lowercase));
    (starts_well && parts[1..].iter().all(is_digits)).then_some(parts.len().min(6) as u8)
}

/// Whether it is a label such as "Chapter 3", with nothing after it.
pub fn is_label(text: &str) -> bool {
    let Some((word, number)) = text.split_once(' ') else { return false };
    let number = number.trim_end_matches(['.', ':']);
    let is_number = number.len() == 1
        || number.parse::<u8>().is_ok()
        || is_roman(number)
        || is_number_word(number);
    is_number && DIVISIONS.contains(&word.to_lowercase().as_str())
}
