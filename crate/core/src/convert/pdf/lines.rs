//! Joins a page's runs into lines and blocks. They stay in the order in which the file draws them,
//! which is the author's order also where there are columns.

use super::Run;
use smartfetch_document::text::without_controls;

/// These are in font sizes.
const MIN_LINE_STEP: f32 = 0.7;
const MIN_WORD_GAP: f32 = 0.2;
const MIN_PARAGRAPH_INDENT: f32 = 0.8;
const MAX_LEADING: f32 = 2.1;

/// A step this much longer than the page's usual one is a gap between blocks.
const PARAGRAPH_STEP: f32 = 1.2;

const MAX_SPACES: f32 = 80.0;

#[derive(Default)]
pub struct Line {
    pub text: String,
    pub baseline: f32,
    pub is_code: bool,
    pub starts_block: bool,
    pub heading_level: Option<u8>,
    left: f32,
    right: f32,
    size: f32,
    /// Of its first run.
    character_width: f32,
}

impl Line {
    pub fn heading(text: String, level: u8, baseline: f32) -> Self {
        Self { text, baseline, starts_block: true, heading_level: Some(level), ..Self::default() }
    }

    fn add(
        &mut self,
        text: &str,
        &Run(_, left, _, width, size, is_monospaced, _): &Run,
        follows_space: bool,
    ) {
        let gap = left - self.right;
        if !self.text.is_empty()
            && (follows_space || gap > MIN_WORD_GAP * size || gap < -2.0 * size)
        {
            let is_aligned = self.is_code && is_monospaced;
            self.text +=
                &spaces(if is_aligned { (gap / self.character_width).max(1.0) } else { 1.0 });
        }
        self.text += text;
        (self.right, self.size) = (left + width, self.size.max(size));
        self.is_code &= is_monospaced;
    }
}

pub fn of(runs: &[Run]) -> Vec<Line> {
    let (mut lines, mut has_ended, mut follows_space) = (Vec::<Line>::new(), true, false);
    for run @ &Run(ref text, left, baseline, width, size, _, ends_line) in runs {
        let text = without_controls(text).replace('\n', " ");
        if !text.trim().is_empty() {
            let stays = |line: &Line| {
                let is_level =
                    (line.baseline - baseline).abs() < MIN_LINE_STEP * size.max(line.size);
                is_level && (!has_ended || left >= line.right - size)
            };
            if !lines.last().is_some_and(stays) {
                let character_width = (width / text.chars().count() as f32).max(1.0);
                lines.push(Line {
                    baseline,
                    left,
                    character_width,
                    is_code: true,
                    ..Line::default()
                });
            }
            let line = lines.last_mut().expect("just pushed");
            line.add(text.trim(), run, follows_space || text.starts_with(' '));
            (has_ended, follows_space) = (false, false);
        }
        has_ended |= ends_line;
        follows_space |= text.ends_with(' ');
    }
    mark_blocks(&mut lines);
    lines
}

fn mark_blocks(lines: &mut [Line]) {
    let step = |above: &Line, line: &Line| (line.baseline - above.baseline) / line.size.max(1.0);
    let mut counts = [0u32; (MAX_LEADING * 20.0) as usize];
    for pair in lines.windows(2) {
        let twentieths = (step(&pair[0], &pair[1]) * 20.0) as usize;
        if let Some(count) = counts.get_mut(twentieths).filter(|_| twentieths >= 18) {
            *count += 1;
        }
    }
    let usual = (0..counts.len()).rev().max_by_key(|&it| counts[it]).filter(|&it| counts[it] > 1);
    let usual_step = usual.map_or(1.25, |twentieths| (twentieths as f32 + 0.5) / 20.0);
    for index in 1..lines.len() {
        let (above, line) = (&lines[index - 1], &lines[index]);
        let is_listing = above.is_code && line.is_code;
        let most = if is_listing { 2.0 } else { 1.0 } * PARAGRAPH_STEP * usual_step;
        let is_indented = line.left - above.left > MIN_PARAGRAPH_INDENT * line.size
            && above.right < line.right - line.size
            && above.text.ends_with(['.', '?', '!', ':']);
        lines[index].starts_block = !(0.0..=most).contains(&step(above, line))
            || (line.size - above.size).abs() > 0.15 * line.size
            || (is_indented && !is_listing);
    }
}

/// A word that a hyphen splits over two lines is made whole.
pub fn as_prose(lines: &[Line]) -> String {
    let mut text = String::new();
    for line in lines {
        let is_split = text
            .strip_suffix(['-', '\u{ad}', '\u{2010}'])
            .is_some_and(|rest| rest.ends_with(char::is_alphabetic));
        if is_split && !line.is_code && line.text.starts_with(char::is_lowercase) {
            text.pop();
        } else if !text.is_empty() {
            text.push('\n');
        }
        text += &line.text;
    }
    text
}

/// With the indentation and the blank lines that the positions show.
pub fn as_code(lines: &[Line]) -> String {
    let margin = lines.iter().map(|line| line.left).fold(f32::MAX, f32::min);
    let (mut code, mut above) = (String::new(), lines[0].baseline);
    for line in lines {
        if line.baseline - std::mem::replace(&mut above, line.baseline) > MAX_LEADING * line.size {
            code.push('\n');
        }
        code.extend([&spaces((line.left - margin) / line.character_width), &line.text, "\n"]);
    }
    code.trim_end().to_owned()
}

fn spaces(count: f32) -> String {
    " ".repeat((count + 0.5).min(MAX_SPACES) as usize)
}
