//! A result in its parts, for the command, which prints them to different streams or as JSON.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

/// What a caller that wants parts is given, as JSON, in place of a result's text.
#[derive(Serialize, TS)]
pub struct ResultParts {
    /// The result as a model would read it. There is none if the call turned its frontmatter off.
    pub text: Option<String>,
    /// What was read, with nothing of ours around it.
    pub content: String,
    /// The keys of the frontmatter, even those that brief frontmatter leaves out.
    #[ts(type = "Record<string, unknown>")]
    pub metadata: Value,
    /// Our sentences about the content.
    pub notices: Vec<String>,
    /// Whether what the call asked for was read.
    pub is_read: bool,
}
