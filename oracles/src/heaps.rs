//! The game tree of several heaps, of which a move lowers one. It knows nothing of nim-values.

use crate::Outcome;
use crate::budget::{Budget, GaveUp, at_most};

const MAX_POSITIONS: usize = 4_000_000;
const STEPS: usize = 100_000_000;

/// The outcome of `start`, from those of all positions whose heaps are no larger.
///
/// `takes` lists what may be taken from a heap of a given size. `at_end` is what the player to
/// move gets from the heaps where nothing may.
pub(crate) fn outcome<I: Iterator<Item = usize>>(
    start: &[u64],
    takes: impl Fn(usize) -> I,
    at_end: impl Fn(&[usize]) -> Outcome,
) -> Result<Outcome, GaveUp> {
    // A position's index has its heaps as digits in a mixed radix, so every move lowers it.
    let mut radices = Vec::new();
    let mut positions = 1_usize;
    for &heap in start.iter().filter(|&&heap| heap > 0) {
        let radix = at_most(heap, MAX_POSITIONS)? + 1;
        positions = at_most(positions.saturating_mul(radix), MAX_POSITIONS)?;
        radices.push(radix);
    }
    let mut outcomes = Vec::with_capacity(positions);
    let mut heaps = vec![0; radices.len()];
    let mut budget = Budget(STEPS);
    for index in 0..positions {
        let mut best = None;
        let mut place = 1;
        'moves: for (&heap, radix) in heaps.iter().zip(&radices) {
            budget.spend(1)?;
            for take in takes(heap) {
                budget.spend(1)?;
                match outcomes[index - take * place] {
                    Outcome::Lose => {
                        best = Some(Outcome::Win);
                        break 'moves;
                    }
                    Outcome::Draw => best = Some(Outcome::Draw),
                    Outcome::Win => best = best.or(Some(Outcome::Lose)),
                }
            }
            place *= radix;
        }
        outcomes.push(best.unwrap_or_else(|| at_end(&heaps)));
        count_up(&mut heaps, &radices);
    }
    Ok(outcomes[positions - 1])
}

fn count_up(digits: &mut [usize], radices: &[usize]) {
    for (digit, &radix) in digits.iter_mut().zip(radices) {
        *digit += 1;
        if *digit < radix {
            return;
        }
        *digit = 0;
    }
}
