//! The fast algorithms. They know nothing of the harness or of the oracles.

pub mod games;
pub mod search;
