use super::*;
use Format::{Markdown, Text};

#[test]
fn only_syntax_is_escaped() {
    let paragraph = |text| escaped(text, Context::Paragraph, Markdown);
    assert_eq!(paragraph("snake_case and 2 * 3 < 7"), "snake_case and 2 * 3 < 7");
    assert_eq!(paragraph("# a *b*\n1. c"), "\\# a \\*b*  \n1\\. c");
    assert_eq!(escaped("*args", Context::Phrase, Markdown), "\\*args");
    assert_eq!(escaped("# a *b*", Context::Paragraph, Text), "# a *b*");
}

#[test]
fn a_heading_stays_on_its_line() {
    assert_eq!(heading(9, "C\n#", Markdown), "###### C \\#");
    assert_eq!(heading(2, "C\n#", Text), "C #");
}

#[test]
fn names_and_code_can_be_copied() {
    assert_eq!(literal("src/my_file.rs", Markdown), "src/my_file.rs");
    assert_eq!(literal("__init__.py", Markdown), "`__init__.py`");
    assert_eq!(literal("__init__.py", Text), "__init__.py");
    assert_eq!(code_span("`a`\nb", Markdown), "`` `a` b ``");
    assert_eq!(fenced("```", "a\n# b"), "````\n```\n````");
}

#[test]
fn neither_label_nor_address_ends_a_link() {
    assert_eq!(link("a]b", "https://x/a b)", Markdown), "[a\\]b](https://x/a%20b%29)");
    assert_eq!(link("a]b", "https://x/(a)", Text), "a]b (https://x/(a))");
    assert_eq!(link(" ", "https://x/>", Markdown), "<https://x/%3E>");
    assert_eq!(literal_link("[id].ts", "https://x/", Markdown), "[`[id].ts`](https://x/)");
}

#[test]
fn a_cell_stays_in_its_row() {
    let rows = [vec!["a|b".to_owned(), "c\nd".to_owned()], vec!["e".to_owned()]];
    assert_eq!(table(&rows, true, Markdown).text, "| a\\|b | c<br>d |\n| --- | --- |\n| e | |");
    assert!(table(&rows, false, Markdown).text.starts_with("| | |\n| --- | --- |\n| a"));
    assert_eq!(table(&rows, true, Text).text, "a|b\tc d\ne");
}

#[test]
fn a_frame_locates_the_body() {
    let block = code_block("a\nb", "rs", Markdown);
    let document = format!("x\n{}\n", block.text);
    let frame = block.frame(2);
    assert_eq!((&document[frame.body], frame.range.end), ("a\nb\n", document.len()));
}
