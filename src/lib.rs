//! Every fast solver has a slow twin.

pub mod solvers;
