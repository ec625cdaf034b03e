//! Step budgets. Unlike a clock, they make an oracle give up on the same inputs on every machine.

use std::fmt;

/// The input is too large for the oracle, which says nothing about the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GaveUp;

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the oracle gave up: the input is too large for it")
    }
}

impl std::error::Error for GaveUp {}

/// The steps that are left.
pub(crate) struct Budget(pub(crate) usize);

impl Budget {
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), GaveUp> {
        self.0 = self.0.checked_sub(steps).ok_or(GaveUp)?;
        Ok(())
    }
}

/// Admits a size from the input, before anything is allocated for it.
pub(crate) fn at_most(size: impl TryInto<usize>, limit: usize) -> Result<usize, GaveUp> {
    size.try_into().ok().filter(|&size| size <= limit).ok_or(GaveUp)
}
