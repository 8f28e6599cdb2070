//! Sets one author's Markdown inside a larger document.

use super::scan::{Dialect, MAX_HTML_HEADING_BYTES, scan};

/// Lowers its headings below `level` and closes a fence that it left open, so that it cannot take
/// in what follows.
pub fn nested(markdown: &str, level: usize) -> String {
    let text = markdown.replace("\r\n", "\n").trim_matches('\n').trim_end().to_owned();
    let structure = scan(&text, Dialect::Markdown);
    let highest =
        structure.sections.iter().map(|section| usize::from(section.level)).min().unwrap_or(0);
    let drop = (level + 1).saturating_sub(highest);
    let (mut output, mut copied) = (String::new(), 0);
    let lowered = if drop > 0 { &structure.sections[..] } else { &[] };
    for section in lowered {
        let (start, own) = (section.range.start, usize::from(section.level));
        let mut lines = text[start..].split_inclusive('\n');
        let line = lines.next().unwrap_or("");
        let title = line.trim_start_matches(' ');
        output += &text[copied..start];
        output += &"######"[..(own + drop).min(6)];
        copied = start + line.len();
        if title.starts_with('#') {
            output += title.trim_start_matches('#');
        } else if title.starts_with("<h") {
            output.extend([" ", &section.title, "\n"]);
            // Its tag may close on a later line.
            let rest = &text[start..text.floor_char_boundary(start + MAX_HTML_HEADING_BYTES)];
            let end = start + rest.find(&format!("</h{own}>")).unwrap_or(0);
            while copied <= end
                && let Some(next) = lines.next()
            {
                copied += next.len();
            }
        } else {
            output.extend([" ", title]);
            copied += lines.next().map_or(0, str::len);
        }
    }
    output += &text[copied..];
    if let Some(open) =
        structure.frames.last().filter(|frame| frame.is_code && frame.body.end == frame.range.end)
    {
        let opening = &text[open.range.start..open.body.start];
        let fence_at = opening.find(['`', '~']).unwrap_or(0);
        let fence = opening[fence_at..].split(|c| c != '`' && c != '~').next().unwrap_or("");
        output.extend(["\n", &" ".repeat(fence_at), fence]);
    }
    output
}
