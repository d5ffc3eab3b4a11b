//! Every reader, under libFuzzer.

#![no_main]

#[path = "../tests/readers/check.rs"]
mod check;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check::check(input);
});
