//! Grundy's game: a move splits a heap into two of different sizes.

use crate::budget::{GaveUp, at_most};
use crate::mex::Options;

const MAX_HEAP: usize = 25_000;

/// The nim-values of the heaps `0..=last`. Gives up above 25,000.
pub fn nim_values(last: u64) -> Result<Vec<u32>, GaveUp> {
    let mut values: Vec<u32> = Vec::new();
    let mut options = Options::default();
    for heap in 0..=at_most(last, MAX_HEAP)? {
        for smaller in (1..).take_while(|&smaller| smaller + smaller < heap) {
            options.insert(values[smaller] ^ values[heap - smaller]);
        }
        values.push(options.take_mex());
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_values() {
        assert_eq!(nim_values(13).unwrap(), [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]);
    }

    #[test]
    fn gives_up_on_a_large_heap() {
        assert_eq!(nim_values(25_001), Err(GaveUp));
    }
}
