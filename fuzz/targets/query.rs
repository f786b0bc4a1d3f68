//! A query string, on every route.

#![no_main]

libfuzzer_sys::fuzz_target!(|query: &str| {
    knightwalk_fuzz::check_every_route(|params| params.add_query(query));
});
