//! Any game given by its rules, cycles allowed.

use std::collections::HashMap;
use std::hash::Hash;

use crate::budget::{Budget, GaveUp, at_most};
use crate::minimax::{self, MAX_MOVES, MAX_POSITIONS};
use crate::{Outcome, Value};

/// The value of each start, by game trees of growing depth.
///
/// `at_end` is what the player to move gets where there is no move. Gives up if more than 100,000
/// positions can be reached.
pub fn values<P: Clone + Eq + Hash>(
    starts: &[P],
    moves: impl Fn(&P) -> Vec<P>,
    at_end: impl Fn(&P) -> Outcome,
) -> Result<Vec<Value>, GaveUp> {
    at_most(starts.len(), MAX_POSITIONS)?;
    let mut seen = Numbering { positions: Vec::new(), numbers: HashMap::new() };
    let starts = seen.number(starts)?;
    let mut options = Vec::new();
    let mut budget = Budget(MAX_MOVES);
    while let Some(position) = seen.positions.get(options.len()) {
        let next = moves(position);
        budget.spend(next.len())?;
        options.push(seen.number(&next)?);
    }
    let values = minimax::values(&options, |number| at_end(&seen.positions[number]))?;
    Ok(starts.into_iter().map(|number| values[number]).collect())
}

struct Numbering<P> {
    positions: Vec<P>,
    numbers: HashMap<P, usize>,
}

impl<P: Clone + Eq + Hash> Numbering<P> {
    fn number(&mut self, positions: &[P]) -> Result<Vec<usize>, GaveUp> {
        let number_one = |position: &P| {
            if let Some(&number) = self.numbers.get(position) {
                return Ok(number);
            }
            let number = at_most(self.positions.len(), MAX_POSITIONS - 1)?;
            self.positions.push(position.clone());
            self.numbers.insert(position.clone(), number);
            Ok(number)
        };
        positions.iter().map(number_one).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Value::{Draw, Lose, Win};

    fn stones_with_doubling(bound: i32) -> Vec<Value> {
        let moves = |&n: &i32| {
            let next = [n - 1, n - 3, n - 4, 2 * n].into_iter();
            next.filter(|next| n > 0 && (0..=bound).contains(next)).collect()
        };
        values(&Vec::from_iter(0..=bound), moves, |_| Outcome::Lose).unwrap()
    }

    #[test]
    fn a_higher_bound_turns_stones_with_doubling_into_draws() {
        let (low, high) = (stones_with_doubling(12), stones_with_doubling(30));
        assert_eq!(low[..7], [Lose(0), Win(1), Lose(2), Win(1), Win(1), Win(3), Win(3)]);
        assert_eq!(low[7..], [Lose(4), Win(5), Lose(6), Win(5), Win(5), Win(7)]);
        assert_eq!(high[..7], low[..7]);
        assert_eq!(high[7..], [Draw; 24]);
    }

    #[test]
    fn an_end_may_be_won_or_drawn() {
        let moves = |n: &u32| Vec::from_iter(n.checked_sub(2));
        let at_end = |&n: &u32| if n == 0 { Outcome::Win } else { Outcome::Draw };
        assert_eq!(
            values(&[4, 3, 2, 0, 4], moves, at_end).unwrap(),
            [Win(2), Draw, Lose(1), Win(0), Win(2)]
        );
    }

    #[test]
    fn manages_20_000_positions_at_depth_100() {
        let moves = |&n: &u32| (200..210).filter_map(|take| n.checked_sub(take)).collect();
        assert!(values(&Vec::from_iter(0..20_000), moves, |_| Outcome::Lose).is_ok());
    }

    #[test]
    fn takes_100_000_positions_and_no_more() {
        let fan = |count| move |&n: &u32| if n == 0 { (1..count).collect() } else { vec![] };
        assert_eq!(values(&[0], fan(100_000), |_| Outcome::Lose), Ok(vec![Win(1)]));
        assert_eq!(values(&[0], fan(100_001), |_| Outcome::Lose), Err(GaveUp));
    }

    #[test]
    fn gives_up_on_an_endless_game() {
        assert_eq!(values(&[0_u64], |n| vec![n + 1], |_| Outcome::Lose), Err(GaveUp));
    }
}
