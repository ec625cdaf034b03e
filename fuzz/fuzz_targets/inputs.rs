//! The input readers of all problems.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slowtwin::fuzzing::inputs(bytes));
