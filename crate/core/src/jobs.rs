//! Every [`Job`], as a worker finds it by name.

use crate::convert::ConvertJob;
use crate::runtime::job::Job;
use crate::sites::{FragmentJob, ReadReplyJob};
use crate::webfetch::{
    FindOptionJob, FindValueJob, GunzipJob, MaskJob, NearestLinksJob, SourceLinesJob, SurveyJob,
};
use crate::websearch::ResultsJob;

type Runner = fn(&str, &[u8]) -> Vec<u8>;

const JOBS: &[(&str, Runner)] = &[
    entry::<ConvertJob>(),
    entry::<ReadReplyJob>(),
    entry::<FragmentJob>(),
    entry::<SourceLinesJob>(),
    entry::<NearestLinksJob>(),
    entry::<GunzipJob>(),
    entry::<MaskJob>(),
    entry::<ResultsJob>(),
    entry::<FindOptionJob>(),
    entry::<FindValueJob>(),
    entry::<SurveyJob>(),
    // One line for each job.
];

const fn entry<J: Job>() -> (&'static str, Runner) {
    (J::NAME, |input, body| {
        let job: J = serde_json::from_str(input).expect("the core wrote the job");
        postcard::to_allocvec(&job.run(body)).expect("a job's output is plain data")
    })
}

/// Runs the job of a `Work` effect, and returns the bytes of its reply.
pub fn run_job(name: &str, input: &str, body: &[u8]) -> Vec<u8> {
    let (_, run) = JOBS.iter().find(|(known, _)| *known == name).expect("the job is listed");
    run(input, body)
}
