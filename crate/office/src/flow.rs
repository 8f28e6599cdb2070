//! Arranges paragraphs into headings, nested lists, quotations and code blocks. A word processor
//! stores these as a flat series of paragraphs that differ only in their styles.

use crate::runs::{Runs, escaped};

/// The words that name a style for code, in Word, LibreOffice, Pandoc and people's own templates.
const CODE_WORDS: [&str; 9] = [
    "code",
    "sourcecode",
    "codeblock",
    "preformatted",
    "verbatim",
    "teletype",
    "typewriter",
    "programlisting",
    "quellcode",
];

/// Lists are nested no deeper than Word nests them.
pub const LIST_LEVELS: usize = 9;

/// What a paragraph's style makes it.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Body,
    Heading(u8),
    Code,
    Quote,
}

impl Purpose {
    /// What a style is for, if its name says so.
    pub fn of_style_name(name: &str) -> Option<Self> {
        let name = name.replace("_20_", " ").to_ascii_lowercase();
        if let Some(Ok(level @ 1..)) = name.strip_prefix("heading").map(|rest| rest.trim().parse())
        {
            return Some(Self::Heading(level));
        }
        let words = || name.split(|c: char| !c.is_ascii_alphabetic());
        let is_about_code = words().any(|word| matches!(word, "caption" | "title" | "heading"));
        match name.as_str() {
            "title" => Some(Self::Heading(1)),
            "quote" | "intense quote" | "block text" | "quotations" => Some(Self::Quote),
            "source text" => Some(Self::Code),
            _ if is_about_code => None,
            _ => words().any(|word| CODE_WORDS.contains(&word)).then_some(Self::Code),
        }
    }
}

/// A paragraph's place in a list.
pub struct Item {
    /// How deeply it is nested, from 0.
    pub level: usize,
    /// Its number as it is displayed, such as `3.` or `(b)`. A bullet has none.
    pub label: Option<String>,
}

impl Item {
    /// Its number, if Markdown can show its label as one.
    fn number(&self) -> Option<u32> {
        let digits = self.label.as_deref()?.strip_suffix(['.', ')'])?;
        digits.parse().ok().filter(|number: &u32| number.to_string() == digits)
    }
}

/// The HTML of a series of paragraphs and other blocks.
#[derive(Default)]
pub struct Flow {
    html: String,
    /// The level and the element of each open list. Each has an open item.
    lists: Vec<(usize, &'static str)>,
    /// The lines of the code block that is being collected.
    code: String,
    is_in_quote: bool,
    /// Whether this is a table's cell, where one line of code is better not made a block.
    is_cell: bool,
    /// Whether it has text that is not bold.
    pub has_light_text: bool,
}

impl Flow {
    /// Starts the content of a table's cell.
    pub fn in_cell() -> Self {
        Self { is_cell: true, ..Self::default() }
    }

    /// Adds a paragraph. One that is all in a fixed font is code, whatever its style is called.
    pub fn paragraph(&mut self, purpose: Purpose, item: Option<Item>, runs: Runs) {
        let is_set_as_code = runs.has_code && !runs.has_prose && item.is_none();
        let is_code = purpose == Purpose::Code || (purpose == Purpose::Body && is_set_as_code);
        self.has_light_text |= runs.has_light_text;
        if !runs.has_objects && (is_code || (runs.is_blank() && !self.code.is_empty())) {
            self.code.extend([&runs.plain, "\n"]);
            return;
        }
        if runs.is_blank() {
            // It may still hold an anchor.
            self.html += &runs.into_html();
            return;
        }
        let content = runs.into_html();
        match (purpose, item) {
            (Purpose::Heading(level), item) => {
                let label = escaped(&item.and_then(|item| item.label).unwrap_or_default());
                self.block(&format!("<h{0}>{label} {content}</h{0}>", level.min(6)));
            }
            (_, Some(item)) => self.item(&item, &content),
            (Purpose::Quote, None) => {
                if !self.is_in_quote || !self.code.is_empty() {
                    self.block("<blockquote>");
                    self.is_in_quote = true;
                }
                self.html.extend(["<p>", &content, "</p>"]);
            }
            _ => self.block(&["<p>", &content, "</p>"].concat()),
        }
    }

    /// Adds a paragraph that goes on the list item before it, without a marker of its own.
    pub fn continuation(&mut self, level: usize, runs: Runs) {
        self.end_code();
        self.end_lists(|open, _| open > level);
        self.html.extend(["<p>", &runs.into_html(), "</p>"]);
    }

    /// Adds HTML that is no paragraph, such as a table.
    pub fn block(&mut self, html: &str) {
        if !html.is_empty() {
            self.end_blocks();
            self.html += html;
        }
    }

    /// Its HTML, with every element closed.
    pub fn into_html(mut self) -> String {
        self.end_blocks();
        self.html
    }

    fn item(&mut self, item: &Item, content: &str) {
        self.end_code();
        self.end_quote();
        let (level, number) = (item.level.min(LIST_LEVELS), item.number());
        let tag = if number.is_some() { "ol" } else { "ul" };
        self.end_lists(|open, open_tag| open > level || (open == level && open_tag != tag));
        if self.lists.last().is_some_and(|&(open, _)| open == level) {
            self.html += "</li>";
        } else {
            self.html.extend(["<", tag, ">"]);
            self.lists.push((level, tag));
        }
        // A label such as `2.1` or `(b)` is cited elsewhere in the text, so it is written out.
        self.html += &match (number, &item.label) {
            (Some(number), _) => format!("<li value=\"{number}\">{content}"),
            (None, Some(label)) => format!("<li>{} {content}", escaped(label)),
            (None, None) => format!("<li>{content}"),
        };
    }

    fn end_blocks(&mut self) {
        self.end_lists(|_, _| true);
        self.end_quote();
        self.end_code();
    }

    fn end_lists(&mut self, ends: impl Fn(usize, &str) -> bool) {
        while let Some((_, tag)) = self.lists.pop_if(|(level, tag)| ends(*level, tag)) {
            self.html.extend(["</li></", tag, ">"]);
        }
    }

    fn end_quote(&mut self) {
        if std::mem::take(&mut self.is_in_quote) {
            self.html += "</blockquote>";
        }
    }

    fn end_code(&mut self) {
        // Editors keep indentation with spaces that do not break.
        let lines = std::mem::take(&mut self.code).replace('\u{a0}', " ");
        let code = lines.trim_start_matches('\n').trim_end();
        if !code.is_empty() {
            self.end_quote();
            let is_span = self.is_cell && !code.contains('\n');
            let (open, close) = if is_span { ("<p>", "</p>") } else { ("<pre>", "</pre>") };
            self.html.extend([open, "<code>", &escaped(code), "</code>", close]);
        }
    }
}

/// The page headers and footers of a document. One of them may be all that says "Draft" or
/// "Obsolete", so each is given once, after the text.
#[derive(Default)]
pub struct Margins {
    seen: Vec<String>,
}

impl Margins {
    /// Says whether a header or footer with this text is to be added, and introduces the first.
    pub fn admits(&mut self, text: String, flow: &mut Flow) -> bool {
        let is_new = text.contains(char::is_alphabetic) && !self.seen.contains(&text);
        if is_new {
            flow.block(if self.seen.is_empty() {
                "<hr><p>Page headers and footers:</p>"
            } else {
                ""
            });
            self.seen.push(text);
        }
        is_new
    }
}
