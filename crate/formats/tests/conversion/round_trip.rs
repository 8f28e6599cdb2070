//! Generated documents keep their text and structure through HTML, our Markdown and a CommonMark
//! parser. The generator writes each document twice: as HTML, and as the outline to get back.

use crate::whole_page;
use fastrand::Rng;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// Much of it looks like Markdown.
const WORDS: &str = r#"river snake_case __init__ _a b_ * ** a*b *c* ` `` ``` [x] [a](b) [^1] [r]: ! ![ ] ( <div> </b> <a@b.c> < > & &amp; &#35; \ \* a\ # ## - + 1. 2) --- === ~ ~~ ~a~ ~~~ | a|b :-: $5 é 河流 "q" it's. http://a.b/c_d_"#;

struct Document {
    random: Rng,
    html: String,
    outline: String,
}

impl Document {
    fn word(&mut self) -> &'static str {
        self.random.choice(WORDS.split(' ').collect::<Vec<_>>()).unwrap()
    }

    fn text(&mut self, text: &str) {
        self.html += &text.replace('&', "&amp;").replace('<', "&lt;");
        self.outline += text;
    }

    fn element(&mut self, tag: &str, name: &str, fill: impl FnOnce(&mut Self)) {
        self.html += &format!("<{tag}>");
        self.outline += &format!("⟦{name}:");
        fill(self);
        self.html += &format!("</{}>", tag.split(' ').next().unwrap());
        self.outline += "⟧";
    }

    fn words(&mut self) {
        for index in 0..self.random.usize(1..4) {
            let (word, is_spaced) = (self.word(), self.random.u8(..4) > 0);
            self.text(if index > 0 && is_spaced { " " } else { "" });
            self.text(word);
        }
    }

    fn line(&mut self) {
        for index in 0..self.random.usize(1..4) {
            self.text(if index > 0 { " " } else { "" });
            match self.random.u8(..9) {
                0 => self.element("em", "em", Self::words),
                1 => self.element("del", "del", Self::words),
                2 => self.element("code", "code", Self::words),
                3 => self.element("a href='/a_(b)'", "https://example.com/a_(b)", Self::words),
                // Emphasis inside a word may have no Markdown, but its text must survive.
                4 => {
                    self.words();
                    self.html += "<b>";
                    self.words();
                    self.html += "</b>";
                    self.words();
                }
                _ => self.words(),
            }
        }
    }

    fn blocks(&mut self, depth: u8) {
        for _ in 0..self.random.usize(1..4) {
            match self.random.u8(..if depth < 3 { 8 } else { 5 }) {
                0 | 1 => self.paragraph(),
                2 => self.element("h3", "h3", Self::line),
                3 => self.code(),
                4 => self.table(),
                5 => self.element("blockquote", "quote", |inner| inner.blocks(depth + 1)),
                _ => self.list(depth),
            }
        }
    }

    fn paragraph(&mut self) {
        self.element("p", "p", |paragraph| {
            paragraph.line();
            if paragraph.random.u8(..4) == 0 {
                paragraph.html += "<br>";
                paragraph.outline += "\n";
                paragraph.line();
            }
        });
    }

    fn code(&mut self) {
        self.element("pre class=language-c", "fence c", |code| {
            for index in 0..code.random.usize(1..4) {
                let (gap, indent) = (
                    ["\n", "\n\n"][code.random.usize(..2)],
                    ["", "  ", "\t"][code.random.usize(..3)],
                );
                code.text(if index > 0 { gap } else { "" });
                code.text(indent);
                code.words();
            }
        });
    }

    fn table(&mut self) {
        let columns = self.random.usize(2..4);
        self.element("table", "table", |table| {
            for cell in ["th", "td", "td"] {
                table.element("tr", "row", |row| {
                    for column in 0..columns {
                        let is_empty = column > 0 && row.random.u8(..5) == 0;
                        row.element(
                            cell,
                            "cell",
                            if is_empty { |_: &mut Self| {} } else { Self::line },
                        );
                    }
                });
            }
        });
    }

    fn list(&mut self, depth: u8) {
        let start = self.random.choice([None, Some(1), Some(9)]).unwrap();
        let tag = start.map_or("ul".into(), |start| format!("ol start={start}"));
        self.element(&tag, &format!("list {start:?}"), |list| {
            for _ in 0..list.random.usize(1..4) {
                list.element("li", "item", |item| item.blocks(depth + 1));
            }
        });
    }
}

fn outline_of(markdown: &str) -> String {
    let mut outline = String::new();
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    // A tight list's items have no paragraph events, so theirs are added.
    let (mut open_leaves, mut in_implied_paragraph) = (0, false);
    for event in Parser::new_ext(markdown, options) {
        let is_inline = match &event {
            Event::Start(tag) => is_inline(tag.to_end()),
            Event::End(end) => is_inline(*end),
            _ => true,
        };
        if open_leaves == 0 && is_inline != in_implied_paragraph {
            outline += if is_inline { "⟦p:" } else { "⟧" };
            in_implied_paragraph = is_inline;
        }
        match event {
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => {}
            Event::Start(tag) => {
                open_leaves += i32::from(is_leaf(tag.to_end()));
                outline += &format!("⟦{}:", name_of(&tag));
            }
            Event::End(end) => {
                open_leaves -= i32::from(is_leaf(end));
                if end == TagEnd::CodeBlock {
                    outline.pop();
                }
                outline += "⟧";
            }
            Event::Text(text) => outline += &text,
            Event::Code(code) => outline += &format!("⟦code:{code}⟧"),
            Event::HardBreak => outline += "\n",
            other => outline += &format!("{other:?}"),
        }
    }
    outline
}

fn is_inline(end: TagEnd) -> bool {
    matches!(end, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link)
}

fn is_leaf(end: TagEnd) -> bool {
    matches!(end, TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::TableCell)
}

fn name_of(tag: &Tag) -> String {
    match tag {
        Tag::Paragraph => "p".into(),
        Tag::Heading { level, .. } => level.to_string(),
        Tag::BlockQuote(_) => "quote".into(),
        Tag::CodeBlock(CodeBlockKind::Fenced(language)) => format!("fence {language}"),
        Tag::List(start) => format!("list {start:?}"),
        Tag::Item => "item".into(),
        Tag::Table(_) => "table".into(),
        Tag::TableHead | Tag::TableRow => "row".into(),
        Tag::TableCell => "cell".into(),
        Tag::Emphasis => "em".into(),
        Tag::Strikethrough => "del".into(),
        Tag::Link { dest_url, .. } => dest_url.to_string(),
        other => format!("{other:?}"),
    }
}

#[test]
fn generated_documents_keep_their_text_and_structure() {
    for seed in 0..1500 {
        let mut document =
            Document { random: Rng::with_seed(seed), html: String::new(), outline: String::new() };
        document.blocks(0);
        let markdown = whole_page(&document.html).content;
        assert_eq!(outline_of(&markdown), document.outline, "seed {seed}\n{markdown}");
    }
}
