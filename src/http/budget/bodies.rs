//! Reads request bodies, within bounds on the size and the time of each, and on the memory of all.

use std::time::{Duration, Instant};

use axum::{
    body::{Body, HttpBody},
    http::{HeaderMap, header::CONTENT_ENCODING},
};
use http_body_util::BodyExt;
use tokio::time::timeout_at;

use crate::{
    domain::{Code, Refusal, quote},
    engine::{Budget, Claim, MIB},
    http::headers::list_items,
};

/// The greatest size of one body.
pub const MAX_BODY_BYTES: usize = MIB;
/// The memory for all the bodies that are being read or parsed.
const TOTAL_BYTES: usize = 16 * MAX_BODY_BYTES;
/// The bytes that a gzip file starts with, and that no text does.
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

pub struct BodyReader {
    memory: Budget,
    /// How long a caller may take to send a whole body.
    body_timeout: Duration,
}

/// A whole body, which counts against the budget until it is dropped.
pub struct BufferedBody<'a> {
    pub bytes: Vec<u8>,
    claim: Claim<'a>,
}

impl BodyReader {
    pub fn new(body_timeout: Duration) -> Self {
        Self { memory: Budget::new(TOTAL_BYTES), body_timeout }
    }

    /// Reads all of `body`, before both the body timeout and the request's `deadline`.
    ///
    /// Refuses a body that is compressed, too large, too slow or broken, or for which no memory is left.
    pub async fn read(
        &self,
        headers: &HeaderMap,
        mut body: Body,
        deadline: Instant,
    ) -> Result<BufferedBody<'_>, Refusal> {
        let mut buffered = BufferedBody { bytes: Vec::new(), claim: self.memory.claim() };
        if body.is_end_stream() {
            return Ok(buffered);
        }
        let is_compression = |coding: &&str| !coding.is_empty() && !coding.eq_ignore_ascii_case("identity");
        if let Some(coding) = list_items(headers, CONTENT_ENCODING).find(is_compression) {
            return Err(compressed(coding));
        }
        let due = deadline.min(Instant::now() + self.body_timeout).into();
        timeout_at(due, buffered.fill(&mut body)).await.map_err(|_| {
            let detail = "The body did not arrive in time. Send it whole, right after the headers.";
            Refusal::new(Code::RequestTimeout, detail)
        })??;
        if buffered.bytes.starts_with(GZIP_MAGIC) {
            return Err(compressed("gzip"));
        }
        Ok(buffered)
    }
}

impl BufferedBody<'_> {
    async fn fill(&mut self, body: &mut Body) -> Result<(), Refusal> {
        let too_large = || {
            let detail = format!("The body is over {} MiB. Send less at once.", MAX_BODY_BYTES / MIB);
            Refusal::new(Code::TooLarge, detail)
        };
        if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
            return Err(too_large());
        }
        while let Some(frame) = body.frame().await {
            let frame =
                frame.map_err(|_| Refusal::new(Code::InvalidBody, "The body broke off. Send it again."))?;
            let Some(data) = frame.data_ref() else { continue };
            if self.bytes.len() + data.len() > MAX_BODY_BYTES {
                return Err(too_large());
            }
            self.claim.grow(data.len())?;
            self.bytes.extend_from_slice(data);
        }
        Ok(())
    }
}

fn compressed(coding: &str) -> Refusal {
    let detail = format!(
        "The body is encoded as {}, which the service does not read. Send it uncompressed, with no \
         Content-Encoding.",
        quote(coding),
    );
    Refusal::new(Code::UnsupportedEncoding, detail)
}
