//! How long a result may be.

use crate::http::secrets::MASK_NOTICE;
use crate::options::{MIN_OUTPUT_BYTES, Options};
use crate::runtime::caller::Caller;
use smartfetch_document::paging::Size;

/// With fewer lines, the frontmatter and the next call would leave no room for content.
const MIN_LINES: usize = 24;

/// The notice that ends a masked result, with its frame in the longest format.
const MASK_NOTICE_SIZE: Size = Size { bytes: MASK_NOTICE.len() + 24, line_ends: 2 };

/// The size of a page: the host's limit, or a lower one from the options.
pub fn of(caller: &Caller, options: &Options) -> Size {
    let [hosts, own, lines] =
        [caller.max_bytes, options.webfetch.max_output_bytes, caller.max_lines]
            .map(|limit| limit.map_or(usize::MAX, |limit| limit as usize));
    let whole = Size {
        bytes: hosts.min(own).clamp(MIN_OUTPUT_BYTES, Size::UNLIMITED.bytes),
        line_ends: lines.clamp(MIN_LINES, Size::UNLIMITED.line_ends) - 1,
    };
    if options.has_headers() { whole - MASK_NOTICE_SIZE } else { whole }
}
