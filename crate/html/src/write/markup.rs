//! Writes the selection as clean HTML: meaningful elements only, and no script or style.

use super::growth::GrowthLimit;
use super::link;
use super::list::task_box;
use super::phrasing::field_text;
use super::spacing::are_set_apart;
use crate::analyze::roles::{is_struck, missing_callout_title, tooltip_text};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT};
use crate::elements::{code, embed, language};
use crate::vocabulary::Hints;
use crate::write::placement::Placement;
use crate::{Page, Role, Selection};
use smartfetch_document::structure::Frame;
use smartfetch_document::text::{push_html_escaped, without_controls};

const KEPT_ATTRIBUTES: [(Attr, &str); 4] = [
    (Attr::Colspan, "colspan"),
    (Attr::Rowspan, "rowspan"),
    (Attr::Start, "start"),
    (Attr::Value, "value"),
];

pub fn write(page: &Page, selection: &Selection) -> (String, Placement) {
    let mut markup = HtmlWriter {
        page,
        growth: GrowthLimit::new(page),
        selection,
        output: String::new(),
        placement: Placement::default(),
        line_start: 0,
    };
    markup.children(ROOT);
    if let Some(url) = super::continuation(page, selection) {
        markup.output.extend(["<p>", super::CONTINUES, " "]);
        markup.link(&url, &url);
        markup.output += "</p>";
    }
    markup.output.truncate(markup.output.trim_ascii_end().len());
    (markup.output, markup.placement)
}

struct HtmlWriter<'a> {
    page: &'a Page,
    growth: GrowthLimit,
    selection: &'a Selection,
    output: String,
    placement: Placement,
    /// Where the current line starts. Each block ends its line, so this is where the tags of
    /// the next block begin.
    line_start: usize,
}

