//! Replays a strategy against every answer.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

use crate::{Outcome, Value};

/// Why a strategy does not keep its claim.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Flaw<P> {
    /// It is to move here, and has no reply.
    MissingReply(P),
    /// It makes a move that the rules do not allow.
    IllegalMove {
        /// The position before the move.
        from: P,
        /// The reply.
        to: P,
    },
    /// The game can end here with its loss.
    LostEnd(P),
    /// It should win, but the game can end here in a draw.
    DrawnEnd(P),
    /// It should win, but the game can return here for ever.
    Cycle(P),
    /// A game through here can take more plies than claimed.
    TooManyPlies(P),
}

impl<P: fmt::Debug> fmt::Display for Flaw<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Flaw::MissingReply(at) => write!(f, "the strategy has no reply at {at:?}"),
            Flaw::IllegalMove { from, to } => write!(f, "no move leads from {from:?} to {to:?}"),
            Flaw::LostEnd(at) => write!(f, "the strategy loses at {at:?}"),
            Flaw::DrawnEnd(at) => write!(f, "the strategy only draws at {at:?}"),
            Flaw::Cycle(at) => write!(f, "the game can return to {at:?} for ever"),
            Flaw::TooManyPlies(at) => write!(f, "a game through {at:?} outlasts the claim"),
        }
    }
}

impl<P: fmt::Debug> std::error::Error for Flaw<P> {}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Turn {
    Strategy,
    Opponent,
}

enum Visit {
    OnTheLine,
    Done { plies_left: usize },
}

/// A position on the line of play that is being followed.
struct Frame<P> {
    position: P,
    turn: Turn,
    untried: Vec<P>,
    plies_left: usize,
}

