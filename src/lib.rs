//! Every fast solver has a slow twin.

pub mod solvers;

#[cfg(feature = "cli")]
mod expr;
#[cfg(feature = "cli")]
mod rules;