impl HtmlWriter<'_> {
    fn children(&mut self, parent: NodeId) {
        let (page, tree) = (self.page, &self.page.tree);
        for id in tree.children(parent) {
            // An empty cell holds its column's place.
            if self.selection.keeps(id) || tree.tag(id).is_cell() {
                self.node(id);
            } else if tree.tag(id) == Tag::Text {
                self.text(" ");
            }
            if tree.tag(id) != Tag::Text
                && tree.next_element(id).is_some_and(|next| are_set_apart(page, id, next))
            {
                self.text(" ");
            }
        }
    }

    fn node(&mut self, id: NodeId) {
        let page = self.page;
        if self.output.ends_with('\n') {
            self.line_start = self.output.len();
        }
        match (page.role(id), page.tree.tag(id)) {
            (_, Tag::Text) if page.tree.text(id).trim_ascii().is_empty() => self.text(" "),
            (_, Tag::Text) => {
                self.placement.block(id, self.line_start);
                self.text(page.tree.text(id));
            }
            (Role::Code, _) => self.code(id),
            (Role::Grid, _) => self.grid(id),
            (Role::Math, _) => {
                let formula = page.roles.formula(id);
                let sign = if formula.is_display { "$$" } else { "$" };
                self.text(&format!("{sign}{}{sign}", formula.tex));
            }
            (Role::Embed, _) => {
                if let Some(embed) = embed::of(page, id)
                    && let Some(address) = link::resolve(page, &self.growth, &embed.address)
                {
                    self.link(&address, &embed.label);
                    self.text(" ");
                }
            }
            (Role::Icon | Role::MissingTabs, _) => {
                self.text(&format!(" {} ", page.roles.label(id).unwrap_or("")))
            }
            (Role::TooltipNote, _) => self.text(&format!(" ({})", tooltip_text(page, id))),
            (Role::InlineNote, _) => self.between(" (", id, ")"),
            (Role::Badge, tag) if tag != Tag::A => self.between(" ", id, " "),
            (Role::Callout, _) => self.titled("blockquote", missing_callout_title(page, id), id),
            (Role::TabPanel, _) => {
                let label = page.roles.label(id).filter(|label| self.growth.allows(label.len()));
                self.titled("div", label, id);
            }
            (_, Tag::Input | Tag::Select) => {
                if let Some(description) = field_text(page, self.selection, id) {
                    self.text(&format!(" {description} "));
                }
            }
            (_, Tag::Br) => self.output += "<br>",
            (_, Tag::Img) => self.image(id),
            (_, tag) if self.is_meaningful(id, tag) => self.element(id, tag),
            _ if page.has_hint(id, Hints::BLOCK) => self.between(" ", id, " "),
            _ => self.content(id),
        }
    }

    /// Writes an element's children, struck out if its style says so.
    fn content(&mut self, id: NodeId) {
        if is_struck(self.page, id)
            && !matches!(self.page.tree.tag(id), Tag::Del | Tag::S | Tag::Tr)
        {
            self.output += "<del>";
            self.children(id);
            self.output += "</del>";
        } else {
            self.children(id);
        }
    }

    fn between(&mut self, before: &str, id: NodeId, after: &str) {
        self.text(before);
        self.content(id);
        self.text(after);
    }

    fn link(&mut self, address: &str, text: &str) {
        self.output += "<a";
        self.attribute("href", Some(address));
        self.output.push('>');
        self.text(text);
        self.output += "</a>";
    }

    fn is_meaningful(&self, id: NodeId, tag: Tag) -> bool {
        let tree = &self.page.tree;
        let is_inline = |child| self.selection.keeps(child) && !tree.tag(child).is_block();
        match tag {
            Tag::Html => false,
            Tag::Div | Tag::Body | Tag::Form | Tag::Center | Tag::Dialog => {
                tree.children(id).any(is_inline)
            }
            Tag::A
            | Tag::B
            | Tag::Strong
            | Tag::I
            | Tag::Em
            | Tag::Del
            | Tag::S
            | Tag::Sub
            | Tag::Sup
            | Tag::Q
            | Tag::Var
            | Tag::Rt => true,
            _ => tag.is_block() || tag.is_inline_code(),
        }
    }

    fn element(&mut self, id: NodeId, tag: Tag) {
        let page = self.page;
        let name =
            if matches!(tag, Tag::Body | Tag::Form | Tag::Dialog) { "div" } else { tag.name() };
        self.output.extend(["<", name]);
        if tag == Tag::A {
            self.attribute("href", link::target(page, &self.growth, id).as_deref());
        }
        if page.role(id) == Role::Note || tag.heading_level().is_some() {
            self.attribute("id", page.tree.attr(id, Attr::Id));
        }
        for (attribute, name) in KEPT_ATTRIBUTES {
            self.attribute(name, page.tree.attr(id, attribute));
        }
        self.output.push('>');
        if tag == Tag::Li {
            self.output += task_box(page, id);
        } else if page.role(id) == Role::Note {
            self.text(&format!("[{}] ", page.roles.label(id).unwrap_or("")));
        }
        self.content(id);
        self.output.extend([
            "</",
            name,
            if tag.is_block() && !tag.is_cell() { ">\n" } else { ">" },
        ]);
    }

    fn titled(&mut self, name: &str, title: Option<&str>, id: NodeId) {
        self.output.extend(["<", name, ">"]);
        if let Some(title) = title {
            self.title(title);
        }
        self.children(id);
        self.output.extend(["</", name, ">\n"]);
    }

    fn title(&mut self, title: &str) {
        self.output += "<p><strong>";
        self.text(title);
        self.output += "</strong></p>\n";
    }

    fn grid(&mut self, id: NodeId) {
        let start = self.output.len();
        self.element(id, Tag::Table);
        let written = &self.output[start..];
        let first_row = written.find("</tr>\n").map(|at| at + "</tr>\n".len());
        let header = first_row.filter(|&end| !written[..end].contains("<td")).map(|end| {
            end + if written[end..].starts_with("</thead>\n") { "</thead>\n".len() } else { 0 }
        });
        self.frame(start, start + header.unwrap_or("<table>".len()), "</table>", false);
    }

    /// Notes the frame that has just been written, up to `closing` and a line end.
    fn frame(&mut self, start: usize, body_start: usize, closing: &str, is_code: bool) {
        let end = self.output.len() - 1;
        self.placement.frame(Frame {
            range: start..end,
            body: body_start..end - closing.len(),
            is_code,
        });
    }

    fn code(&mut self, id: NodeId) {
        if let Some(file) = self.page.roles.label(id).filter(|label| !language::is_known(label)) {
            self.title(file);
        }
        let code::CodeBlock { text, language } = code::read(self.page, id);
        let start = self.output.len();
        self.placement.block(self.page.tree.end(id) - 1, self.line_start);
        self.output += "<pre><code";
        self.attribute("class", language.map(|name| format!("language-{name}")).as_deref());
        self.output.push('>');
        let body_start = self.output.len();
        push_html_escaped(&mut self.output, &text);
        self.output += "</code></pre>\n";
        self.frame(start, body_start, "</code></pre>", true);
    }

    fn image(&mut self, id: NodeId) {
        match (link::alt_text(self.page, id), link::image_source(self.page, &self.growth, id)) {
            (Some(alt), Some(source)) => {
                self.output += "<img";
                self.attribute("src", Some(&source));
                self.attribute("alt", Some(&alt));
                self.output.push('>');
            }
            (Some(alt), None) if link::stands_for_text(self.page, id, &alt) => self.text(&alt),
            _ => {}
        }
    }

    fn attribute(&mut self, name: &str, value: Option<&str>) {
        let Some(value) = value else { return };
        let mut escaped = String::new();
        push_html_escaped(&mut escaped, &without_controls(value));
        self.output.extend([" ", name, "=\"", &escaped.replace('"', "&quot;"), "\""]);
    }

    fn text(&mut self, text: &str) {
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            if index > 0 && !self.output.is_empty() && !self.output.ends_with([' ', '\n']) {
                self.output.push(' ');
            }
            push_html_escaped(&mut self.output, word);
        }
    }
}
