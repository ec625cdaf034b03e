//! A textbook Dijkstra, with one slip each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{GraphInput, ShortestPath};
use crate::Mutant;

/// Stands in for a time limit, since a mutant must end.
const MOST_POPS: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    SumsIn32Bits,
    /// Takes a vertex's first weight as final.
    VisitedWhenPushed,
    RelaxesOnEquality,
    InfinityIsOneBillion,
}

pub(super) fn all() -> Vec<Mutant<ShortestPath>> {
    let mutant = |name, slip| Mutant::new(name, move |graph: &_| textbook(graph, Some(slip)));
    vec![
        mutant("sums-in-32-bits", Slip::SumsIn32Bits),
        mutant("visited-when-pushed", Slip::VisitedWhenPushed),
        mutant("relaxes-on-equality", Slip::RelaxesOnEquality),
        mutant("infinity-is-one-billion", Slip::InfinityIsOneBillion),
    ]
}

fn textbook(graph: &GraphInput, slip: Option<Slip>) -> Option<u64> {
    let has = |this| slip == Some(this);
    let infinity = if has(Slip::InfinityIsOneBillion) { 1_000_000_007 } else { u64::MAX };
    let mut least = vec![infinity; graph.vertices];
    least[graph.start] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, graph.start))]);
    for _ in 0..MOST_POPS {
        let Some(Reverse((weight, here))) = heap.pop() else {
            return Some(least[graph.goal]).filter(|&weight| weight != infinity);
        };
        for edge in graph.edges.iter().filter(|edge| edge.from == here) {
            let sum = weight + edge.label;
            let sum = if has(Slip::SumsIn32Bits) { sum % (1 << 32) } else { sum };
            let is_better = match slip {
                Some(Slip::VisitedWhenPushed) => least[edge.to] == infinity,
                Some(Slip::RelaxesOnEquality) => sum <= least[edge.to],
                _ => sum < least[edge.to],
            };
            if is_better {
                least[edge.to] = sum;
                heap.push(Reverse((sum, edge.to)));
            }
        }
    }
    panic!("the search does not end");
}

#[test]
fn without_its_slip_the_search_is_right() {
    crate::Check::new(ShortestPath).cases(2000).assert(|graph| textbook(graph, None));
}
