//! Reading bodies, within bounds on their size, their time and their memory together.

use std::time::{Duration, Instant};

use axum::{
    body::{Body, HttpBody},
    http::{HeaderMap, Uri, header::EXPECT},
};
use http_body_util::{BodyExt, Limited};
use tokio::time::timeout_at;

use crate::{
    domain::{Code, Refusal},
    engine::{Budget, Claim, MIB},
};

/// The size of one body.
pub const BODY_BYTES: usize = MIB;
/// The size of a path with its query.
pub const URL_BYTES: usize = 16 * 1024;

const MEMORY: usize = 16 * BODY_BYTES;
/// How much of a refused body is read and thrown away.
const DISCARDED_BYTES: usize = 32 * BODY_BYTES;

/// The path with its query, as the caller spelled them.
pub fn url(uri: &Uri) -> &str {
    uri.path_and_query().map_or("", |url| url.as_str())
}

pub struct Intake {
    memory: Budget,
    patience: Duration,
}

/// A whole body, which counts against the budget until it is dropped.
pub struct Received<'a> {
    pub bytes: Vec<u8>,
    claim: Claim<'a>,
}

impl Intake {
    pub fn new(patience: Duration) -> Self {
        Self { memory: Budget::new(MEMORY), patience }
    }

    pub async fn read(
        &self,
        headers: &HeaderMap,
        mut body: Body,
        deadline: Instant,
    ) -> Result<Received<'_>, Refusal> {
        let mut received = Received { bytes: Vec::new(), claim: self.memory.claim() };
        if body.is_end_stream() {
            return Ok(received);
        }
        let due = deadline.min(Instant::now() + self.patience).into();
        match timeout_at(due, received.fill(&mut body)).await {
            Ok(Ok(())) => Ok(received),
            Ok(Err(refusal)) => {
                // Many clients read nothing until they have sent everything, and closing the
                // connection under them would lose the refusal. One that asked first sends nothing.
                if !(received.bytes.is_empty() && headers.contains_key(EXPECT)) {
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

impl Received<'_> {
    async fn fill(&mut self, body: &mut Body) -> Result<(), Refusal> {
        let too_large = || {
            let detail = format!("The body is over {} MiB. Send less at once.", BODY_BYTES / MIB);
            Refusal::new(Code::TooLarge, detail)
        };
        if body.size_hint().lower() > BODY_BYTES as u64 {
            return Err(too_large());
        }
        while let Some(frame) = body.frame().await {
            let frame =
                frame.map_err(|_| Refusal::new(Code::InvalidBody, "The body broke off. Send it again."))?;
            let Some(data) = frame.data_ref() else { continue };
            if self.bytes.len() + data.len() > BODY_BYTES {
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
