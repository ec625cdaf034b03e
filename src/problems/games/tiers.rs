//! Tables that thousands of cases share.

use std::sync::OnceLock;

/// A short table for the usual heaps and a long one for the rest, each made when first needed.
pub(in crate::problems) struct Tiers<T, E> {
    last_heaps: [u64; 2],
    tables: [OnceLock<Result<T, E>>; 2],
    make: fn(u64) -> Result<T, E>,
}

impl<T, E: Clone> Tiers<T, E> {
    /// `make` must not use rayon: a thread that waits there may take up a case that needs the
    /// very table it is making.
    pub(in crate::problems) const fn new(
        last_heaps: [u64; 2],
        make: fn(u64) -> Result<T, E>,
    ) -> Self {
        Self { last_heaps, tables: [OnceLock::new(), OnceLock::new()], make }
    }

    /// A table that holds this heap, or `too_large`.
    pub(in crate::problems) fn holding(&self, heap: u64, too_large: E) -> Result<&T, E> {
        let tier = self.last_heaps.iter().position(|&last| heap <= last).ok_or(too_large)?;
        let table = self.tables[tier].get_or_init(|| (self.make)(self.last_heaps[tier]));
        table.as_ref().map_err(E::clone)
    }
}
