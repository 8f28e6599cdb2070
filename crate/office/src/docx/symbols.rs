//! The characters of the Symbol and Wingdings fonts, which Word stores by their places in the font.

/// What the Symbol font has in place of `A` to `Z`, and of `a` to `z`.
const CAPITALS: &str = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ";
const SMALL_LETTERS: &str = "αβχδεφγηιϕκλμνοπθρστυϖωξψζ";

/// What it has from 0xA1 to 0xE5.
const SIGNS: &str = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";

/// The character at a place in a font, or U+FFFD if that is not known.
pub fn symbol(font: &str, code: u32) -> char {
    // Word moves a symbol font's places into the private use area.
    let place = if code >> 8 == 0xf0 { code & 0xff } else { code };
    let among = |all: &str, first: u32| all.chars().nth((place - first) as usize);
    let known = match (font, place) {
        ("Symbol", 0x41..=0x5a) => among(CAPITALS, 0x41),
        ("Symbol", 0x61..=0x7a) => among(SMALL_LETTERS, 0x61),
        ("Symbol", 0xa1..=0xff) => among(SIGNS, 0xa1),
        ("Symbol", 0x22) => Some('∀'),
        ("Symbol", 0x24) => Some('∃'),
        ("Wingdings", 0xdf | 0xe7) => Some('←'),
        ("Wingdings", 0xe0 | 0xe8) => Some('→'),
        ("Wingdings", 0x6f | 0xa8) | ("Wingdings 2", 0xa3) => Some('☐'),
        ("Wingdings", 0xfb) | ("Wingdings 2", 0x4f) => Some('✗'),
        ("Wingdings", 0xfc) | ("Wingdings 2", 0x50) => Some('✓'),
        ("Wingdings", 0x78 | 0xfd) => Some('☒'),
        ("Wingdings", 0xfe) | ("Wingdings 2", 0x52) => Some('☑'),
        _ if font.contains("dings") => None,
        _ => char::from_u32(place),
    };
    known.unwrap_or(char::REPLACEMENT_CHARACTER)
}
