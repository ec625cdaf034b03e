//! A user's executable as a solver, an oracle, a generator or a checker.
//!
//! Programs run from their arguments, with no shell, under limits of time, memory and output. That
//! guards against mistakes, not against malice: it is no sandbox.

mod checker;
mod cleanup;
mod comparison;
mod executable;
mod generated;
mod helpers;
mod memory;
mod process;
mod saved;
mod source;
mod subject;

pub(crate) use checker::Checker;
pub(crate) use cleanup::Session;
pub(crate) use comparison::Comparison;
pub(crate) use executable::Executable;
pub(crate) use generated::Generated;
pub(crate) use helpers::{BruteForce, Generator};
pub(crate) use process::Limits;
pub(crate) use saved::SavedFailures;
pub(crate) use subject::{Judging, Subject};