/// Checks that `reply` keeps `claim` from `start`, whatever the opponent does.
///
/// For a win it plays first and for a loss second, and must win within the claimed plies. For a
/// draw it plays first and must never lose. `at_end` is what the player to move gets where there
/// is no move. Each position is expanded once for each player to move in it. There is no budget,
/// so a draw must be claimed only where finitely many positions can be reached.
pub fn check<P: Clone + Eq + Hash>(
    start: &P,
    claim: Value,
    reply: impl Fn(&P) -> Option<P>,
    moves: impl Fn(&P) -> Vec<P>,
    at_end: impl Fn(&P) -> Outcome,
) -> Result<(), Flaw<P>> {
    let must_win = claim != Value::Draw;
    let (first, most_plies) = match claim {
        Value::Win(plies) => (Turn::Strategy, plies as usize),
        Value::Lose(plies) => (Turn::Opponent, plies as usize),
        Value::Draw => (Turn::Strategy, usize::MAX),
    };
    let enter = |position: P, turn: Turn| {
        let mut untried = moves(&position);
        if untried.is_empty() {
            let end = at_end(&position);
            match if turn == Turn::Strategy { end } else { end.opposite() } {
                Outcome::Lose => return Err(Flaw::LostEnd(position)),
                Outcome::Draw if must_win => return Err(Flaw::DrawnEnd(position)),
                Outcome::Draw | Outcome::Win => {}
            }
        } else if turn == Turn::Strategy {
            match reply(&position) {
                None => return Err(Flaw::MissingReply(position)),
                Some(to) if untried.contains(&to) => untried = vec![to],
                Some(to) => return Err(Flaw::IllegalMove { from: position, to }),
            }
        }
        Ok(Frame { position, turn, untried, plies_left: 0 })
    };

    let mut visits = HashMap::from([((start.clone(), first), Visit::OnTheLine)]);
    let mut line = vec![enter(start.clone(), first)?];
    while let Some(mut frame) = line.pop() {
        let Some(to) = frame.untried.pop() else {
            if let Some(before) = line.last_mut() {
                before.plies_left = before.plies_left.max(frame.plies_left + 1);
            }
            visits
                .insert((frame.position, frame.turn), Visit::Done { plies_left: frame.plies_left });
            continue;
        };
        let turn = if frame.turn == Turn::Strategy { Turn::Opponent } else { Turn::Strategy };
        let next = (to, turn);
        let visit = visits.get(&next);
        let plies_after = match visit {
            Some(Visit::OnTheLine) if must_win => return Err(Flaw::Cycle(next.0)),
            Some(&Visit::Done { plies_left }) => plies_left,
            Some(Visit::OnTheLine) | None => 0,
        };
        frame.plies_left = frame.plies_left.max(1 + plies_after);
        line.push(frame);
        if line.len() + plies_after > most_plies {
            return Err(Flaw::TooManyPlies(next.0));
        }
        if visit.is_none() {
            line.push(enter(next.0.clone(), turn)?);
            visits.insert(next, Visit::OnTheLine);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use Value::{Draw, Lose, Win};

    /// Plays the first listed move from each position, starting at 0.
    fn on_graph(list: &[(u32, u32)], claim: Value, end: Outcome) -> Result<(), Flaw<u32>> {
        let moves = |&at: &u32| Vec::from_iter(list.iter().filter(|m| m.0 == at).map(|m| m.1));
        check(&0, claim, |at| moves(at).first().copied(), moves, |_| end)
    }

    fn take_one_or_two(
        start: u32,
        claim: Value,
        reply: fn(&u32) -> Option<u32>,
    ) -> Result<(), Flaw<u32>> {
        check(&start, claim, reply, |&n| (n.saturating_sub(2)..n).collect(), |_| Outcome::Lose)
    }

    #[test]
    fn accepts_winning_strategies_however_deep() {
        let to_multiple_of_three = |n: &u32| Some(n - n % 3);
        assert_eq!(take_one_or_two(0, Lose(0), to_multiple_of_three), Ok(()));
        assert_eq!(take_one_or_two(7, Win(5), to_multiple_of_three), Ok(()));
        assert_eq!(take_one_or_two(300_000, Lose(200_000), to_multiple_of_three), Ok(()));
        assert_eq!(on_graph(&[(0, 1)], Lose(1), Outcome::Win), Ok(()));
    }

    #[test]
    fn refuses_missing_and_illegal_replies() {
        assert_eq!(take_one_or_two(4, Win(3), |_| None), Err(Flaw::MissingReply(4)));
        assert_eq!(
            take_one_or_two(4, Win(3), |_| Some(0)),
            Err(Flaw::IllegalMove { from: 4, to: 0 })
        );
    }

    #[test]
    fn only_a_draw_may_end_drawn_or_cycle_and_nothing_may_end_lost() {
        let (line, cycle) = ([(0, 1), (1, 2)], [(0, 1), (1, 0)]);
        assert_eq!(on_graph(&line, Win(9), Outcome::Lose), Err(Flaw::LostEnd(2)));
        assert_eq!(on_graph(&line, Draw, Outcome::Lose), Err(Flaw::LostEnd(2)));
        assert_eq!(on_graph(&line, Win(9), Outcome::Draw), Err(Flaw::DrawnEnd(2)));
        assert_eq!(on_graph(&line, Draw, Outcome::Draw), Ok(()));
        assert_eq!(on_graph(&cycle, Win(9), Outcome::Lose), Err(Flaw::Cycle(0)));
        assert_eq!(on_graph(&cycle, Draw, Outcome::Lose), Ok(()));
    }

    #[test]
    fn a_longer_way_into_a_checked_line_counts_all_of_that_line() {
        let ways = [(0, 5), (0, 1), (1, 2), (2, 3), (3, 4), (5, 6), (6, 7), (7, 2)];
        assert_eq!(on_graph(&ways, Lose(6), Outcome::Lose), Ok(()));
        assert_eq!(on_graph(&ways, Lose(5), Outcome::Lose), Err(Flaw::TooManyPlies(2)));
    }

    #[test]
    fn a_position_is_checked_for_each_player_to_move() {
        assert_eq!(
            on_graph(&[(0, 1), (0, 2), (2, 3), (1, 2)], Lose(9), Outcome::Lose),
            Err(Flaw::LostEnd(3))
        );
    }

    #[test]
    fn counts_the_longest_way_to_a_position_already_checked() {
        let list = [(0, 1), (1, 2), (2, 3), (0, 3), (3, 4)];
        assert_eq!(on_graph(&list, Lose(4), Outcome::Lose), Ok(()));
        assert_eq!(on_graph(&list, Lose(3), Outcome::Lose), Err(Flaw::TooManyPlies(3)));
    }

    #[test]
    fn the_claim_cuts_an_endless_game_short() {
        let flaw =
            check(&0, Win(3), |n| Some(n + 1), |n| vec![n + 1], |_| Outcome::Lose).unwrap_err();
        assert_eq!(flaw.to_string(), "a game through 4 outlasts the claim");
    }
}
