//! The periods of finite subtraction games, one set at a time.

use crate::budget::{Budget, GaveUp, at_most};
use crate::period::{self, Period};
use crate::subtraction;

const MAX_LENGTH: usize = 1 << 18;
const MAX_CENSUS_MOVE: usize = 16;
const STEPS: usize = 150_000_000;
/// What remembering a window costs, in steps, on top of reading it.
const STEPS_TO_REMEMBER: usize = 50;

/// Which sequence over the heaps is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sequence {
    /// Win or lose, under normal play.
    Outcomes,
    /// The nim-values.
    NimValues,
}

/// The least preperiod and period of the game with these moves.
pub fn period_of(moves: &[u64], sequence: Sequence) -> Result<Period, GaveUp> {
    period_within(moves, sequence, &mut Budget(STEPS))
}

/// The longest period among all sets whose largest move is `largest_move`.
pub fn longest_period(largest_move: u32, sequence: Sequence) -> Result<u64, GaveUp> {
    at_most(largest_move, MAX_CENSUS_MOVE)?;
    let largest = u64::from(largest_move);
    let mut budget = Budget(STEPS);
    let mut longest = 0;
    for subset in 0..(1_u32 << largest) / 2 {
        let smaller = (1..largest).filter(|take| subset >> (take - 1) & 1 == 1);
        let moves: Vec<_> = smaller.chain([largest]).collect();
        longest = longest.max(period_within(&moves, sequence, &mut budget)?.period);
    }
    Ok(longest as u64)
}

fn period_within(moves: &[u64], sequence: Sequence, budget: &mut Budget) -> Result<Period, GaveUp> {
    // No move looks further back than the largest, so that many values decide the next.
    let window = at_most(moves.iter().copied().max().unwrap_or(1), MAX_LENGTH)?;
    let mut length = (4 * window).next_power_of_two();
    loop {
        at_most(length, MAX_LENGTH)?;
        budget.spend(length.saturating_mul(moves.len() + window + STEPS_TO_REMEMBER))?;
        let last_heap = length as u64 - 1;
        let values = match sequence {
            Sequence::Outcomes => {
                subtraction::cold(moves, last_heap)?.into_iter().map(u32::from).collect()
            }
            Sequence::NimValues => subtraction::nim_values(moves, last_heap)?,
        };
        if let Some(period) = period::least(&values, window) {
            return Ok(period);
        }
        length *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Sequence::{NimValues, Outcomes};

    #[test]
    fn the_two_sequences_can_differ() {
        assert_eq!(period_of(&[1, 4, 10], Outcomes), Ok(Period { preperiod: 11, period: 11 }));
        assert_eq!(period_of(&[1, 4, 10], NimValues), Ok(Period { preperiod: 16, period: 11 }));
        assert_eq!(period_of(&[2, 3, 5, 8, 9, 10], Outcomes).unwrap().period, 13);
        assert_eq!(period_of(&[2, 3, 5, 8, 9, 10], NimValues).unwrap().period, 26);
    }

    #[test]
    fn the_family_of_althoefer_and_bueltermann_has_cubic_periods() {
        for s in 1..=5 {
            let found = period_of(&[s, 4 * s, 12 * s + 1, 16 * s + 1], Outcomes).unwrap();
            assert_eq!(found.period as u64, 56 * s * s * s + 52 * s * s + 9 * s + 1);
        }
    }

    #[test]
    fn the_longest_periods() {
        assert_eq!(longest_period(1, Outcomes), Ok(2));
        assert_eq!(longest_period(7, Outcomes), Ok(22));
        assert_eq!(longest_period(10, Outcomes), Ok(45));
    }

    #[test]
    fn gives_up_on_large_moves() {
        assert_eq!(period_of(&[u64::MAX], Outcomes), Err(GaveUp));
        assert_eq!(period_of(&[1, 50_000], NimValues), Err(GaveUp));
        assert_eq!(longest_period(64, Outcomes), Err(GaveUp));
    }
}
