//! Subtract-a-square: a move takes a positive square from the heap.

use crate::budget::{GaveUp, at_most};
use crate::mex::Options;

const MAX_HEAP: usize = 300_000;

/// The nim-values of the heaps `0..=last`. Gives up above 300,000.
pub fn nim_values(last: u64) -> Result<Vec<u32>, GaveUp> {
    let mut values = Vec::new();
    let mut options = Options::default();
    for heap in 0..=at_most(last, MAX_HEAP)? {
        for root in 1..=heap.isqrt() {
            options.insert(values[heap - root * root]);
        }
        values.push(options.take_mex());
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pattern_of_five_breaks_at_25() {
        let values = nim_values(25).unwrap();
        assert_eq!(values[..25], [0, 1, 0, 1, 2].repeat(5));
        assert_eq!(values[25], 3);
    }

    #[test]
    fn gives_up_on_a_huge_heap() {
        assert_eq!(nim_values(10_000_000), Err(GaveUp));
    }
}
