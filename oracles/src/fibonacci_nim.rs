//! Fibonacci nim: a move takes at least one, and at most twice what the move before it took.

use crate::Outcome;
use crate::budget::{GaveUp, at_most};

const MAX_HEAP: usize = 4_000;

/// The outcome for the player who may take at most `q` of `n`. Gives up on `n` above 4,000.
pub fn outcome(n: u64, q: u64) -> Result<Outcome, GaveUp> {
    let n = at_most(n, MAX_HEAP)?;
    // Indexed by the heap and the limit. A limit above the heap allows no more than the heap does.
    let mut wins = vec![false; (n + 1) * (n + 1)];
    let index = |heap: usize, limit: usize| heap * (n + 1) + limit.min(heap);
    for heap in 1..=n {
        for limit in 1..=heap {
            let by_taking_less = wins[index(heap, limit - 1)];
            wins[index(heap, limit)] = by_taking_less || !wins[index(heap - limit, 2 * limit)];
        }
    }
    Ok(Outcome::win_if(wins[index(n, q.min(n as u64) as usize)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lost_openings_are_the_fibonacci_numbers() {
        let lost: Vec<_> = (1..100).filter(|&n| outcome(n, n - 1) == Ok(Outcome::Lose)).collect();
        assert_eq!(lost, [1, 2, 3, 5, 8, 13, 21, 34, 55, 89]);
    }

    #[test]
    fn the_least_zeckendorf_term_wins() {
        // 1000 = 987 + 13
        assert_eq!(outcome(1000, 12), Ok(Outcome::Lose));
        assert_eq!(outcome(1000, 13), Ok(Outcome::Win));
        assert_eq!(outcome(5, u64::MAX), Ok(Outcome::Win));
        assert_eq!(outcome(0, 1), Ok(Outcome::Lose));
    }

    #[test]
    fn gives_up_on_a_huge_heap() {
        assert_eq!(outcome(u64::MAX, 1), Err(GaveUp));
    }
}
