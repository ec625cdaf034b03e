//! Theorems about games, tried on every case of a small scope.
//!
//! The figure is the number of cases that obey the law, so a run of no cases cannot pass.

use rayon::prelude::*;
use serde::Deserialize;
use slowtwin_oracles as oracle;

use super::periods::proven;
use crate::claims::Figure;
use crate::claims::kind::{Doubt, Measure};
use crate::solvers::games::heaps::{Convention, HeapGame, Method, MoveSet, Sequence};
use crate::solvers::games::{
    GameGraph, Label, Labels, Outcome, fibonacci_nim, nim, vectors, wythoff,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameLaw {
    law: Law,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Law {
    Labelling,
    Bouton,
    SpragueGrundy,
    MisereSums,
    MovesWin,
    FergusonPairing,
    ValuesBounded,
    GolombBound,
    MethodsAgree,
    WythoffCold,
    WythoffValues,
    FibonacciOpenings,
    Zeckendorf,
    VectorsInABox,
}

impl Measure for GameLaw {
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    fn measure(&self, _: u64) -> Result<Figure, Doubt> {
        use oracle::subtraction::Convention as Rule;
        match self.law {
            Law::Labelling => obeying(1 << 16, labels_match_the_game_tree),
            Law::Bouton => obeying(8 * 8 * 8, |case| {
                let heaps = [case / 64, case / 8 % 8, case % 8];
                let tree = oracle::nim::outcome(oracle::nim::Play::Normal, &heaps)?;
                Ok(same(nim::outcome(&heaps, nim::Play::Normal), tree))
            }),
            Law::SpragueGrundy => sums(Convention::Normal, Rule::Normal),
            Law::MisereSums => sums(Convention::Misere, Rule::Misere),
            Law::MovesWin => {
                small_sets(|moves, values| moves.iter().all(|&s| values[s as usize] > 0))
            }
            Law::FergusonPairing => small_sets(|moves, values| {
                let after_cold =
                    |n: usize| n.checked_sub(moves[0] as usize).is_some_and(|n| values[n] == 0);
                (0..values.len()).all(|heap| (values[heap] == 1) == after_cold(heap))
            }),
            Law::ValuesBounded => small_sets(|moves, values| {
                values.iter().all(|&value| value as usize <= moves.len())
            }),
            Law::GolombBound => obeying(SMALL_SETS, |case| {
                let moves = members(case + 1);
                let game = HeapGame::Subtraction(MoveSet::finite(moves.clone())?);
                proven(&game, Sequence::NimValues, None)?;
                Ok(proven(&game, Sequence::Outcomes, None)?.period <= 1 << moves[moves.len() - 1])
            }),
            Law::MethodsAgree => methods_agree(),
            Law::WythoffCold => {
                let trees = oracle::wythoff::outcomes(199)?;
                obeying(200 * 200, |case| {
                    let (a, b) = (case / 200, case % 200);
                    Ok(same(wythoff::outcome(a, b), trees[a as usize][b as usize]))
                })
            }
            Law::WythoffValues => {
                let (fast, slow) =
                    (wythoff::nim_values(100, 100)?, oracle::wythoff::nim_values(99)?);
                obeying(100, |row| Ok(fast[row as usize] == slow[row as usize]))
            }
            Law::FibonacciOpenings => {
                let lost =
                    (2..=10_000).filter(|&n| fibonacci_nim::outcome(n, n - 1) == Outcome::Loss);
                Ok(Figure::counts(lost))
            }
            Law::Zeckendorf => obeying(40 * 40, |case| {
                let (stones, quota) = (1 + case / 40, 1 + case % 40);
                let tree = oracle::fibonacci_nim::outcome(stones, quota)?;
                Ok(same(fibonacci_nim::outcome(stones, quota), tree))
            }),
            Law::VectorsInABox => vectors_in_a_box(),
        }
    }
}

/// How many of the cases from 0 obey a law.
fn obeying(cases: u64, law: impl Fn(u64) -> Result<bool, Doubt> + Sync) -> Result<Figure, Doubt> {
    let obeys = (0..cases).into_par_iter().map(|case| law(case).map(u64::from));
    obeys.try_reduce(|| 0, |a, b| Ok(a + b)).map(Figure::count)
}

fn same(fast: Outcome, slow: oracle::Outcome) -> bool {
    fast == match slow {
        oracle::Outcome::Win => Outcome::Win,
        oracle::Outcome::Lose => Outcome::Loss,
        oracle::Outcome::Draw => Outcome::Draw,
    }
}

/// The graph on four positions whose moves are the bits of `case`.
fn labels_match_the_game_tree(case: u64) -> Result<bool, Doubt> {
    let present = (0..16).filter(|bit| case >> bit & 1 == 1);
    let moves: Vec<(u32, u32)> = present.map(|bit| (bit / 4, bit % 4)).collect();
    let labels = Labels::new(&GameGraph::from_moves(4, &moves)?, |_| Outcome::Loss);
    let slow = |&(from, to): &(u32, u32)| oracle::game_graph::Move {
        from: from as usize,
        to: to as usize,
    };
    let values = oracle::game_graph::values(4, &moves.iter().map(slow).collect::<Vec<_>>())?;
    Ok(labels.iter().eq(values.into_iter().map(|value| match value {
        oracle::Value::Win(plies) => Label::Win(plies),
        oracle::Value::Lose(plies) => Label::Loss(plies),
        oracle::Value::Draw => Label::Draw,
    })))
}

/// The subsets of 1 to 12, but for the empty one.
const SMALL_SETS: u64 = (1 << 12) - 1;

fn members(bits: u64) -> Vec<u64> {
    (1..=64).filter(|step| bits >> (step - 1) & 1 == 1).collect()
}

/// Tries a law about the moves and nim-values of each small set.
fn small_sets(law: impl Fn(&[u64], &[u32]) -> bool + Sync) -> Result<Figure, Doubt> {
    obeying(SMALL_SETS, |case| {
        let moves = members(case + 1);
        Ok(law(&moves, &MoveSet::finite(moves.clone())?.nim_values(200, Method::Auto)?))
    })
}

/// Three heaps below 7, for each subset of 1 to 4.
fn sums(convention: Convention, rule: oracle::subtraction::Convention) -> Result<Figure, Doubt> {
    obeying(15 * 343, |case| {
        let (moves, heaps) = (members(case / 343 + 1), [case / 49 % 7, case / 7 % 7, case % 7]);
        let tree = oracle::subtraction::outcome(rule, &moves, &heaps)?;
        Ok(same(MoveSet::finite(moves)?.solve(convention, &heaps)?.outcome, tree))
    })
}

/// The heaps of subtract-a-square below 2^15 that each method values as the oracle does.
fn methods_agree() -> Result<Figure, Doubt> {
    let last = (1 << 15) - 1;
    let slow = oracle::subtract_a_square::nim_values(last)?;
    let mut tables = Vec::new();
    for method in [Method::Naive, Method::Sieve, Method::Convolution] {
        tables.push((
            MoveSet::SQUARES.nim_values(last, method)?,
            MoveSet::SQUARES.cold(last, method)?,
        ));
    }
    obeying(last + 1, |heap| {
        let value = slow[heap as usize];
        Ok(tables.iter().all(|(values, cold)| {
            values[heap as usize] == value && cold.is_cold(heap) == Some(value == 0)
        }))
    })
}

/// Taking one from either heap makes the even sums cold. Moving three from one heap and two back to
/// the other changes the parity too, so it should change no outcome.
fn vectors_in_a_box() -> Result<Figure, Doubt> {
    const SIDE: u32 = 200;
    let (plain, with_adding) = ([[-1, 0], [0, -1]], [[-1, 0], [0, -1], [-3, 2]]);
    Ok(match vectors::first_difference(&[SIDE, SIDE], &plain, &with_adding, |_| Outcome::Loss)? {
        Some(difference) => Figure::Text(format!("differs at {:?}", difference.position)),
        None => super::consistent_up_to(SIDE.into()),
    })
}
