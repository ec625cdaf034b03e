//! Numbers states in the order in which they are met.
//!
//! All values lie in one vector, and an open-addressed index finds them: 8 bytes a variable and 11
//! to 22 a state. A map keyed by vectors would pay an allocation and a pointer for each state, since
//! their width is known only at run time.

use std::hash::BuildHasher;
use std::hint::black_box;

use rustc_hash::FxBuildHasher;

#[derive(Clone, Debug)]
pub(super) struct Table {
    width: usize,
    len: usize,
    values: Vec<i64>,
    /// A power of two long, and at most three quarters full.
    slots: Vec<Slot>,
}

/// The hash lets a probe pass other states, and the index grow, without reading any values.
#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    id: u32,
}

const EMPTY: Slot = Slot { hash: 0, id: u32::MAX };

impl Table {
    /// A table for states of `width` values. The caller keeps it below 2^31 states.
    pub(super) fn new(width: usize) -> Table {
        Table { width, len: 0, values: Vec::new(), slots: vec![EMPTY; 16] }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn state(&self, id: u32) -> &[i64] {
        &self.values[id as usize * self.width..][..self.width]
    }

    pub(super) fn find(&self, state: &[i64]) -> Option<u32> {
        self.probe(state, hash(state)).ok()
    }

    /// The number of `state`, which is the next free one if it is new.
    pub(super) fn insert(&mut self, state: &[i64]) -> u32 {
        self.insert_hashed(state, hash(state))
    }

    /// Inserts states that lie end to end in `values`, and puts their numbers in `ids`.
    ///
    /// A large table is all cache misses. Reading every state's slot first, with nothing that waits
    /// for the result, lets the processor overlap them.
    pub(super) fn insert_all(&mut self, values: &[i64], ids: &mut Vec<u32>) {
        ids.clear();
        ids.extend(values.chunks_exact(self.width).map(hash));
        let mask = self.slots.len() - 1;
        black_box(ids.iter().fold(0, |sum, &hash| sum ^ self.slots[hash as usize & mask].id));
        for (state, id) in values.chunks_exact(self.width).zip(ids) {
            *id = self.insert_hashed(state, *id);
        }
    }

    fn insert_hashed(&mut self, state: &[i64], hash: u32) -> u32 {
        self.probe(state, hash).unwrap_or_else(|free| {
            let id = self.len as u32;
            self.slots[free] = Slot { hash, id };
            self.values.extend_from_slice(state);
            self.len += 1;
            if self.len > self.slots.len() / 4 * 3 {
                self.grow();
            }
            id
        })
    }

    /// The number of `state`, or else the free slot where it belongs.
    fn probe(&self, state: &[i64], hash: u32) -> Result<u32, usize> {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        loop {
            let slot = self.slots[at];
            if slot.id == EMPTY.id {
                return Err(at);
            }
            if slot.hash == hash && self.state(slot.id).iter().eq(state) {
                return Ok(slot.id);
            }
            at = (at + 1) & mask;
        }
    }

    fn grow(&mut self) {
        let mut slots = vec![EMPTY; self.slots.len() * 2];
        let mask = slots.len() - 1;
        for slot in self.slots.iter().filter(|slot| slot.id != EMPTY.id) {
            let mut at = slot.hash as usize & mask;
            while slots[at].id != EMPTY.id {
                at = (at + 1) & mask;
            }
            slots[at] = *slot;
        }
        self.slots = slots;
    }
}

/// States lie on lattices, which a hash that is linear in its input would pile into long runs. The
/// hash of bytes is not linear, and so not fooled.
fn hash(state: &[i64]) -> u32 {
    let mix = |hash: u64, value: &i64| FxBuildHasher.hash_one((hash ^ *value as u64).to_le_bytes());
    state.iter().fold(0, mix) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_survive_growth_and_equal_hashes() {
        let state = |id: u32| [i64::from(id % 600) << 40, -i64::from(id / 600)];
        let mut table = Table::new(2);
        let ids = 0..300_000;
        let hashes: std::collections::HashSet<_> = ids.clone().map(|id| hash(&state(id))).collect();
        assert!((299_900..300_000).contains(&hashes.len()), "a few states must share a hash");
        assert!(ids.clone().all(|id| table.insert(&state(id)) == id));
        assert!(ids.clone().all(|id| table.insert(&state(id)) == id));
        assert!(ids.clone().all(|id| table.state(id) == state(id)));
        assert_eq!((table.len(), table.find(&[1, 1])), (300_000, None));
    }
}
