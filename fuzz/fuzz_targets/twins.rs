//! Bytes drive each problem's generator; the input is valid and both twins agree.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slowtwin::fuzzing::twins(bytes));
