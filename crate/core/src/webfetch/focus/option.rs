//! An option of a command that is described in running text, with no heading or term of its own.

use super::PartFinder;
use crate::error::Error;
use crate::output::notice::quoted;
use crate::runtime::job::Job;
use serde::{Deserialize, Serialize};
use smartfetch_document::{manual, section};
use std::ops::Range;

/// Finds the terms and the extent of an option's entry in a document's text.
#[derive(Serialize, Deserialize)]
pub struct FindOptionJob {
    option: String,
}

impl Job for FindOptionJob {
    const NAME: &'static str = "find_option";
    type Output = Option<(String, Range<usize>)>;

    fn run(self, body: &[u8]) -> Self::Output {
        manual::find_option(str::from_utf8(body).ok()?, &self.option)
    }
}

impl PartFinder<'_> {
    /// Returns whether the name is that of such an option.
    pub(super) async fn option_in_text(&mut self, name: &str) -> Result<bool, Error> {
        let Some(option) = section::option_in(name) else { return Ok(false) };
        let body = self.body(&self.loaded.converted.content).await;
        let Some((terms, mut range)) = self.call.host.work(FindOptionJob { option }, body).await?
        else {
            return Ok(false);
        };
        let structure = &self.loaded.converted.structure;
        if let Some(next) = structure.sections_in(range.start + 1..range.end).next() {
            range.end = structure.sections[next].range.start;
        }
        self.narrow(range, &terms, &format!("The option {}", quoted(&terms)));
        Ok(true)
    }
}
