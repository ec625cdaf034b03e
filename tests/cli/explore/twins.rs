//! Games and puzzles written as rules, against the solvers that were written for them alone.

use serde_json::Value;
use slowtwin::solvers::games::{Outcome, fibonacci_nim, nim, wythoff};
use slowtwin::solvers::search::{Board, Cell, DigitPuzzle};

use super::run::{Saved, example, json, starts};

fn state<const N: usize>(start: &Value, names: [&str; N]) -> [u64; N] {
    names.map(|name| start["state"][name].as_u64().unwrap())
}

fn agrees<const N: usize>(
    path: &str,
    names: [&str; N],
    count: usize,
    solver: impl Fn([u64; N]) -> Outcome,
) {
    let starts = starts(path, &[]);
    assert_eq!(starts.len(), count);
    for start in starts {
        let expected = if solver(state(&start, names)) == Outcome::Win { "win" } else { "lose" };
        assert_eq!(start["outcome"], expected, "{start}");
    }
}

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/{}", env!("CARGO_MANIFEST_DIR"), example(name))).unwrap()
}

#[test]
fn nim_in_both_plays() {
    agrees(&example("nim"), ["a", "b", "c"], 1000, |heaps| nim::outcome(&heaps, nim::Play::Normal));
    let misere = Saved::new(text("nim") + "last_mover_loses = 'true'");
    agrees(misere.path(), ["a", "b", "c"], 1000, |heaps| nim::outcome(&heaps, nim::Play::Misere));
}

#[test]
fn wythoff() {
    agrees(&example("wythoff"), ["a", "b"], 31 * 31, |[a, b]| wythoff::outcome(a, b));
}

#[test]
fn fibonacci_nim_at_the_opening_and_later() {
    agrees(&example("fibonacci-nim"), ["n", "q"], 60, |[n, q]| fibonacci_nim::outcome(n, q));
    let later = Saved::new(text("fibonacci-nim").replace("\"n - 1\"", "\"1..20\""));
    agrees(later.path(), ["n", "q"], 1200, |[n, q]| fibonacci_nim::outcome(n, q));
}

#[test]
fn knight() {
    let board = Board::new(8, 8).unwrap();
    let starts = starts(&example("knight"), &["--strategy"]);
    assert_eq!(starts.len(), 64);
    for start in starts {
        let [row, col] = state(&start, ["r", "c"]).map(|from_one| from_one as usize - 1);
        let expected = board.distance(Cell { row, col }, Cell { row: 7, col: 7 });
        assert_eq!(start["distance"].as_u64(), expected, "{start}");
    }
}

#[test]
fn digits() {
    let farthest = json(&example("digits"), &[]);
    assert_eq!([&farthest["starts"][0]["distance"], &farthest["reached"]], [35, 6561]);

    // The moves cannot be undone one for one, so this also shows that no search has them reversed.
    let puzzle = DigitPuzzle::new(4).unwrap();
    let rules = text("digits").replace("c = 1, d = 1", "c = '1..9', d = '1..9'");
    let rules = rules.replace("a == 9 and b == 9", "a == 2 and b == 7");
    let document = json(Saved::new(rules).path(), &[]);
    let starts = document["starts"].as_array().unwrap();
    assert_eq!(starts.len(), 81);
    for start in starts {
        let number = state(start, ["a", "b", "c", "d"]).iter().fold(0, |n, digit| 10 * n + digit);
        let route = puzzle.route(number as u32, 2799).unwrap();
        assert_eq!(start["distance"], route.len() - 1, "{start}");
    }
}
