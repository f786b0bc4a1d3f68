//! The response to a batch of any kind.

use axum::{
    http::{
        HeaderMap, HeaderValue,
        header::{CACHE_CONTROL, ETAG, RETRY_AFTER},
    },
    response::Response,
};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    domain::{Code, Refusal},
    http::{
        batch_counts::ItemCounts,
        headers::{self, COMPRESS_FROM_BYTES},
        problem,
        response::{FOR_A_DAY, not_modified},
        state::AppState,
    },
};

/// A batch's answers, written out.
pub struct BatchBody {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
    /// For each item, the code of its refusal if it has one.
    pub codes: Vec<Option<Code>>,
}

impl BatchBody {
    /// Sends it, with `Retry-After` if any item is worth sending again.
    pub fn send(self, state: &AppState) -> Result<Response, Refusal> {
        let (is_worth_retrying, counts) = (self.is_worth_retrying(), self.counts());
        let media_type = HeaderValue::from_static(self.media_type);
        let mut response = state.response_budget.send(media_type, self.bytes.into_boxed_slice().into())?;
        if is_worth_retrying {
            response.headers_mut().insert(RETRY_AFTER, problem::RETRY_SECONDS);
        }
        response.extensions_mut().insert(counts);
        Ok(response)
    }

    /// Sends it in answer to a `GET`. Caches may keep it, unless an item could fare better next time.
    pub fn send_cacheable(self, state: &AppState, request: &HeaderMap) -> Result<Response, Refusal> {
        if self.is_worth_retrying() || self.codes.contains(&Some(Code::Internal)) {
            let mut response = self.send(state)?;
            response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
            return Ok(response);
        }
        let tag = headers::entity_tag(xxh3_64(&self.bytes), self.bytes.len() >= COMPRESS_FROM_BYTES);
        let counts = self.counts();
        let mut response =
            if headers::has_current_copy(request, &tag) { not_modified() } else { self.send(state)? };
        response.headers_mut().extend([(ETAG, tag), (CACHE_CONTROL, FOR_A_DAY)]);
        response.extensions_mut().insert(counts);
        Ok(response)
    }

    fn is_worth_retrying(&self) -> bool {
        self.codes.iter().any(|code| matches!(code, Some(Code::Overloaded | Code::DeadlineExceeded)))
    }

    fn counts(&self) -> ItemCounts {
        self.codes.iter().map(|code| code.map_or(200, |code| problem::describe(code).0.as_u16())).collect()
    }
}
