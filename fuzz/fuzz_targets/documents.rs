//! Flags' numbers, claims files, reports, shards and b-files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slowtwin::fuzzing::documents(bytes));
