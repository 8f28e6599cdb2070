//! How long a result may be.

use crate::effect::Reader;
use smartfetch_document::paging::Size;

/// OpenCode's, unless its config has `tool_output`.
const USUAL_BYTES: f64 = 51_200.0;
const USUAL_LINES: f64 = 2000.0;

/// In less, the frontmatter and the next call would leave no room for content.
pub const MIN_BYTES: usize = 1000;
const MIN_LINES: usize = 24;

pub fn of(reader: &Reader, own_max_bytes: Option<f64>) -> Size {
    let bytes = reader.max_bytes.unwrap_or(USUAL_BYTES).min(own_max_bytes.unwrap_or(f64::MAX));
    let lines = reader.max_lines.unwrap_or(USUAL_LINES);
    Size {
        bytes: (bytes as usize).clamp(MIN_BYTES, Size::UNLIMITED.bytes),
        line_ends: (lines as usize).clamp(MIN_LINES, Size::UNLIMITED.line_ends) - 1,
    }
}
