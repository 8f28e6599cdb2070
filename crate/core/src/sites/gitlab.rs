//! A file on any GitLab server.

use super::{Form, Lead};
use url::{Position, Url};

pub fn lead(url: &Url) -> Option<Lead> {
    let (project, file) = url.path().split_once("/-/blob/")?;
    Some(Form::RawFile.at(format!("{}{project}/-/raw/{file}", &url[..Position::BeforePath])))
}
