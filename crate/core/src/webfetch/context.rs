//! What every step of a `webfetch` call has at hand.

use super::host::Host;
use crate::arguments::Arguments;
use crate::cache::Cache;
use crate::effect::Reader;
use crate::options::Options;
use crate::payload::Wants;
use std::cell::RefCell;

pub struct Context<'a> {
    pub host: Host<'a>,
    pub options: &'a Options,
    /// Other calls use it too, so it is never borrowed across an `await`.
    pub cache: &'a RefCell<Cache>,
    pub arguments: &'a Arguments,
    pub reader: &'a Reader,
}

impl Context<'_> {
    pub fn wants(&self) -> Wants {
        let Arguments { format, save_binary, .. } = *self.arguments;
        Wants { format, save_binary, reads_images: self.reader.reads_images }
    }
}
