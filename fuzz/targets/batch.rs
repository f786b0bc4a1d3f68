//! The body of a batch, and each question in it.

#![no_main]

use knightwalk::internals::{api::ENDPOINTS, http::parse_batch};
use knightwalk_fuzz::{check, check_refusal};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match parse_batch(ENDPOINTS, text) {
        Ok((_, questions)) => questions.for_each(check),
        Err(refusal) => check_refusal(&refusal),
    }
});
