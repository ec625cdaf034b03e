//! A game on a directed graph, cycles allowed, in which the player who cannot move loses.

use crate::budget::{GaveUp, at_most};
use crate::minimax::{self, MAX_MOVES, MAX_POSITIONS};
use crate::{Outcome, Value};

/// A move that either player may make.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    /// The vertex before it.
    pub from: usize,
    /// The vertex after it.
    pub to: usize,
}

/// The value of each of the `n` vertices, by game trees of growing depth.
pub fn values(n: usize, moves: &[Move]) -> Result<Vec<Value>, GaveUp> {
    at_most(moves.len(), MAX_MOVES)?;
    let mut options = vec![Vec::new(); at_most(n, MAX_POSITIONS)?];
    for &Move { from, to } in moves {
        options[from].push(to);
    }
    minimax::values(&options, |_| Outcome::Lose)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Value::{Draw, Lose, Win};

    fn moves(list: &[(usize, usize)]) -> Vec<Move> {
        list.iter().map(|&(from, to)| Move { from, to }).collect()
    }

    #[test]
    fn the_winner_hurries_and_the_loser_delays() {
        let moves = moves(&[(1, 0), (2, 1), (3, 2), (4, 1), (4, 3), (5, 4), (5, 0)]);
        assert_eq!(values(6, &moves).unwrap(), [Lose(0), Win(1), Lose(2), Win(3), Lose(4), Win(1)]);
    }

    #[test]
    fn a_cycle_saves_only_who_would_lose() {
        let moves = moves(&[(1, 0), (1, 1), (2, 1), (2, 2)]);
        assert_eq!(values(3, &moves).unwrap(), [Lose(0), Win(1), Draw]);
    }

    #[test]
    fn gives_up_on_large_or_deep_games() {
        let chain: Vec<_> = (1..50_000).map(|from| Move { from, to: from - 1 }).collect();
        assert_eq!(values(1_000, &chain[..999]).unwrap()[999], Win(999));
        assert_eq!(values(50_000, &chain), Err(GaveUp));
        assert_eq!(values(10_000_000, &[]), Err(GaveUp));
    }
}
