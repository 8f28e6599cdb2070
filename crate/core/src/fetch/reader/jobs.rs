//! The work of the site readers that runs in a worker.

use crate::runtime::job::Job;
use smartfetch_readers::{FragmentJob, ReadReplyJob, SiteError, SiteReading, SiteRequest};

impl Job for FragmentJob {
    const NAME: &'static str = "apply_site_fragment";
    type Output = (SiteRequest, Option<String>);

    fn run(self, _body: &[u8]) -> Self::Output {
        self.apply()
    }
}

impl Job for ReadReplyJob {
    const NAME: &'static str = "read_site_reply";
    type Output = (Result<SiteReading, SiteError>, Option<u32>);

    fn run(self, body: &[u8]) -> Self::Output {
        self.read(body)
    }
}
