//! A textbook search of the game tree, with one slip each.

use super::{Subtraction, SubtractionGame};
use crate::Mutant;
use crate::problems::games::{after, win_if};
use crate::solvers::games::heaps::Convention;
use crate::solvers::games::nim::Take;
use crate::solvers::games::{Memo, Outcome};

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    /// Applies the rule for the end only to empty heaps; elsewhere, finding no good move loses.
    EndsOnlyWhenEmpty,
    NeverTakesAll,
    /// Stops at the first move that is too long.
    AssumesSortedMoves,
    MisereIsTheOpposite,
    /// True of two moves, and taken for true of all sets.
    PeriodIsLeastPlusGreatest,
    /// Adds up wins and losses, where it takes nim-values.
    XorOfOutcomes,
}

pub(super) fn all() -> Vec<Mutant<Subtraction>> {
    let mutant = |name, slip| Mutant::new(name, move |game: &_| textbook(game, Some(slip)));
    vec![
        mutant("ends-only-when-empty", Slip::EndsOnlyWhenEmpty),
        mutant("never-takes-the-whole-heap", Slip::NeverTakesAll),
        mutant("assumes-sorted-moves", Slip::AssumesSortedMoves),
        mutant("misere-is-the-opposite", Slip::MisereIsTheOpposite),
        mutant("period-is-least-plus-greatest", Slip::PeriodIsLeastPlusGreatest),
        mutant("xor-of-outcomes", Slip::XorOfOutcomes),
    ]
}

fn textbook(game: &SubtractionGame, slip: Option<Slip>) -> Outcome {
    let wins_normally =
        |heaps: &[u64]| search(Convention::Normal, &game.moves, heaps, None) == Outcome::Win;
    match (slip, game.convention) {
        (Some(Slip::MisereIsTheOpposite), Convention::Misere) => {
            win_if(!wins_normally(&game.heaps))
        }
        (Some(Slip::XorOfOutcomes), Convention::Normal) => {
            win_if(game.heaps.iter().fold(false, |xor, &heap| xor ^ wins_normally(&[heap])))
        }
        (Some(Slip::PeriodIsLeastPlusGreatest), convention) => {
            let ends = [game.moves.iter().min(), game.moves.iter().max()];
            let period: u64 = ends.into_iter().flatten().sum();
            let heaps: Vec<_> = game.heaps.iter().map(|heap| heap % period).collect();
            search(convention, &game.moves, &heaps, None)
        }
        _ => search(game.convention, &game.moves, &game.heaps, slip),
    }
}

fn search(convention: Convention, moves: &[u64], heaps: &[u64], slip: Option<Slip>) -> Outcome {
    let has = |this| slip == Some(this);
    let options = |heaps: &Vec<u64>| {
        let mut options = Vec::new();
        for (heap, &size) in heaps.iter().enumerate() {
            let fits = |stones| stones + u64::from(has(Slip::NeverTakesAll)) <= size;
            let tried =
                moves.iter().take_while(|&&stones| fits(stones) || !has(Slip::AssumesSortedMoves));
            let fitting = tried.filter(|&&stones| fits(stones));
            options.extend(fitting.map(|&stones| after(heaps, Take { heap, stones })));
        }
        options
    };
    let at_end = |heaps: &Vec<u64>| match (convention, heaps.iter().all(|&heap| heap == 0)) {
        (_, false) if has(Slip::EndsOnlyWhenEmpty) => Outcome::Loss,
        (Convention::Misere, _) => Outcome::Win,
        (Convention::ReachZero, false) => Outcome::Draw,
        _ => Outcome::Loss,
    };
    Memo::new(options, at_end).label(heaps.to_vec()).expect("heaps only shrink").outcome()
}

#[test]
fn without_its_slip_the_search_is_right() {
    crate::Check::new(Subtraction).cases(2000).assert(|game| textbook(game, None));
}
