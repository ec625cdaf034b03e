//! Nim: a move takes any positive number from one heap.

use crate::{GaveUp, Outcome, heaps};

/// How a game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Play {
    /// The player who cannot move loses.
    Normal,
    /// The player who cannot move wins.
    Misere,
}

/// The outcome for the player to move, by the game tree of all heaps together.
pub fn outcome(play: Play, heaps: &[u64]) -> Result<Outcome, GaveUp> {
    heaps::outcome(heaps, |heap| (1..heap + 1).rev(), |_| Outcome::win_if(play == Play::Misere))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_bouton() {
        for [a, b, c] in (0..216).map(|i| [i / 36, i / 6 % 6, i % 6]) {
            let wins = a ^ b ^ c != 0;
            let all_small = a.max(b).max(c) <= 1;
            assert_eq!(outcome(Play::Normal, &[a, b, c]), Ok(Outcome::win_if(wins)));
            assert_eq!(outcome(Play::Misere, &[a, b, c]), Ok(Outcome::win_if(wins != all_small)));
        }
    }

    #[test]
    fn gives_up_on_many_positions_or_moves() {
        assert_eq!(outcome(Play::Normal, &[10_u64.pow(18), 1]), Err(GaveUp));
        assert_eq!(outcome(Play::Normal, &[1_500, 1_500]), Err(GaveUp));
    }
}
