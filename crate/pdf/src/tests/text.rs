use super::{FIXED, File, PLAIN, PROSE, SIZE};
use crate::extraction::{Extraction, PageFault, PdfFailure};
use crate::page::Page;

/// Draws words with no blanks, and a gap of so many hundredths of an em after each.
fn spaced(words: &[&str], gaps: &[i32]) -> String {
    let mut file = File::new();
    file.text(50.0, 100.0, &words.concat());
    let string = file.last_string();
    let mut codes = string.0.chars();
    let words: Vec<String> =
        words.iter().map(|word| codes.by_ref().take(word.len()).collect()).collect();
    (string.0, string.1) = (words.join(" "), gaps.to_vec());
    file.markdown()
}

#[test]
fn gaps_divide_words_even_in_a_tight_line_and_kerning_does_not() {
    let words = ["Spring", "tides", "follow", "the", "moon"];
    assert_eq!(spaced(&words, &[30; 4]), "Spring tides follow the moon");
    assert_eq!(spaced(&words, &[11; 4]), "Spring tides follow the moon");
    assert_eq!(spaced(&["Des", "cri", "pti", "on"], &[9, 10, 9]), "Description");
    assert_eq!(spaced(&["High", "wa", "ter", "marks"], &[30, 9, 30]), "High water marks");
}

#[test]
fn text_that_is_drawn_twice_is_read_once() {
    let mut file = File::new();
    for (index, digit) in ["2", "5", "5", "0"].into_iter().enumerate() {
        let x = 50.0 + 5.0 * index as f32;
        file.text(x, 100.0, digit).text(x + 0.2, 100.0, digit);
    }
    file.text(50.0, 150.0, "Low water").text(50.0, 200.0, "High water").text(
        50.0,
        150.0,
        "Low water",
    );
    assert_eq!(file.markdown().replace("# ", ""), "2550\n\nLow water\n\nHigh water");
}

#[test]
fn rules_in_the_text_are_underscores_bars_and_strikes() {
    let mut file = File::new();
    file.text(50.0, 100.0, "max").level(65.5, 69.0, &[100.0]).text(69.2, 100.0, "depth");
    file.text(50.0, 150.0, "Set RD/WR now").level(82.5, 92.5, &[141.5]);
    file.text(50.0, 200.0, "Keep ten two days").level(72.5, 87.5, &[197.0]);
    file.text(50.0, 250.0, "Read the note").level(72.5, 87.5, &[251.5]);
    let expected =
        ["max_depth", "Set RD/overline(WR) now", "Keep ~~ten~~ two days", "Read the note"];
    assert_eq!(file.markdown(), expected.join("\n\n"));
}

#[test]
fn the_bar_of_a_fraction_is_no_overline() {
    let mut file = File::new();
    file.text(50.0, 100.0, "a").level(50.0, 55.0, &[104.0]).text(50.0, 113.0, "b");
    assert!(!file.markdown().contains('\u{305}'));
}

#[test]
fn an_accent_joins_the_letter_under_it() {
    let mut file = File::new();
    file.text(50.0, 100.0, "mar´").text(65.0, 100.0, "ee");
    assert_eq!(file.markdown(), "marée");
}

#[test]
fn a_font_whose_letters_have_one_width_is_code() {
    let mut file = File::new();
    file.text(50.0, 100.0, PROSE)
        .styled(50.0, 130.0, "while low:", FIXED, SIZE)
        .styled(70.0, 142.0, "walk", FIXED, SIZE);
    assert_eq!(file.markdown(), format!("{PROSE}\n\n```\nwhile low:\n    walk\n```"));
}

#[test]
fn a_page_is_turned_so_that_its_text_is_upright() {
    let mut file = File::new();
    for (x, text) in [(130.0, "Second line."), (100.0, "First line.")] {
        file.text(x, 700.0, text).last_string().2[2..].copy_from_slice(&[0.0, -1.0]);
    }
    assert_eq!(file.markdown(), "First line.\n\nSecond line.");
}

#[test]
fn a_ligature_in_hebrew_keeps_its_order() {
    let mut file = File::new();
    file.text(50.0, 100.0, "גא");
    file.0.fonts[PLAIN as usize].glyphs[1].0 = "אב".into();
    assert_eq!(file.markdown(), "אבג");
}

#[test]
fn a_page_is_flagged_if_what_it_draws_is_not_written() {
    let mut file = File::new();
    file.text(50.0, 100.0, "At most 40 volts").text(50.0, 900.0, "Outside the page");
    for (written, fault) in
        [("At most 40 volts", None), ("At most 4 volts", Some(PageFault::Unexpected))]
    {
        let (mut pages, mut ledgers) = Page::all(&file.0);
        pages[0].check(ledgers.remove(0), [written].into_iter());
        assert_eq!(pages[0].fault, fault);
    }
}

#[test]
fn an_extraction_that_we_cannot_parse_is_not_blamed_on_the_file() {
    let failure = Extraction::parse(br#"{"title": 7}"#).failure().unwrap();
    assert!(
        matches!(failure, PdfFailure::Unexpected(_)) && !failure.to_string().contains("damaged")
    );
}
