//! Finds the lines that are code, and restores their white space.

use crate::body::BodyText;
use crate::inline;
use crate::ledger::Ledger;
use crate::line::{Line, MIN_CELL_GAP};
use crate::piece::{Piece, Script};

const MAX_SPACES: f32 = 120.0;

/// A longer gap, in font sizes, ends a listing.
const MAX_STEP: f32 = 4.4;

/// What Sphinx and dblatex put where they fold a line that is too long for the page.
const FOLD_STARTS: [&str; 3] = ["˓→", "↪", ",→"];
const FOLD_ENDS: [&str; 2] = ["←↩", "←-"];

const MAX_TERMS: usize = 6;
const COMMENT_SIGNS: [&str; 7] = ["#", "//", "/*", "--", "%", ";", "!"];

/// Whether each line is code.
pub fn find(lines: &[Line], edge: f32, body: &BodyText) -> Vec<bool> {
    let mut is_code: Vec<bool> = lines.iter().map(|line| looks_like_code(line, body)).collect();
    let is_close = |at: usize| {
        at > 0
            && at < lines.len()
            && lines[at - 1].step_to(&lines[at]) <= body.longest_step(lines[at].size)
    };
    let mut start = 0;
    while start < lines.len() {
        let end = (start + 1..lines.len())
            .find(|&at| is_code[at] != is_code[start] || !is_close(at))
            .unwrap_or(lines.len());
        let (first, last, count) = (&lines[start], &lines[end - 1], end - start);
        let above = is_close(start).then(|| &lines[start - 1]);
        let below = is_close(end).then(|| &lines[end]);
        if is_code[start] {
            // A name or an address may fill a line of a paragraph.
            let ends_sentence = above.is_some_and(|above| {
                let is_indented =
                    first.left > above.left + 0.5 * first.size && !crate::lists::has_marker(above);
                count <= 2 && above.is_full(first, edge) && !above.ends_with(&[':']) && !is_indented
            });
            let starts_sentence = below.is_some_and(|below| {
                count == 1 && last.is_full(below, edge) && below.left <= last.left + 1.0
            });
            let is_term = below.is_some_and(|below| {
                let is_last_term = (below.left - last.left).abs() < 1.0
                    && below.pieces[0].font.is_fixed
                    && below.share(|piece| piece.font.is_fixed) < 0.5;
                count <= MAX_TERMS
                    && (below.left > last.left + last.size || is_last_term)
                    && lines[start..end].iter().all(|line| (line.left - last.left).abs() < 1.0)
            });
            let is_address = count == 1
                && first.pieces.iter().any(|piece| piece.link.is_some())
                && !first.text().contains(' ');
            if ends_sentence || starts_sentence || is_term || is_address {
                is_code[start..end].fill(false);
            }
        } else if let (Some(above), Some(_)) = (above, below) {
            // Amid code, a line may have words in another font.
            let is_within = count == 1 && is_code[start - 1] && first.left >= above.left - 1.0;
            is_code[start] = is_within
                && (first.share(|piece| piece.font.is_fixed) > 0.4
                    || !first.text().contains(char::is_alphanumeric));
        }
        start = end;
    }
    is_code
}

fn looks_like_code(line: &Line, body: &BodyText) -> bool {
    let pieces = without_number(line);
    let is_comment = |piece: &Piece| {
        piece.font.is_fixed
            && piece.text.rsplit(' ').next().is_some_and(|word| {
                COMMENT_SIGNS
                    .iter()
                    .any(|sign| word.starts_with(sign) && (sign.len() > 1 || word.len() < 4))
            })
    };
    let end = pieces.iter().position(is_comment).filter(|&at| {
        pieces.get(at + 1).is_some_and(|next| {
            !next.font.is_fixed && next.left - pieces[at].right > 0.4 * next.size
        })
    });
    let code = &pieces[..end.map_or(pieces.len(), |at| at + 1)];
    let is_sign =
        |piece: &Piece| piece.text.chars().all(|c| !c.is_alphanumeric() && !".,:;•“”".contains(c));
    let is_variable = |piece: &Piece| piece.font.is_italic && !piece.text.contains(' ');
    line.heading_level.is_none()
        && (line.size < 1.25 * body.size || (line.size < 1.5 * body.size && !line.is_bold()))
        && code
            .iter()
            .find(|piece| !is_sign(piece) || piece.font.is_fixed)
            .is_some_and(|piece| piece.font.is_fixed)
        && code.iter().all(|piece| {
            (piece.font.is_fixed || is_sign(piece) || is_variable(piece)) && !piece.is_field
        })
        && !crate::lists::has_bullet(line)
}

/// The line's pieces without the number that a listing may put in the margin, in a font of its own.
fn without_number<'a, 'b>(line: &'b Line<'a>) -> &'b [Piece<'a>] {
    match &line.pieces[..] {
        [number, rest @ ..]
            if rest.first().is_some_and(|next| {
                next.font.is_fixed
                    && number.size < 0.9 * next.size
                    && next.left - number.right > 0.4 * next.size
            }) && number.script == Script::Level
                && number.text.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            rest
        }
        all => all,
    }
}

