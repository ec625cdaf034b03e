//! Textbook retrograde analysis, with one slip each.

use std::collections::VecDeque;

use super::{GraphGame, MoveGraph};
use crate::Mutant;
use crate::solvers::games::Label;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    StackForQueue,
    LoserHurries,
    /// Counts a position's moves in a set, but hears of each copy.
    RepeatedMovesCountOnce,
    IgnoresLoops,
}

pub(super) fn all() -> Vec<Mutant<GraphGame>> {
    let mutant = |name, slip| Mutant::new(name, move |graph: &_| textbook(graph, Some(slip)));
    vec![
        mutant("stack-for-queue", Slip::StackForQueue),
        mutant("loser-hurries", Slip::LoserHurries),
        mutant("repeated-moves-count-once", Slip::RepeatedMovesCountOnce),
        mutant("ignores-loops", Slip::IgnoresLoops),
    ]
}

fn textbook(graph: &MoveGraph, slip: Option<Slip>) -> Vec<Label> {
    let has = |this| slip == Some(this);
    let mut graph = graph.clone();
    graph.moves.retain(|(from, to)| from != to || !has(Slip::IgnoresLoops));
    let count_moves = |position| {
        let mut moves = graph.moves_from(position as u32);
        if has(Slip::RepeatedMovesCountOnce) {
            moves.sort_unstable();
            moves.dedup();
        }
        moves.len()
    };
    let mut open: Vec<_> = (0..graph.positions).map(count_moves).collect();
    let mut first_heard = vec![None; graph.positions];
    let mut queue: VecDeque<_> = (0..graph.positions).filter(|&at| open[at] == 0).collect();
    let mut labels = vec![Label::Draw; graph.positions];
    queue.iter().for_each(|&end| labels[end] = Label::Loss(0));
    while let Some(at) = if has(Slip::StackForQueue) { queue.pop_back() } else { queue.pop_front() }
    {
        let earlier = graph.moves.iter().filter(|&&(_, to)| to as usize == at);
        for from in earlier.map(|&(from, _)| from as usize) {
            if labels[from] != Label::Draw {
                continue;
            }
            open[from] -= 1;
            let plies = labels[at].plies().map_or(0, |plies| plies + 1);
            let soonest = *first_heard[from].get_or_insert(plies);
            labels[from] = match labels[at] {
                Label::Loss(_) => Label::Win(plies),
                _ if open[from] > 0 => continue,
                _ => Label::Loss(if has(Slip::LoserHurries) { soonest } else { plies }),
            };
            queue.push_back(from);
        }
    }
    labels
}

#[test]
fn without_its_slip_the_analysis_is_right() {
    crate::Check::new(GraphGame).cases(2000).assert(|graph| textbook(graph, None));
}
