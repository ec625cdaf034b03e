//! A textbook search for the knight, with one slip each.

use std::collections::VecDeque;

use super::{Knight, KnightTrip};
use crate::Mutant;

const JUMPS: [(i64, i64); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    SevenJumps,
    /// Tests the flat index against the board's size, and not the column against its width.
    WrapsAroundRows,
    DepthFirst,
    TakesBoardAsSquare,
}

pub(super) fn all() -> Vec<Mutant<Knight>> {
    let mutant = |name, slip| Mutant::new(name, move |trip: &_| textbook(trip, Some(slip)));
    vec![
        mutant("seven-jumps", Slip::SevenJumps),
        mutant("wraps-around-rows", Slip::WrapsAroundRows),
        mutant("depth-first", Slip::DepthFirst),
        mutant("takes-board-as-square", Slip::TakesBoardAsSquare),
    ]
}

fn textbook(trip: &KnightTrip, slip: Option<Slip>) -> Option<u64> {
    let has = |this| slip == Some(this);
    let (mut rows, mut cols) = (trip.rows as i64, trip.cols as i64);
    if has(Slip::TakesBoardAsSquare) {
        (rows, cols) = (rows.max(cols), rows.max(cols));
    }
    let [start, goal] =
        [trip.start, trip.goal].map(|cell| cell.row as i64 * cols + cell.col as i64);
    let mut moves = vec![None; (rows * cols) as usize];
    moves[start as usize] = Some(0);
    let mut queue = VecDeque::from([start]);
    while let Some(here) = if has(Slip::DepthFirst) { queue.pop_back() } else { queue.pop_front() }
    {
        for (down, right) in &JUMPS[usize::from(has(Slip::SevenJumps))..] {
            let next = here + down * cols + right;
            let column_fits =
                has(Slip::WrapsAroundRows) || (0..cols).contains(&(here % cols + right));
            if column_fits && (0..rows * cols).contains(&next) && moves[next as usize].is_none() {
                moves[next as usize] = moves[here as usize].map(|moves| moves + 1);
                queue.push_back(next);
            }
        }
    }
    moves[goal as usize]
}

#[test]
fn without_its_slip_the_search_is_right() {
    crate::Check::new(Knight).cases(2000).assert(|trip| textbook(trip, None));
}