/// How many of the lines are one listing with the first.
pub fn extent(lines: &[Line], is_code: &[bool]) -> usize {
    let mut end = 1;
    for at in 1..lines.len() {
        let text = lines[at].pieces[0].text;
        let is_blank = lines[at].pieces.len() == 1
            && text.bytes().all(|byte| byte.is_ascii_digit())
            && lines[at].right < lines[0].pieces.get(1).map_or(f32::MIN, |piece| piece.left)
            && without_number(&lines[0]).len() < lines[0].pieces.len();
        if is_code[at] && lines[end - 1].step_to(&lines[at]) < MAX_STEP {
            end = at + 1;
        } else if !is_blank {
            break;
        }
    }
    end
}

/// Writes a listing with its indentation, and without the numbers of its lines.
pub fn write(lines: &[Line], ledger: &mut Ledger) -> String {
    let mut rows: Vec<(&Line, &[Piece])> = Vec::new();
    for line in lines {
        let code = without_number(line);
        let is_bare_number = matches!(code, [piece] if !piece.font.is_fixed && piece.text.bytes().all(|byte| byte.is_ascii_digit()));
        if is_bare_number || code.len() < line.pieces.len() {
            ledger.omit(line.pieces[0].text);
        }
        if !is_bare_number {
            rows.push((line, code));
        }
    }
    let pitch = pitch(rows.iter().flat_map(|row| row.1).filter(|piece| piece.font.is_fixed))
        .unwrap_or(lines[0].size / 2.0);
    let margin = rows.iter().map(|row| row.1[0].left).fold(f32::MAX, f32::min);
    let steps = rows.windows(2).map(|pair| pair[1].0.baseline - pair[0].0.baseline);
    let leading =
        steps.filter(|&step| step > 0.8 * lines[0].size).fold(1.6 * lines[0].size, f32::min);
    let (mut code, mut above) = (String::new(), None);
    for (line, pieces) in rows {
        let mut text = String::new();
        let mut right = margin;
        for piece in pieces {
            let gap = (piece.left - right) / pitch;
            let is_spaced = !text.is_empty() && (gap > 0.45 || (gap > 0.3 && !piece.font.is_fixed));
            text.extend([&spaces(gap.max(f32::from(is_spaced))), piece.text]);
            right = piece.right;
        }
        if let Some(start) = FOLD_ENDS.iter().find_map(|mark| code.strip_suffix(mark)) {
            code.truncate(start.trim_end().len());
            code.extend([" ", &typed(text.trim_start())]);
        } else if let Some(rest) =
            FOLD_STARTS.iter().find_map(|mark| text.trim_start().strip_prefix(mark))
        {
            if code.ends_with('␣') {
                code.pop();
                code.push(' ');
            }
            code += &typed(rest);
        } else {
            let step = above.map_or(0.0, |above: f32| {
                ((line.baseline - above) / leading + 0.4).clamp(1.0, 3.0)
            });
            code.extend(["\n".repeat(step as usize), typed(&text)]);
        }
        above = Some(line.baseline);
    }
    code
}

/// Typewriter fonts draw some ASCII signs with typographic glyphs, which no compiler takes.
fn typed(text: &str) -> String {
    let has_quotation = text.contains('‘');
    let ascii = |c| match c {
        '’' if !has_quotation => '\'',
        '−' => '-',
        '∗' => '*',
        '˜' | '∼' => '~',
        'ˆ' => '^',
        _ => c,
    };
    text.chars().map(ascii).collect()
}

/// Writes text in any font with spaces that keep its cells under one another.
pub fn write_aligned(lines: &[Line]) -> String {
    let cells = |line: &Line| {
        line.split(MIN_CELL_GAP)
            .into_iter()
            .map(|part| line.part(part))
            .map(|cell| (cell.left, inline::plain(&[cell])))
            .collect()
    };
    let rows: Vec<Vec<(f32, String)>> = lines.iter().map(cells).collect();
    let margin = lines.iter().map(|line| line.left).fold(f32::MAX, f32::min);
    // The widest pitch at which no cell runs into the next.
    let room =
        |pair: &[(f32, String)]| (pair[1].0 - pair[0].0) / (pair[0].1.chars().count() + 2) as f32;
    let pitch = rows
        .iter()
        .flat_map(|row| row.windows(2))
        .map(room)
        .fold(lines[0].size * 0.6, f32::min)
        .max(lines[0].size * 0.3);
    let write = |row: &Vec<(f32, String)>| {
        let (mut text, mut column) = (String::new(), 0);
        for (left, cell) in row {
            let least = if text.is_empty() { 0.0 } else { 2.0 };
            let padding = spaces(((left - margin) / pitch - column as f32).max(least));
            column += padding.len() + cell.chars().count();
            text.extend([padding.as_str(), cell]);
        }
        text
    };
    rows.iter().map(write).collect::<Vec<_>>().join("\n")
}

/// The width of a character, as the longest piece shows it.
fn pitch<'a>(pieces: impl Iterator<Item = &'a Piece<'a>>) -> Option<f32> {
    let longest = pieces.max_by_key(|piece| piece.text.len())?;
    Some(((longest.right - longest.left) / longest.characters() as f32).max(0.2 * longest.size))
}

fn spaces(count: f32) -> String {
    " ".repeat((count + 0.5).min(MAX_SPACES) as usize)
}
