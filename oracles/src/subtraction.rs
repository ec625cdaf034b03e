//! Subtraction games: a move takes a member of a fixed set of positive numbers from one heap.

use crate::budget::{Budget, GaveUp, at_most};
use crate::mex::Options;
use crate::{Outcome, heaps};

const MAX_HEAP: usize = 4_000_000;
const STEPS: usize = 150_000_000;

/// How a game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Convention {
    /// The player who cannot move loses.
    Normal,
    /// The player who cannot move wins.
    Misere,
    /// The player who empties all heaps wins, and being stuck elsewhere is a draw.
    Zero,
}

/// The outcome for the player to move, by the game tree of all heaps together.
pub fn outcome(convention: Convention, moves: &[u64], heaps: &[u64]) -> Result<Outcome, GaveUp> {
    let moves = rising(moves);
    let at_end = |heaps: &[usize]| match convention {
        Convention::Normal => Outcome::Lose,
        Convention::Misere => Outcome::Win,
        Convention::Zero if heaps.iter().all(|&heap| heap == 0) => Outcome::Lose,
        Convention::Zero => Outcome::Draw,
    };
    heaps::outcome(
        heaps,
        |heap| moves.iter().copied().take_while(move |&take| take <= heap),
        at_end,
    )
}

/// The nim-values of the heaps `0..=last_heap`.
pub fn nim_values(moves: &[u64], last_heap: u64) -> Result<Vec<u32>, GaveUp> {
    let last_heap = at_most(last_heap, MAX_HEAP)?;
    let moves = rising(moves);
    let mut values = Vec::with_capacity(last_heap + 1);
    let mut options = Options::default();
    let mut budget = Budget(STEPS);
    for heap in 0..=last_heap {
        let takes = fitting(&moves, heap);
        budget.spend(takes.len())?;
        for take in takes {
            options.insert(values[heap - take]);
        }
        values.push(options.take_mex());
    }
    Ok(values)
}

/// For each of the heaps `0..=last_heap`, whether the player to move loses under normal play.
pub fn cold(moves: &[u64], last_heap: u64) -> Result<Vec<bool>, GaveUp> {
    let last_heap = at_most(last_heap, MAX_HEAP)?;
    let moves = rising(moves);
    let mut cold = Vec::with_capacity(last_heap + 1);
    let mut budget = Budget(STEPS);
    for heap in 0..=last_heap {
        let takes = fitting(&moves, heap);
        // Large moves first: cold heaps tend to be denser among the small ones.
        let winning = takes.iter().rev().position(|take| cold[heap - take]);
        budget.spend(winning.unwrap_or(takes.len()))?;
        cold.push(winning.is_none());
    }
    Ok(cold)
}

/// The moves in rising order, without those that no admitted heap allows.
fn rising(moves: &[u64]) -> Vec<usize> {
    let mut moves: Vec<_> = moves.iter().filter_map(|&take| at_most(take, MAX_HEAP).ok()).collect();
    moves.sort_unstable();
    moves
}

fn fitting(rising: &[usize], heap: usize) -> &[usize] {
    &rising[..rising.partition_point(|&take| take <= heap)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use Convention::{Misere, Normal, Zero};
    use Outcome::{Draw, Lose, Win};

    #[test]
    fn stones_one_three_four() {
        let moves = [4, 1, 3];
        let lost = |convention| {
            Vec::from_iter((0..30).filter(|&n| outcome(convention, &moves, &[n]) == Ok(Lose)))
        };
        assert_eq!(lost(Normal), [0, 2, 7, 9, 14, 16, 21, 23, 28]);
        assert_eq!(lost(Misere), [1, 3, 8, 10, 15, 17, 22, 24, 29]);
        assert_eq!(nim_values(&moves, 13).unwrap(), [0, 1, 0, 1, 2, 3, 2].repeat(2));
        assert_eq!(cold(&moves, 3).unwrap(), [true, false, true, false]);
    }

    #[test]
    fn sums_obey_sprague_and_grundy() {
        let values = nim_values(&[2, 5, 7], 20).unwrap();
        for (a, b) in (0..20).flat_map(|a| (0..20).map(move |b| (a, b))) {
            let expected = Outcome::win_if(values[a] != values[b]);
            assert_eq!(outcome(Normal, &[2, 5, 7], &[a as u64, 0, b as u64]), Ok(expected));
        }
    }

    #[test]
    fn being_stuck_above_zero_is_a_draw() {
        let outcomes = [0, 1, 2, 3, 4, 5].map(|heap| outcome(Zero, &[2, 3], &[heap]).unwrap());
        assert_eq!(outcomes, [Lose, Draw, Win, Win, Draw, Lose]);
        assert_eq!(outcome(Zero, &[2], &[2, 1]), Ok(Draw));
        assert_eq!(outcome(Zero, &[2], &[]), Ok(Lose));
    }

    #[test]
    fn reaches_far_with_the_squares() {
        let squares: Vec<u64> = (1..=1024).map(|root| root * root).collect();
        let cold = cold(&squares, (1 << 20) - 1).unwrap();
        assert_eq!(cold.iter().filter(|&&cold| cold).count(), 14_421);
        let values = nim_values(&squares, 100_000).unwrap();
        assert!(values.iter().zip(&cold).all(|(&value, &cold)| cold == (value == 0)));
        assert_eq!(outcome(Normal, &squares, &[100_000]), Ok(Outcome::win_if(!cold[100_000])));
    }

    #[test]
    fn gives_up_on_huge_heaps_but_not_on_huge_moves() {
        assert_eq!(outcome(Normal, &[1], &[u64::MAX]), Err(GaveUp));
        assert_eq!(outcome(Normal, &[1], &[1; 100]), Err(GaveUp));
        assert_eq!(nim_values(&[1], u64::MAX), Err(GaveUp));
        assert_eq!(cold(&[1], u64::MAX), Err(GaveUp));
        assert_eq!(outcome(Normal, &[u64::MAX], &[5]), Ok(Lose));
    }
}
