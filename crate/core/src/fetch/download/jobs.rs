//! What is done to a body between its download and the cache.

use crate::http::secrets::Secrets;
use crate::runtime::job::Job;
use flate2::bufread::GzDecoder;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use smartfetch_formats::sniff::GZIP_MAGIC;
use std::io::Read;

/// Masks secrets, before anything can cut one in two.
#[derive(Serialize, Deserialize)]
pub struct MaskJob {
    pub secrets: Secrets,
    pub is_cut: bool,
}

impl Job for MaskJob {
    const NAME: &'static str = "mask";
    type Output = ByteBuf;

    fn run(self, body: &[u8]) -> ByteBuf {
        let mut bytes = ByteBuf::from(body);
        self.secrets.mask(&mut bytes, self.is_cut);
        bytes
    }
}

/// Opens a gzip file, as far as it can be read.
#[derive(Serialize, Deserialize)]
pub struct GunzipJob {
    pub max_bytes: usize,
}

/// What a gzip file holds.
#[derive(Serialize, Deserialize)]
pub struct Gunzipped {
    pub bytes: ByteBuf,
    pub is_damaged: bool,
}

impl Job for GunzipJob {
    const NAME: &'static str = "gunzip";
    type Output = Gunzipped;

    fn run(self, mut body: &[u8]) -> Gunzipped {
        let (mut bytes, mut is_damaged) = (Vec::new(), false);
        // Member by member, since other bytes may follow the last.
        while body.starts_with(GZIP_MAGIC) && bytes.len() < self.max_bytes && !is_damaged {
            let room = (self.max_bytes - bytes.len()) as u64;
            is_damaged = GzDecoder::new(&mut body).take(room).read_to_end(&mut bytes).is_err();
        }
        Gunzipped { bytes: bytes.into(), is_damaged }
    }
}
