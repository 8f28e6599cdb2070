//! Reads the line that names a command's options, such as `-n, --dry-run`.

/// Only this much of a line is read for the options that it names.
pub const MAX_TERM_BYTES: usize = 300;

const DASHES: [char; 4] = ['-', '−', '‐', '‑'];

/// The start of a line without markup, and with the dashes that `groff` prints as hyphens.
pub fn unmarked(line: &str) -> String {
    let line = line.trim_ascii_start();
    let line = line.strip_prefix("- ").unwrap_or(line);
    let mut rest = &line[..line.floor_char_boundary(MAX_TERM_BYTES)];
    let mut text = String::new();
    while let Some(c) = rest.chars().next() {
        let tag = rest.strip_prefix('<').map(|tag| tag.trim_start_matches('/')).and_then(|tag| {
            let (inside, after) = tag[..tag.floor_char_boundary(60)].split_once('>')?;
            let is_tag = ["p", "b", "i", "em", "strong", "code", "li", "tr", "td", "span"]
                .contains(&inside.split(' ').next()?);
            is_tag.then(|| &tag[tag.floor_char_boundary(60) - after.len()..])
        });
        match c {
            _ if DASHES.contains(&c) => text.push('-'),
            '*' | '`' | '\\' => {}
            _ if tag.is_some() => {}
            _ => text.push(c),
        }
        rest = tag.unwrap_or(&rest[c.len_utf8()..]);
    }
    text.trim_start_matches(['|', ' ']).to_owned()
}

/// Whether a word is an option, such as `-n` or `--dry-run`.
pub fn is_option(name: &str) -> bool {
    let bare = name.strip_prefix("--").or_else(|| name.strip_prefix('-'));
    bare.is_some_and(|bare| bare.starts_with(|c: char| c.is_alphanumeric() || "[?#@".contains(c)))
}

/// Whether a line starts with an option, under any markup.
pub fn is_option_line(line: &str) -> bool {
    let lead = line.trim_ascii_start();
    (lead.starts_with(DASHES) || lead.starts_with(['*', '`', '\\', '|', '<']))
        && is_option(&unmarked(lead))
}

/// The options and their arguments at the start of a line, without a description that follows.
pub fn terms(line: &str) -> &str {
    let mut end = 0;
    let mut follows_option = false;
    for word in line.split(' ') {
        let is_argument = word.starts_with(['<', '[', '{', '(', '&', '=', '|', '/'])
            || (follows_option && (word.ends_with(',') || end + word.len() == line.len()))
            || (word.len() > 1 && !word.contains(char::is_lowercase));
        follows_option = is_option(word);
        if !follows_option && !is_argument && word != "or" {
            break;
        }
        end += word.len() + 1;
    }
    line[..end.min(line.len())].trim_end_matches([' ', ':', '|'])
}

/// Whether the line has only terms, so that their description is still to come.
pub fn is_bare(line: &str) -> bool {
    let line = unmarked(line);
    terms(&line).len() == line.trim_end_matches([' ', ':']).len()
}

/// The options that a term or a heading such as `-n, --[no-]dry-run=<when>` names.
pub fn options(title: &str) -> impl Iterator<Item = String> {
    let may_be = title.starts_with(DASHES);
    let title = if may_be { title.replace(DASHES, "-") } else { String::new() };
    let words = terms(&title).split([' ', ',', '|', '/']).filter(|word| is_option(word));
    let forms = words.flat_map(|word| [word.replace("[no-]", ""), word.replace("[no-]", "no-")]);
    let name = |form: String| {
        let is_in_name = |c: char| c.is_alphanumeric() || "-_.?#@+".contains(c);
        form.split(|c| !is_in_name(c)).next().unwrap_or("").trim_end_matches('.').to_owned()
    };
    forms.map(name).collect::<Vec<_>>().into_iter()
}
