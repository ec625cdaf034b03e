//! A textbook search for the digit puzzle, with one slip each.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{DigitPair, Digits};
use crate::Mutant;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    NoRightRotation,
    NineWrapsToOne,
    /// Searches from y with the forward operations, as if each could be undone.
    SearchesFromTheGoal,
    NeverLowersToOne,
}

pub(super) fn all() -> Vec<Mutant<Digits>> {
    let mutant = |name, slip| Mutant::new(name, move |pair: &_| textbook(pair, Some(slip)));
    vec![
        mutant("no-right-rotation", Slip::NoRightRotation),
        mutant("nine-wraps-to-one", Slip::NineWrapsToOne),
        mutant("searches-from-the-goal", Slip::SearchesFromTheGoal),
        mutant("never-lowers-to-one", Slip::NeverLowersToOne),
    ]
}

fn textbook(pair: &DigitPair, slip: Option<Slip>) -> u64 {
    let has = |this| slip == Some(this);
    let (start, goal) =
        if has(Slip::SearchesFromTheGoal) { (pair.y, pair.x) } else { (pair.x, pair.y) };
    let top = 10u32.pow(pair.length() as u32 - 1);
    let lowest = if has(Slip::NeverLowersToOne) { 2 } else { 1 };
    let mut seen = FxHashSet::from_iter([start]);
    let mut queue = VecDeque::from([(start, 0)]);
    // The bound keeps a search that can never arrive from walking all 9^8 numbers.
    while let Some((here, operations)) = queue.pop_front().filter(|_| seen.len() < 100_000) {
        if here == goal {
            return operations;
        }
        let (first, last) = (here / top, here % 10);
        let nexts = [
            Some(here % top * 10 + first),
            (!has(Slip::NoRightRotation)).then(|| here / 10 + last * top),
            (last > lowest).then(|| here - 1),
            if first < 9 {
                Some(here + top)
            } else {
                has(Slip::NineWrapsToOne).then(|| here - 8 * top)
            },
        ];
        let fresh = nexts.into_iter().flatten().filter(|&next| seen.insert(next));
        queue.extend(fresh.map(|next| (next, operations + 1)));
    }
    0
}

#[test]
fn without_its_slip_the_search_is_right() {
    crate::Check::new(Digits).cases(2000).assert(|pair| textbook(pair, None));
}
