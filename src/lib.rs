//! Every fast solver has a slow twin.

// The command line is the only user of much of the crate-private code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod problems;
pub mod solvers;

mod harness;
mod text;

#[cfg(feature = "cli")]
mod claims;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod expr;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod rules;
#[cfg(feature = "cli")]
mod spec;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use harness::{
    Check, Draw, Failure, FailureKind, Floor, Mutant, MutantReport, NoAnswer, Problem, Report, Run,
    Scope, Shrinker, Statistics, Tally, Twins, Verdict, Writer, fuzz,
};
