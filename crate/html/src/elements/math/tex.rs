//! Puts TeX together from the parts of a rendered formula.

/// Deeper parts of a formula give only their text, since each level copies all that is in it.
pub const MAX_DEPTH: usize = 120;

/// TeX for one part above another with no bar between them. In parentheses it is a binomial.
const STACK: &str = "\\genfrac{}{}{0pt}{}";

const FUNCTIONS: &str = "arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min Pr sec sin sinh sup tan tanh";

const OVER_ACCENTS: [(&str, &str); 15] = [
    ("^ˆ\u{302}", "hat"),
    ("¯ˉ\u{304}", "bar"),
    ("‾_–—―─−\u{305}", "overline"),
    ("→\u{20d7}", "vec"),
    ("←\u{20d6}", "overleftarrow"),
    ("↔\u{20e1}", "overleftrightarrow"),
    ("~˜∼\u{303}", "tilde"),
    ("˙.\u{307}", "dot"),
    ("¨\u{308}", "ddot"),
    ("ˇ\u{30c}", "check"),
    ("˘\u{306}", "breve"),
    ("´ˊ\u{301}", "acute"),
    ("`ˋ\u{300}", "grave"),
    ("˚\u{30a}", "mathring"),
    ("⏞︷\u{e150}", "overbrace"),
];
const UNDER_ACCENTS: [(&str, &str); 2] =
    [("‾¯_–—―─−\u{332}", "underline"), ("⏟︸\u{e152}", "underbrace")];

/// The pieces that a tall bracket is drawn in, each with the bracket that they stand for.
const BRACKET_PIECES: [(&str, char); 12] = [
    ("⎛", '('),
    ("⎞", ')'),
    ("⎡⎣", '['),
    ("⎤⎦", ']'),
    ("⎧", '{'),
    ("⎫", '}'),
    ("⎡", '⌈'),
    ("⎤", '⌉'),
    ("⎣", '⌊'),
    ("⎦", '⌋'),
    ("∣", '|'),
    ("∥", '‖'),
];

/// Writes characters as TeX. Its own signs are escaped, and Unicode's italic letters become plain
/// ones.
pub fn symbols(text: &str) -> String {
    let mut tex = String::new();
    for c in text.trim().chars() {
        let shifted = |from: u32, to: char| char::from_u32(c as u32 - from + to as u32);
        match c {
            '\u{2061}'..='\u{2064}' | '\u{200b}' | '\u{fe00}' => {}
            '{' | '}' | '%' | '#' | '&' | '$' | '_' => tex.extend(['\\', c]),
            '\\' => tex += "\\backslash ",
            '\u{e020}' => tex += "\\not ",
            '−' => tex.push('-'),
            'ℎ' => tex.push('h'),
            '𝐴'..='𝑍' => tex.extend(shifted('𝐴' as u32, 'A')),
            '𝑎'..='𝑧' => tex.extend(shifted('𝑎' as u32, 'a')),
            '𝛼'..='𝜔' => tex.extend(shifted('𝛼' as u32, 'α')),
            '𝜕' => tex.push('∂'),
            _ => tex.push(c),
        }
    }
    tex
}

/// Writes an identifier. One of several letters is set so that it does not read as their product.
pub fn name(text: &str) -> String {
    let text = symbols(text);
    if FUNCTIONS.split(' ').any(|function| function == text) {
        format!("\\{text}")
    } else if text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        command("mathrm", &text)
    } else {
        text
    }
}

pub fn words(text: &str) -> String {
    let inner = symbols(text);
    let space = |is_there: bool| if is_there { " " } else { "" };
    let (before, after) =
        (text.starts_with(char::is_whitespace), text.ends_with(char::is_whitespace));
    match &inner[..] {
        "" => space(before).to_owned(),
        _ => command("text", &[space(before), &inner, space(after)].concat()),
    }
}

/// One bracket for the pieces that it is drawn in, or else the text itself.
pub fn bracket(pieces: &str) -> String {
    let whole = BRACKET_PIECES.iter().find(|(own, _)| own.chars().all(|c| pieces.contains(c)));
    match whole {
        Some((_, bracket)) => symbols(&bracket.to_string()),
        None => name(pieces),
    }
}

