//! `slowtwin explore`, as its users run it.

#![cfg(feature = "cli")]

mod explore {
    mod answers;
    mod mistakes;
    mod output;
    mod random;
    mod run;
    mod twins;
}
