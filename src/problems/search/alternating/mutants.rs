//! A textbook search for alternating walks, with one slip each.

use std::collections::VecDeque;

use super::{Alternating, GraphInput};
use crate::Mutant;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    OneStartingType,
    VisitedPerVertex,
    /// Reads the answer from the table for one last type only.
    OneEndingType,
    Undirected,
}

pub(super) fn all() -> Vec<Mutant<Alternating>> {
    let mutant = |name, slip| Mutant::new(name, move |graph: &_| textbook(graph, Some(slip)));
    vec![
        mutant("one-starting-type", Slip::OneStartingType),
        mutant("visited-per-vertex", Slip::VisitedPerVertex),
        mutant("one-ending-type", Slip::OneEndingType),
        mutant("undirected", Slip::Undirected),
    ]
}

fn textbook(graph: &GraphInput, slip: Option<Slip>) -> Option<u64> {
    let has = |this| slip == Some(this);
    let key =
        |vertex, last: u64| 2 * vertex + usize::from(last == 1 && !has(Slip::VisitedPerVertex));
    let mut visited = vec![false; 2 * graph.vertices];
    let mut queue = VecDeque::new();
    for last in u64::from(has(Slip::OneStartingType))..2 {
        visited[key(graph.start, last)] = true;
        queue.push_back((graph.start, last, 0));
    }
    while let Some((here, last, edges)) = queue.pop_front() {
        if here == graph.goal && (last == 0 || !has(Slip::OneEndingType)) {
            return Some(edges);
        }
        for edge in graph.edges.iter().filter(|edge| edge.label != last) {
            let backwards = (has(Slip::Undirected) && edge.to == here).then_some(edge.from);
            if let Some(next) = (edge.from == here).then_some(edge.to).or(backwards)
                && !std::mem::replace(&mut visited[key(next, edge.label)], true)
            {
                queue.push_back((next, edge.label, edges + 1));
            }
        }
    }
    None
}

#[test]
fn without_its_slip_the_search_is_right() {
    crate::Check::new(Alternating).cases(2000).assert(|graph| textbook(graph, None));
}
