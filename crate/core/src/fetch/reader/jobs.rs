//! The work of the readers that runs in a worker.

use crate::runtime::job::Job;
use smartfetch_readers::{FragmentJob, Interpretation, ReadReplyJob, ReaderError, ReaderRequest};

impl Job for FragmentJob {
    const NAME: &'static str = "apply_reader_fragment";
    type Output = (ReaderRequest, Option<String>);

    fn run(self, _body: &[u8]) -> Self::Output {
        self.apply()
    }
}

impl Job for ReadReplyJob {
    const NAME: &'static str = "read_reader_reply";
    type Output = (Result<Interpretation, ReaderError>, Option<u32>);

    fn run(self, body: &[u8]) -> Self::Output {
        self.read(body)
    }
}
