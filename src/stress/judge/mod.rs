//! The word on one output: by a comparison, a checker or an interactor.

mod checker;
mod comparison;
mod interaction;

pub(super) use checker::{Decision, Files, Role, decision};
pub(super) use comparison::{Comparison, Leniency, Spacing, Tolerance};
pub(super) use interaction::{Blame, blame, transcript};
