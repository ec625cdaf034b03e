//! The rules parser; the oracles agree with whatever is explored.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slowtwin::fuzzing::rules::rules(bytes));
