//! Rewrites a finished answer in another format.

use super::{EncodedAnswer, Engine, Reply, RequestOptions};
use crate::{domain::Refusal, solver::Cost};

impl Engine {
    /// Replaces the bytes of `reply` by what `convert` makes of them. A large answer takes many
    /// milliseconds, so this runs on the pool as a solve does. The cache keeps only the original.
    ///
    /// Refuses work that is too costly, finds the queue full, or runs out of time.
    pub async fn convert(
        &self,
        reply: Reply,
        cost: Cost,
        convert: fn(&[u8]) -> Vec<u8>,
        options: RequestOptions,
    ) -> Result<Reply, Refusal> {
        self.limits.check(cost)?;
        let Reply { answer, source } = reply;
        let converted = self.pool.run(cost, move |_| Ok(EncodedAnswer::new(convert(&answer.json))));
        Ok(Reply { answer: self.with_deadline(options.deadline, converted).await?, source })
    }
}
