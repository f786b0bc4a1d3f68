//! Reads request bodies, within bounds on the size and the time of each, and on the memory of all.

use std::time::{Duration, Instant};

use axum::{
    body::{Body, HttpBody},
    http::{HeaderMap, header::EXPECT},
};
use http_body_util::{BodyExt, Limited};
use tokio::time::timeout_at;

use crate::{
    domain::{Code, Refusal},
    engine::{Budget, Claim, MIB},
};

/// The greatest size of one body.
pub const MAX_BODY_BYTES: usize = MIB;
/// The memory for all the bodies that are being read or parsed.
const TOTAL_BYTES: usize = 16 * MAX_BODY_BYTES;
/// How much of a refused body is read and thrown away.
const DISCARDED_BYTES: usize = 32 * MAX_BODY_BYTES;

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
    /// # Errors
    /// Refuses a body that is too large, too slow or broken, or for which no memory is left.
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
        let due = deadline.min(Instant::now() + self.body_timeout).into();
        match timeout_at(due, buffered.fill(&mut body)).await {
            Ok(Ok(())) => Ok(buffered),
            Ok(Err(refusal)) => {
                // Many clients read nothing until they have sent everything, and closing the
                // connection under them would lose the refusal. A client that sent `Expect:
                // 100-continue` is still waiting for permission, and so has nothing to discard.
                if !(buffered.bytes.is_empty() && headers.contains_key(EXPECT)) {
                    tokio::spawn(timeout_at(due, discard(body)));
                }
                Err(refusal)
            }
            Err(_) => {
                let detail = "The body did not arrive in time. Send it whole, right after the headers.";
                Err(Refusal::new(Code::RequestTimeout, detail))
            }
        }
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

async fn discard(body: Body) {
    let mut body = Limited::new(body, DISCARDED_BYTES);
    while let Some(Ok(_)) = body.frame().await {}
}
