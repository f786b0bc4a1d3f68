//! A body, as JSON or a form in any encoding, on every route.

#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    knightwalk_fuzz::check_every_route(|params| params.add_body(body));
});
