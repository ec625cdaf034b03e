//! Laws that define the games' answers, checked also where no oracle reaches.

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use slowtwin::Draw;
use slowtwin::problems::{
    FibonacciHeap, Heap, HeapPair, MoveGraph, NimPosition, OctalHeap, SubtractionGame,
};
use slowtwin::solvers::games::heaps::{Convention, HeapGame, Method, MoveSet};
use slowtwin::solvers::games::{GameGraph, Label, Labels, Outcome, fibonacci_nim, nim, wythoff};

const LARGEST: u64 = 10u64.pow(18);

fn holds(law: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 0)).tests(1000).quickcheck(law);
}

/// A number up to 10^18, of any order of magnitude.
#[derive(Debug, Clone, Copy)]
struct Huge(u64);

impl Arbitrary for Huge {
    fn arbitrary(source: &mut Gen) -> Self {
        let mut draw = Draw::from_gen(source);
        Self(draw.int(0..=LARGEST) >> draw.int(0..=56))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().map(Self))
    }
}

/// Neighbours (1, 2), (2, 3), (3, 5) and so on, up to 10^18.
fn fibonacci_pairs() -> impl Iterator<Item = (u64, u64)> {
    std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).take_while(|p| p.1 <= LARGEST)
}

fn labels(graph: &MoveGraph) -> Vec<Label> {
    let graph = GameGraph::from_moves(graph.positions, &graph.moves).unwrap();
    Labels::new(&graph, |_| Outcome::Loss).iter().collect()
}

#[test]
fn every_label_follows_from_those_one_move_away() {
    fn law(graph: MoveGraph) -> bool {
        let labels = labels(&graph);
        (0..).zip(&labels).all(|(position, &label)| {
            let leaving = graph.moves.iter().filter(|&&(from, _)| from == position);
            let next: Vec<_> = leaving.map(|&(_, to)| labels[to as usize]).collect();
            let losses = next.iter().filter(|label| label.outcome() == Outcome::Loss);
            match losses.filter_map(|label| label.plies()).min() {
                Some(soonest) => label == Label::Win(soonest + 1),
                None if next.contains(&Label::Draw) => label == Label::Draw,
                None => {
                    let latest = next.iter().filter_map(|label| label.plies()).max();
                    label == Label::Loss(latest.map_or(0, |plies| plies + 1))
                }
            }
        })
    }
    holds(law as fn(_) -> _);
}

#[test]
fn renumbering_positions_changes_no_label() {
    fn law(mut graph: MoveGraph) -> bool {
        let (before, last) = (labels(&graph), graph.positions as u32 - 1);
        graph.moves.iter_mut().for_each(|(from, to)| (*from, *to) = (last - *from, last - *to));
        labels(&graph).into_iter().rev().eq(before)
    }
    holds(law as fn(_) -> _);
}

fn set(game: &SubtractionGame) -> MoveSet {
    MoveSet::finite(game.moves.iter().copied()).unwrap()
}

/// The game with a huge first heap, and only moves so short that its period is found at once.
fn enlarged(mut game: SubtractionGame, Huge(heap): Huge) -> SubtractionGame {
    game.moves.iter_mut().for_each(|step| *step = (*step - 1) % 12 + 1);
    game.heaps[0] = heap;
    if game.convention == Convention::ReachZero {
        game.heaps.truncate(1);
    }
    game
}

