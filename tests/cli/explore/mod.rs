//! `slowtwin explore`, as its users run it.

mod answers;
mod mistakes;
mod output;
mod random;
mod run;
mod twins;
