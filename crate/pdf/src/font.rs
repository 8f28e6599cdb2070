//! Tells whether a font is bold, italic or of fixed pitch.

use crate::extraction::Font;
use smartfetch_document::search::has_any;

/// These flags are from ISO 32000-1, table 123.
const FIXED_PITCH_FLAG: u32 = 1;
const FORCE_BOLD_FLAG: u32 = 1 << 18;

/// The traits of a font that tell what its text is.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct FontStyle {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_fixed: bool,
}

impl FontStyle {
    pub fn of(font: &Font) -> Self {
        let name = font.name.to_ascii_lowercase();
        Self {
            is_bold: is_named_bold(&name)
                || font.weight >= 600
                || font.flags & FORCE_BOLD_FLAG != 0,
            is_italic: is_named_italic(&name),
            is_fixed: is_fixed(font, &name),
        }
    }
}

fn starts_with_any(name: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| name.starts_with(start))
}

/// What follows the family in the name of one of TeX's fonts, such as `bx10` in `cmbx10`.
fn tex_shape(name: &str) -> &str {
    ["cm", "ec", "sf", "lh", "tx", "rtx", "px"]
        .iter()
        .find_map(|family| name.strip_prefix(family))
        .unwrap_or("")
}

fn suffix(name: &str) -> &str {
    name.rsplit_once(['-', '.']).map_or("", |(_, suffix)| suffix)
}

fn is_named_bold(name: &str) -> bool {
    let weight = suffix(name).trim_end_matches("it").trim_end_matches("cn");
    let shape = tex_shape(name).trim_start_matches("ss");
    let is_libertine_bold = name.starts_with("lin")
        && ["tb", "ob", "tz", "oz"].iter().any(|end| name.trim_end_matches('i').ends_with(end));
    has_any(name, &["bold", "black", "heavy", "demi"])
        || (name.contains("-medi") && !name.contains("-medium"))
        || matches!(weight, "bd" | "blk" | "b" | "bi")
        || starts_with_any(shape, &["bx", "bi", "sx", "rb"])
        || shape.trim_end_matches(|c: char| c.is_ascii_digit()) == "b"
        || is_libertine_bold
}

fn is_named_italic(name: &str) -> bool {
    has_any(name, &["ital", "oblique", "slant"])
        || suffix(name).ends_with("it")
        || starts_with_any(tex_shape(name).trim_start_matches("bx"), &["ti", "sl"])
}

/// TeX's fonts do not carry the flag, and some others carry it wrongly, so the widths decide.
fn is_fixed(font: &Font, name: &str) -> bool {
    let is_named = has_any(
        &name.replace("monotype", ""),
        &["mono", "courier", "consol", "menlo", "typewriter", "code"],
    ) || tex_shape(name).find("tt").is_some_and(|at| at <= 2);
    // Fonts for Chinese and Japanese prose have one width, and so has the hidden text of a scan.
    let is_cjk = |c| matches!(c, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}');
    if name.contains("glyphless") || font.glyphs.iter().any(|(text, _)| text.contains(is_cjk)) {
        return false;
    }
    let as_ascii = |(text, width): &(String, f32)| match text.as_bytes() {
        &[byte] if byte.is_ascii_graphic() => Some((byte, *width)),
        _ => None,
    };
    let mut ascii: Vec<(u8, f32)> = font.glyphs.iter().filter_map(as_ascii).collect();
    ascii.sort_by(|a, b| a.1.total_cmp(&b.1));
    let Some(&(_, pitch)) = ascii.get(ascii.len() / 2) else { return is_named };
    let count = ascii.len();
    ascii.retain(|(_, width)| (width - pitch).abs() <= 0.02 * pitch);
    let has = |letters: &[u8]| ascii.iter().any(|(byte, _)| letters.contains(byte));
    // Digits have one width in most fonts, so only narrow and wide letters together are evidence.
    let is_shown = has(b"ilI.,:") && has(b"abcdehkmnopqsuwABCDEFGH");
    let is_claimed = is_named || (font.flags & FIXED_PITCH_FLAG != 0 && count > 8);
    20 * ascii.len() >= 19 * count && pitch > 0.0 && pitch < 0.8 && (is_claimed || is_shown)
}
