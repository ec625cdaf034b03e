//! Wythoff's game: a move takes any positive number from one of two heaps, or the same from both.

use crate::Outcome;
use crate::budget::{GaveUp, at_most};
use crate::mex::Options;

const MAX_HEAP: usize = 4_000;
const MAX_HEAP_FOR_NIM_VALUES: usize = 450;

/// The outcome for the player to move. Gives up on a heap above 4,000.
pub fn outcome(a: u64, b: u64) -> Result<Outcome, GaveUp> {
    let (a, b) = (at_most(a, MAX_HEAP)?, at_most(b, MAX_HEAP)?);
    Ok(table(a, b)[a][b])
}

/// The outcomes, indexed `[a][b]`, of all heaps up to `last`. Gives up above 4,000.
pub fn outcomes(last: u64) -> Result<Vec<Vec<Outcome>>, GaveUp> {
    let last = at_most(last, MAX_HEAP)?;
    Ok(table(last, last))
}

fn table(last_a: usize, last_b: usize) -> Vec<Vec<Outcome>> {
    // The moves from a position lead to just those before it in its row, column and diagonal. So
    // it is enough to remember which of these lines hold a loss so far.
    let mut in_row = vec![false; last_a + 1];
    let mut in_column = vec![false; last_b + 1];
    let mut in_diagonal = vec![false; last_a + last_b + 1];
    let mut table = vec![vec![Outcome::Win; last_b + 1]; last_a + 1];
    for a in 0..=last_a {
        for b in 0..=last_b {
            let diagonal = last_b + a - b;
            if !(in_row[a] || in_column[b] || in_diagonal[diagonal]) {
                table[a][b] = Outcome::Lose;
                in_row[a] = true;
                in_column[b] = true;
                in_diagonal[diagonal] = true;
            }
        }
    }
    table
}

/// The nim-values, indexed `[a][b]`, of all heaps up to `last`. Gives up above 450.
pub fn nim_values(last: u64) -> Result<Vec<Vec<u32>>, GaveUp> {
    let last = at_most(last, MAX_HEAP_FOR_NIM_VALUES)?;
    let mut values = vec![vec![0; last + 1]; last + 1];
    let mut options = Options::default();
    for a in 0..=last {
        for b in 0..=last {
            (1..=a).for_each(|take| options.insert(values[a - take][b]));
            (1..=b).for_each(|take| options.insert(values[a][b - take]));
            (1..=a.min(b)).for_each(|take| options.insert(values[a - take][b - take]));
            values[a][b] = options.take_mex();
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_cold_positions() {
        let cold = [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13)];
        for (a, b) in (0..14).flat_map(|a| (0..14).map(move |b| (a, b))) {
            assert_eq!(outcome(a, b), Ok(Outcome::win_if(!cold.contains(&(a.min(b), a.max(b))))));
        }
    }

    #[test]
    fn nim_values_are_zero_at_the_losses() {
        assert_eq!(
            nim_values(3).unwrap(),
            [[0, 1, 2, 3], [1, 2, 0, 4], [2, 0, 1, 5], [3, 4, 5, 6]]
        );
        let values = nim_values(100).unwrap().concat();
        let expected: Vec<_> = values.iter().map(|&value| Outcome::win_if(value != 0)).collect();
        assert_eq!(outcomes(100).unwrap().concat(), expected);
    }

    #[test]
    fn gives_up_on_large_heaps() {
        assert_eq!(outcome(1, u64::MAX), Err(GaveUp));
        assert_eq!(outcomes(4_001), Err(GaveUp));
        assert_eq!(nim_values(451), Err(GaveUp));
    }
}
