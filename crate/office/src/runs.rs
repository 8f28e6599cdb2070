//! Collects the styled runs of one paragraph.

/// Words in the names of fonts whose characters all have one width, which is how code is set.
const FIXED_FONTS: [&str; 12] = [
    "courier",
    "consola",
    "mono",
    "menlo",
    "monaco",
    "lucida console",
    "typewriter",
    "source code",
    "fira code",
    "cascadia",
    "iosevka",
    "fixedsys",
];

/// How a run is set. A field is `None` where a style leaves it to the styles that it builds on.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Style {
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub struck: Option<bool>,
    pub code: Option<bool>,
    /// Above the line if positive, and below it if negative.
    pub raised: Option<i8>,
}

impl Style {
    /// This style, with what it leaves open taken from `base`.
    pub fn over(self, base: Self) -> Self {
        Self {
            bold: self.bold.or(base.bold),
            italic: self.italic.or(base.italic),
            struck: self.struck.or(base.struck),
            code: self.code.or(base.code),
            raised: self.raised.or(base.raised),
        }
    }

    /// The HTML elements that show it, from the outermost in.
    fn tags(self) -> impl DoubleEndedIterator<Item = &'static str> {
        let raised = self.raised.unwrap_or(0);
        let tags = [
            (self.struck, "del"),
            (self.bold, "b"),
            (self.italic, "i"),
            (Some(raised > 0), "sup"),
            (Some(raised < 0), "sub"),
            (self.code, "code"),
        ];
        tags.into_iter().filter_map(|(is_on, tag)| is_on?.then_some(tag))
    }
}

/// Whether a font is one that code is set in.
pub fn is_fixed_font(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace("monotype", "");
    FIXED_FONTS.iter().any(|word| name.contains(word))
}

/// Adds text to HTML, as an element's content or an attribute's value.
pub fn push_escaped(html: &mut String, text: &str) {
    let mut copied = 0;
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'"' => "&quot;",
            _ => continue,
        };
        html.extend([&text[copied..at], entity]);
        copied = at + 1;
    }
    *html += &text[copied..];
}

/// Text as HTML.
pub fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    push_escaped(&mut html, text);
    html
}

/// The content of a paragraph, both as HTML and as the plain text that a code block would hold.
#[derive(Default)]
pub struct Runs {
    html: String,
    /// The style of the last run, whose elements are still open.
    open: Style,
    is_in_link: bool,
    pub plain: String,
    /// Whether it has text that is not set as code.
    pub has_prose: bool,
    /// Whether it has text that is set as code.
    pub has_code: bool,
    /// Whether it has text that is not bold.
    pub has_light_text: bool,
    /// Whether it has a formula, an image or a note's mark, which a code block cannot hold.
    pub has_objects: bool,
}

impl Runs {
    /// Adds a run. A line end in it breaks the line.
    pub fn text(&mut self, text: &str, style: Style) {
        // White space looks the same in any style, so it does not end the one that is open.
        if !text.trim().is_empty() {
            self.switch_to(style);
            self.has_code |= style.code == Some(true);
            self.has_prose |= style.code != Some(true);
            self.has_light_text |= style.bold != Some(true);
        }
        self.plain += text;
        for (index, line) in text.split('\n').enumerate() {
            self.html += if index > 0 { "<br>" } else { "" };
            push_escaped(&mut self.html, line);
        }
    }

    /// Adds the HTML of a formula, an image or a note's mark.
    pub fn object(&mut self, html: &str) {
        self.has_objects |= !html.is_empty();
        self.markup(html);
    }

    /// Stands in for an image, whose pixels cannot be given.
    pub fn image(&mut self, description: &str) {
        match description.trim() {
            "" => self.object(" (image) "),
            text => self.object(&format!(" (image: {}) ", escaped(text))),
        }
    }

    /// Marks a place that a link can lead to.
    pub fn anchor(&mut self, name: &str) {
        self.html += &format!("<span id=\"{}\"></span>", escaped(name));
    }

    /// Makes a link of what follows, or with `None` ends the link that is open.
    pub fn link(&mut self, target: Option<&str>) {
        if std::mem::replace(&mut self.is_in_link, target.is_some()) {
            self.markup("</a>");
        }
        if let Some(target) = target {
            self.markup(&format!("<a href=\"{}\">", escaped(target)));
        }
    }

    /// Whether there is nothing to read in it.
    pub fn is_blank(&self) -> bool {
        !(self.has_prose || self.has_code || self.has_objects)
    }

    /// Its HTML, with every element closed.
    pub fn into_html(mut self) -> String {
        self.link(None);
        self.markup("");
        self.html
    }

    fn markup(&mut self, html: &str) {
        self.switch_to(Style::default());
        self.html += html;
    }

    /// Editors split text into runs at will, so runs that look alike share their elements.
    fn switch_to(&mut self, style: Style) {
        let shared = self.open.tags().zip(style.tags()).take_while(|(old, new)| old == new).count();
        let ending = self.open.tags().count() - shared;
        self.open.tags().rev().take(ending).for_each(|tag| self.html.extend(["</", tag, ">"]));
        style.tags().skip(shared).for_each(|tag| self.html.extend(["<", tag, ">"]));
        self.open = style;
    }
}
