//! Masks what was made from a download, and tells the model when masking has changed its result.

use super::{Fetcher, download};
use crate::error::Error;
use crate::http::secrets::{MASK_NOTICE, shows_mask};
use crate::output::notice;
use url::Url;

impl Fetcher<'_> {
    /// Hides the secrets that were sent to the origin of `url`. The text keeps its length.
    pub async fn masked_text(&self, url: &Url, text: String) -> Result<String, Error> {
        if self.options.secrets_for([url]).is_empty() {
            return Ok(text);
        }
        let bytes = download::masked(self, [url], text.into_bytes(), false).await?;
        Ok(String::from_utf8(bytes).expect("whole characters were replaced"))
    }

    /// Masks a result once more, and ends it with a notice if it shows a mask of ours. The room
    /// for that notice is set aside in `output::limit`.
    pub async fn masked_output(&self, output: String) -> String {
        let sources = self.host.permitted().await;
        let secrets = self.options.secrets_for(&sources);
        if secrets.is_empty() {
            return output;
        }
        let masked = secrets.masked(output.clone());
        let had_secret = |url: &Url| self.cache.borrow().masked_urls.contains(url);
        if masked == output && !(sources.iter().any(had_secret) && shows_mask(&masked)) {
            return masked;
        }
        format!("{masked}\n\n{}", notice::line(MASK_NOTICE, self.wanted.format, usize::MAX))
    }
}
