//! Draws cases, runs both twins, shrinks what disagrees and counts what was seen.
//!
//! Knows no problem. A case travels one way: draw, input, both twins, verdict, shrink, report.

mod check;
mod draw;
mod drawn;
mod driver;
mod environment;
mod failure;
mod mutants;
mod panics;
pub(crate) mod parallel;
mod problem;
mod record;
mod regressions;
mod report;
mod schedule;
mod shrink;
mod solver;
mod statistics;
mod steps;
mod twins;
mod watch;
mod writer;

pub use check::{Check, fuzz};
pub use draw::{Draw, GraphShape};
pub use drawn::Drawn;
pub use driver::Run;
pub use failure::{Failure, FailureKind};
pub use mutants::{Mutant, MutantReport};
pub use problem::{Floor, NoAnswer, Problem, Scope};
pub use report::{Report, Verdict};
pub use shrink::Shrinker;
pub use statistics::{Statistics, Tally};
pub use steps::stepwise;
pub use twins::Twins;
pub use writer::Writer;

#[cfg(any(test, fuzzing))]
pub(crate) use check::fuzz_solver;
pub(crate) use draw::{Breach, Ends, FULL_SIZE, Key, Parts};
pub(crate) use driver::{Settings, run};
pub(crate) use failure::Twin;
pub(crate) use mutants::hunt;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub use regressions::fuzz_regressions;
pub(crate) use report::Breakdown;
pub(crate) use schedule::{Origin, Part, Schedule, Shard};
#[cfg(any(test, fuzzing))]
pub(crate) use shrink::Predicate;
pub(crate) use shrink::{Outside, Renaming, Values, Vertices, shrink_candidates};
pub(crate) use solver::{Fault, Solver, compare};
pub(crate) use watch::WORKER_STACK_BYTES;
pub(crate) use writer::{Size, answer_text, case_digest, hash_bytes, input_text};