#[test]
fn a_huge_subtraction_game_is_won_just_where_a_move_reaches_a_loss() {
    fn law(game: SubtractionGame, heap: Huge) -> bool {
        let game = enlarged(game, heap);
        let solve = |heaps: &[u64]| set(&game).solve(game.convention, heaps).unwrap();
        let after = |heap: usize, stones| {
            let mut heaps = game.heaps.clone();
            heaps[heap] = heaps[heap].checked_sub(stones)?;
            Some(solve(&heaps).outcome)
        };
        let moves =
            (0..game.heaps.len()).flat_map(|heap| game.moves.iter().map(move |&s| (heap, s)));
        let next: Vec<_> = moves.filter_map(|(heap, stones)| after(heap, stones)).collect();
        let solution = solve(&game.heaps);
        match solution.winning_move {
            Some(take) => {
                solution.outcome == Outcome::Win
                    && after(take.heap, take.stones) == Some(Outcome::Loss)
            }
            None if next.contains(&Outcome::Loss) => false,
            None if next.contains(&Outcome::Draw) => solution.outcome == Outcome::Draw,
            None => next.is_empty() || solution.outcome == Outcome::Loss,
        }
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn every_member_of_a_set_wins() {
    fn law(game: SubtractionGame) -> bool {
        let cold = set(&game).cold(*game.moves.iter().max().unwrap(), Method::Auto).unwrap();
        game.moves.iter().all(|&member| cold.is_cold(member) == Some(false))
    }
    holds(law as fn(_) -> _);
}

#[test]
fn value_one_lies_the_least_move_above_each_cold_heap() {
    fn law(game: SubtractionGame, heap: Huge) -> bool {
        let game = enlarged(game, heap);
        let value = |heap| HeapGame::Subtraction(set(&game)).nim_value(heap).unwrap();
        (value(heap.0) == 0) == (value(heap.0 + game.moves.iter().min().unwrap()) == 1)
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn a_sum_is_lost_as_nim_on_its_values_is() {
    fn law(game: SubtractionGame, heap: Huge) -> bool {
        let game = enlarged(game, heap);
        let value = |&heap| u64::from(HeapGame::Subtraction(set(&game)).nim_value(heap).unwrap());
        let values: Vec<_> = game.heaps.iter().map(value).collect();
        let outcome = |convention| set(&game).solve(convention, &game.heaps).unwrap().outcome;
        outcome(Convention::Normal) == nim::outcome(&values, nim::Play::Normal)
            && outcome(Convention::Misere) == nim::outcome(&values, nim::Play::Misere)
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn in_nim_the_winning_move_reaches_a_loss_that_no_move_keeps() {
    fn law(
        position: NimPosition,
        Huge(first): Huge,
        Huge(second): Huge,
        Huge(taken): Huge,
    ) -> bool {
        let mut heaps = [&[first + 1, second], &position.heaps[..]].concat();
        let is_lost = |heaps: &[u64]| nim::outcome(heaps, position.play) == Outcome::Loss;
        if let Some(take) = nim::winning_move(&heaps, position.play) {
            heaps[take.heap] -= take.stones;
        }
        let lowered = |heap: usize| {
            let mut lowered = heaps.clone();
            lowered[heap] = taken.checked_rem(heaps[heap])?;
            Some(lowered)
        };
        is_lost(&heaps) && !(0..heaps.len()).filter_map(lowered).any(|next| is_lost(&next))
    }
    holds(law as fn(_, _, _, _) -> _);
}

fn is_cold(a: u64, b: u64) -> bool {
    wythoff::outcome(a, b) == Outcome::Loss
}

/// The position is cold or has a legal move to a cold one, from which none of these steps is cold.
fn wythoff_laws_hold(a: u64, b: u64, steps: &[u64]) -> bool {
    let [x, y] = wythoff::winning_move(a, b).unwrap_or([a, b]);
    let is_move = x <= a && y <= b && (x == a || y == b || a - x == b - y);
    let moves = steps.iter().flat_map(|&step| [(step, 0), (0, step), (step, step)]);
    let mut next = moves.filter_map(|(dx, dy)| x.checked_sub(dx).zip(y.checked_sub(dy)));
    is_move
        && is_cold(a, b) == ([x, y] == [a, b])
        && is_cold(a, b) == is_cold(b, a)
        && is_cold(x, y)
        && !next.any(|(x, y)| is_cold(x, y))
}

#[test]
fn wythoff_is_symmetric_and_no_move_joins_two_cold_positions() {
    fn law(near: HeapPair, Huge(a): Huge, Huge(b): Huge, Huge(step): Huge) -> bool {
        let steps = [1, 2, step + 1];
        wythoff_laws_hold(near.a, near.b, &steps) && wythoff_laws_hold(a, b, &steps)
    }
    holds(law as fn(_, _, _, _) -> _);
}

#[test]
fn wythoff_is_exact_beside_every_fibonacci_pair() {
    // Neighbours lie by turns above and below the line of slope φ.
    for (nth, (a, b)) in fibonacci_pairs().enumerate() {
        assert_eq!([is_cold(a, b), is_cold(a - 1, b - 1)], [nth % 2 == 0, nth % 2 == 1], "{a} {b}");
        for near in 0..25 {
            let (a, b) = ((a + near / 5).saturating_sub(2), (b + near % 5).saturating_sub(2));
            assert!(wythoff_laws_hold(a, b, &[1, 2, 3]), "{a} {b}");
        }
    }
}

#[test]
fn in_fibonacci_nim_the_winning_move_reaches_a_loss_that_no_move_keeps() {
    fn law(heap: FibonacciHeap, Huge(more): Huge, Huge(reply): Huge) -> bool {
        let is_lost = |stones, quota| fibonacci_nim::outcome(stones, quota) == Outcome::Loss;
        let (mut stones, mut quota) = (heap.stones + more, heap.quota + reply);
        if let Some(taken) = fibonacci_nim::winning_move(stones, quota) {
            assert!((1..=quota).contains(&taken));
            (stones, quota) = (stones - taken, 2 * taken);
        }
        let replies = fibonacci_pairs().map(|(number, _)| number).chain([quota, reply]);
        let mut legal = replies.filter(|taken| (1..=quota.min(stones)).contains(taken));
        is_lost(stones, quota) && !legal.any(|taken| is_lost(stones - taken, 2 * taken))
    }
    holds(law as fn(_, _, _) -> _);
}

#[test]
fn fibonacci_numbers_lose_the_opening_and_their_neighbours_win_it() {
    for (_, n) in fibonacci_pairs().skip(2) {
        let outcomes = [n - 1, n, n + 1].map(|stones| fibonacci_nim::outcome(stones, stones - 1));
        assert_eq!(outcomes, [Outcome::Win, Outcome::Loss, Outcome::Win], "{n}");
    }
}

fn mex(options: impl Iterator<Item = u32>) -> u32 {
    let options: std::collections::BTreeSet<_> = options.collect();
    (0..).find(|value| !options.contains(value)).unwrap()
}

#[test]
fn past_the_oracles_a_value_is_the_mex_of_its_options() {
    let squares = MoveSet::SQUARES.nim_values(320_000, Method::Auto).unwrap();
    let grundy = HeapGame::Grundy.nim_values(32_000).unwrap();
    let mut source = Gen::from_size_and_seed(100, 0);
    for _ in 0..100 {
        let offset = Heap::arbitrary(&mut source).size as usize;
        let n = 320_000 - offset;
        assert_eq!(squares[n], mex((1..=n.isqrt()).map(|root| squares[n - root * root])), "{n}");
        let n = 32_000 - offset;
        assert_eq!(grundy[n], mex((1..n.div_ceil(2)).map(|k| grundy[k] ^ grundy[n - k])), "{n}");
    }
}

#[test]
fn an_octal_game_of_threes_is_a_subtraction_game() {
    fn law(heap: OctalHeap, Huge(size): Huge) -> bool {
        let allowed: Vec<_> =
            heap.digits[1..].iter().map(|digit| digit % 2 == 1).chain([true]).collect();
        let code: String = allowed.iter().map(|&allowed| if allowed { '3' } else { '0' }).collect();
        let moves = (1..).zip(allowed).filter(|&(_, allowed)| allowed).map(|(step, _)| step);
        HeapGame::Octal(format!("0.{code}").parse().unwrap()).nim_value(size).unwrap()
            == HeapGame::Subtraction(MoveSet::finite(moves).unwrap()).nim_value(size).unwrap()
    }
    holds(law as fn(_, _) -> _);
}
