//! The expression parser, and its evaluator against a plain one.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slowtwin::fuzzing::rules::expression(bytes));
