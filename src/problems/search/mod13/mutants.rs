//! A textbook Dijkstra on (vertex, residues seen, residue), with one slip each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::{Mod13, Mod13Cheapest};
use crate::Mutant;
use crate::problems::search::GraphInput;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slip {
    SimplePathsOnly,
    VisitedWithoutMask,
    /// Leaves the empty prefix out of the mask, so that stretches from the start go unchecked.
    ForgetsEmptyPrefix,
    ChecksPrefixesOnly,
    /// Goes by edges, and takes the first walk that arrives.
    FewestEdgesFirst,
}

const SLIPS: [(&str, Slip); 4] = [
    ("simple-paths-only", Slip::SimplePathsOnly),
    ("visited-without-mask", Slip::VisitedWithoutMask),
    ("forgets-empty-prefix", Slip::ForgetsEmptyPrefix),
    ("checks-prefixes-only", Slip::ChecksPrefixesOnly),
];

pub(super) fn of_existence() -> Vec<Mutant<Mod13>> {
    let exists = |slip| move |graph: &_| textbook(graph, Some(slip)).is_some();
    SLIPS.map(|(name, slip)| Mutant::new(name, exists(slip))).into()
}

pub(super) fn of_weight() -> Vec<Mutant<Mod13Cheapest>> {
    let slips = SLIPS.into_iter().chain([("fewest-edges-first", Slip::FewestEdgesFirst)]);
    slips
        .map(|(name, slip)| Mutant::new(name, move |graph: &_| textbook(graph, Some(slip))))
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    priority: u64,
    weight: u64,
    vertex: usize,
    residues: u16,
    /// The vertices on the path, where a slip asks for them. Small inputs have fewer than 64.
    path: u64,
}

pub(super) fn textbook(graph: &GraphInput, slip: Option<Slip>) -> Option<u64> {
    let has = |this| slip == Some(this);
    let mark = |vertex: usize| u64::from(has(Slip::SimplePathsOnly)) << (vertex % 64);
    let residues = u16::from(!has(Slip::ForgetsEmptyPrefix));
    let start = Node { priority: 0, weight: 0, vertex: 0, residues, path: mark(0) };
    let mut heap = BinaryHeap::from([Reverse(start)]);
    let mut visited = FxHashSet::default();
    while let Some(Reverse(node)) = heap.pop() {
        if node.vertex == graph.goal {
            return Some(node.weight);
        }
        let mask = if has(Slip::VisitedWithoutMask) { 0 } else { node.residues };
        if !visited.insert((node.vertex, node.weight % 13, mask, node.path)) {
            continue;
        }
        for edge in graph.edges.iter().filter(|edge| edge.from == node.vertex) {
            let weight = node.weight + edge.label;
            let residue = 1 << (weight % 13);
            if node.residues & residue == 0 && node.path & mark(edge.to) == 0 {
                heap.push(Reverse(Node {
                    priority: if has(Slip::FewestEdgesFirst) { node.priority + 1 } else { weight },
                    weight,
                    vertex: edge.to,
                    residues: node.residues
                        | if has(Slip::ChecksPrefixesOnly) { 0 } else { residue },
                    path: node.path | mark(edge.to),
                }));
            }
        }
    }
    None
}

#[test]
fn without_its_slip_the_search_is_right() {
    crate::Check::new(Mod13Cheapest).cases(2000).assert(|graph| textbook(graph, None));
}