pub fn command(name: &str, argument: &str) -> String {
    format!("\\{name}{{{argument}}}")
}

pub fn row(parts: &[String]) -> String {
    let parts: Vec<&str> =
        parts.iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
    let (mut tex, mut rest) = (String::new(), &parts[..]);
    while let [part, after @ ..] = rest {
        rest = after;
        if let ("(", [stack, ")", after @ ..]) = (*part, rest)
            && let Some(arguments) = stack.strip_prefix(STACK)
        {
            tex.extend(["\\binom", arguments]);
            rest = after;
            continue;
        }
        tex += part;
        // A letter would run on into a command's name, and a digit into a script.
        let runs_on = match rest.first().and_then(|next| next.chars().next()) {
            Some(next) if next.is_alphanumeric() => {
                part.trim_end_matches(|c: char| c.is_alphanumeric()).ends_with(['\\', '^', '_'])
            }
            _ => false,
        };
        if runs_on {
            tex.push(' ');
        }
    }
    tex.trim().to_owned()
}

pub fn fraction(above: &str, below: &str, has_bar: bool) -> String {
    format!("{}{{{above}}}{{{below}}}", if has_bar { "\\frac" } else { STACK })
}

pub fn root(radicand: &str, index: Option<&str>) -> String {
    match index {
        Some(index) => format!("\\sqrt[{index}]{{{radicand}}}"),
        None => command("sqrt", radicand),
    }
}

/// Writes a subscript and a superscript, of which either may be empty.
pub fn scripts(below: &str, above: &str) -> String {
    let script = |sign, part: &str| match part.chars().count() {
        0 => String::new(),
        1 => format!("{sign}{part}"),
        _ => format!("{sign}{{{part}}}"),
    };
    let is_primes = !above.is_empty() && above.chars().all(|c| "′″‴'".contains(c));
    script('_', below) + &if is_primes { above.to_owned() } else { script('^', above) }
}

/// What a script applies to, in braces if it has several parts.
pub fn base(tex: &str) -> String {
    let is_fenced = tex.ends_with([')', ']', '|']) || tex.ends_with("\\}");
    let is_one = tex.chars().count() == 1
        || (!tex.is_empty() && tex.chars().all(|c| c.is_ascii_digit() || c == '.'))
        || (tex.starts_with('\\')
            && !tex[1..].contains(|c: char| !c.is_alphabetic() && !"{}".contains(c)));
    if is_one || is_fenced { tex.to_owned() } else { format!("{{{tex}}}") }
}

/// A part with accents, limits or labels under and over it.
pub fn stacked(middle: &str, below: &str, above: &str) -> String {
    let accent = |accents: &[(&str, &'static str)], mark: &str| {
        let mark = mark.strip_prefix('\\').unwrap_or(mark);
        let first = mark.chars().next().filter(|first| !first.is_ascii_alphanumeric())?;
        let is_one_sign = mark.chars().all(|c| c == first || !c.is_ascii());
        accents
            .iter()
            .find(|(signs, _)| is_one_sign && signs.contains(first))
            .map(|accent| accent.1)
    };
    let takes_limits = middle.starts_with(['∑', '∏', '∐', '∫', '∮', '⋂', '⋃', '⋀', '⋁', '⨁', '⨂'])
        || middle.strip_prefix('\\').is_some_and(|rest| {
            rest.contains("brace{") || FUNCTIONS.split(' ').any(|function| function == rest)
        });
    if takes_limits {
        return middle.to_owned() + &scripts(below, above);
    }
    let mut tex = middle.to_owned();
    for (mark, accents, set) in
        [(below, &UNDER_ACCENTS[..], "under"), (above, &OVER_ACCENTS, "over")]
    {
        tex = match accent(accents, mark) {
            Some(accent) => command(accent, &tex),
            None if mark.is_empty() => tex,
            None => format!("\\{set}set{{{mark}}}{{{tex}}}"),
        };
    }
    tex
}

/// Writes a matrix of rows whose cells are already joined by `&`.
pub fn matrix(rows: &[String]) -> String {
    let rows: Vec<&str> = rows.iter().map(|row| row.trim_end_matches([' ', '&'])).collect();
    format!("\\begin{{matrix}}{}\\end{{matrix}}", rows.join(" \\\\ "))
}
