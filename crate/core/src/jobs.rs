//! Every [`Job`], as a worker finds it by name. A module links only the jobs in its own list.

use crate::fetch::convert::{ConvertDocumentJob, ConvertWebJob};
use crate::fetch::download::{GunzipJob, MaskJob};
use crate::fetch::member::ExtractJob;
use crate::runtime::job::Job;
use crate::webfetch::{
    FindOptionJob, FindValueJob, NearestLinksJob, SourceLinesJob, SourceMapJob, SurveyJob,
};
use crate::websearch::{HostResultsJob, ResultsJob};
use smartfetch_readers::{FragmentJob, ReadReplyJob};

type Runner = fn(&str, &[u8]) -> Vec<u8>;

const WEB_JOBS: &[(&str, Runner)] = &[
    entry::<ConvertWebJob>(),
    entry::<ReadReplyJob>(),
    entry::<FragmentJob>(),
    entry::<SourceLinesJob>(),
    entry::<NearestLinksJob>(),
    entry::<GunzipJob>(),
    entry::<MaskJob>(),
    entry::<ResultsJob>(),
    entry::<HostResultsJob>(),
    entry::<FindOptionJob>(),
    entry::<FindValueJob>(),
    entry::<SurveyJob>(),
    entry::<SourceMapJob>(),
];

const DOCUMENTS_JOBS: &[(&str, Runner)] = &[entry::<ConvertDocumentJob>(), entry::<ExtractJob>()];

const fn entry<J: Job>() -> (&'static str, Runner) {
    (J::NAME, |input, body| {
        let job: J = serde_json::from_str(input).expect("the core wrote the job");
        J::encode(job.run(body))
    })
}

/// Runs a job of the `web` module, and returns the bytes of its output.
pub fn run_web_job(name: &str, input: &str, body: &[u8]) -> Vec<u8> {
    runner(WEB_JOBS, name)(input, body)
}

/// Runs a job of the `documents` module, and returns the bytes of its output.
pub fn run_documents_job(name: &str, input: &str, body: &[u8]) -> Vec<u8> {
    runner(DOCUMENTS_JOBS, name)(input, body)
}

fn runner(jobs: &[(&str, Runner)], name: &str) -> Runner {
    jobs.iter().find(|(known, _)| *known == name).expect("the job is in its module's list").1
}
