//! Names of games and files of moves; what is accepted can be solved.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slowtwin::fuzzing::games::notation(bytes));
