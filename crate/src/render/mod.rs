//! Assembles the tool's output.

pub mod frontmatter;
pub mod notice;

use crate::arguments::{Arguments, Format};
use crate::document::text::push_html_escaped;
use frontmatter::Frontmatter;

const TRUNCATION_MARK: &str = "[..content truncated..]";

pub enum Body {
    /// Already HTML.
    Markup(String),
    /// Must stay text, also in the `html` format.
    Text(String),
}

pub fn render(
    arguments: &Arguments,
    metadata: &Frontmatter,
    body: Body,
    truncated: bool,
) -> String {
    let is_html = arguments.format == Format::Html;
    let mut output = match (arguments.include_metadata, is_html) {
        (false, _) => String::new(),
        (true, false) => metadata.block() + "\n",
        (true, true) => metadata.html_comment(),
    };
    match body {
        Body::Text(text) if is_html && !text.is_empty() => {
            output += "<pre>";
            push_html_escaped(&mut output, &text);
            output += "</pre>";
        }
        Body::Text(text) | Body::Markup(text) => {
            if arguments.include_metadata && !is_html && opens_with_frontmatter(&text) {
                output += "Source content:\n\n";
            }
            output += &text;
        }
    }
    if truncated {
        output += "\n\n";
        output += TRUNCATION_MARK;
    }
    output
}

fn opens_with_frontmatter(text: &str) -> bool {
    text.trim_start().lines().next().is_some_and(|line| line.trim_end() == "---")
}
