//! The spec parser; whatever a spec generates or shrinks to, it validates.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slowtwin::fuzzing::spec::spec(bytes));
