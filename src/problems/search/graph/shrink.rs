//! The shrink passes of a [`GraphInput`].

use super::GraphInput;
use crate::Shrinker;
use crate::harness::{Renaming, Vertices};
use crate::solvers::search::Edge;

/// Pairs of edges are tried only in graphs this small.
const MOST_PAIRED_EDGES: usize = 16;

struct Whole;

impl Vertices<GraphInput> for Whole {
    fn count(&self, graph: &GraphInput) -> usize {
        graph.vertices
    }

    fn edges(&self, graph: &GraphInput) -> Vec<[usize; 2]> {
        graph.edges.iter().map(|edge| [edge.from, edge.to]).collect()
    }

    fn named(&self, graph: &GraphInput) -> Vec<usize> {
        vec![graph.start, graph.goal]
    }

    fn renamed(&self, graph: &GraphInput, renaming: &Renaming) -> Option<GraphInput> {
        let (start, goal) = (renaming.of(graph.start)?, renaming.of(graph.goal)?);
        let kept =
            graph.edges.iter().enumerate().filter(|&(at, _)| Some(at) != renaming.contracted);
        let edges = kept.filter_map(|(_, edge)| {
            Some(Edge { from: renaming.of(edge.from)?, to: renaming.of(edge.to)?, ..*edge })
        });
        Some(GraphInput { vertices: renaming.count, edges: edges.collect(), start, goal })
    }
}

/// Deletes and merges, and returns whether that gained anything. While it does, tidying would be
/// spent on edges that are about to go.
pub(in crate::problems) fn cut_down(shrinker: &mut Shrinker<GraphInput>) -> bool {
    let steps = shrinker.steps();
    halve_walk(shrinker);
    shrinker.delete_runs(|graph| &mut graph.edges);
    shrinker.delete_vertices(&Whole);
    let edges = shrinker.best().edges.len();
    if shrinker.affords(edges) {
        (0..edges).rev().for_each(|edge| move_end_along(shrinker, edge));
    }
    shrinker.merge_vertices(&Whole);
    shrinker.steps() > steps
}

/// Renumbers, lowers the labels and sorts the edges.
pub(in crate::problems) fn tidy(shrinker: &mut Shrinker<GraphInput>) {
    shrinker.renumber_vertices(&Whole);
    shrinker.lower_values(|graph| graph.edges.iter_mut().map(|edge| &mut edge.label).collect());
    shrinker.reorder(|graph| &mut graph.edges);
}

/// Replaces two consecutive edges by one whose label is `join` of theirs.
pub(in crate::problems) fn fuse_edges(
    shrinker: &mut Shrinker<GraphInput>,
    join: fn(u64, u64) -> u64,
) {
    let count = shrinker.best().edges.len();
    if count > MOST_PAIRED_EDGES {
        return;
    }
    for (first, second) in
        (0..count).flat_map(|first| (0..count).map(move |second| (first, second)))
    {
        shrinker.attempt(|graph| {
            let (a, b) = (*graph.edges.get(first)?, *graph.edges.get(second)?);
            (first != second && a.to == b.from).then(|| {
                let mut fused = graph.clone();
                fused.edges[first] = Edge { to: b.to, label: join(a.label, b.label), ..a };
                fused.edges.remove(second);
                fused
            })
        });
    }
    for vertex in 0..shrinker.best().vertices.min(MOST_PAIRED_EDGES) {
        bypass(shrinker, vertex, join);
    }
}

/// Fuses every edge into a vertex with every edge out of it, which turns a short cycle into a loop.
fn bypass(shrinker: &mut Shrinker<GraphInput>, vertex: usize, join: fn(u64, u64) -> u64) {
    shrinker.attempt(|graph| {
        let entering = graph.edges.iter().filter(|edge| edge.to == vertex && edge.from != vertex);
        let fused = entering.flat_map(|&a| {
            let leaving = graph.edges.iter().filter(|b| b.from == vertex && b.to != vertex);
            leaving.map(move |b| Edge { to: b.to, label: join(a.label, b.label), ..a })
        });
        let others = graph.edges.iter().filter(|edge| edge.from != vertex && edge.to != vertex);
        Some(GraphInput { edges: others.copied().chain(fused).collect(), ..graph.clone() })
    });
}

/// Deletes an edge at the start or the goal, and moves that end to the edge's other vertex.
fn move_end_along(shrinker: &mut Shrinker<GraphInput>, index: usize) {
    shrinker.attempt(|graph| {
        let edge = *graph.edges.get(index)?;
        let mut shorter = match edge {
            Edge { from, to, .. } if from == graph.start => {
                GraphInput { start: to, ..graph.clone() }
            }
            Edge { from, to, .. } if to == graph.goal => GraphInput { goal: from, ..graph.clone() },
            _ => return None,
        };
        shorter.edges.remove(index);
        Some(shorter)
    });
}

/// Keeps only the 2, 4, 8, … vertices nearest to the start, the last of them as the goal. On a long
/// graph every other deletion cuts the goal off, and gains nothing.
fn halve_walk(shrinker: &mut Shrinker<GraphInput>) {
    let graph = shrinker.best();
    if graph.vertices <= MOST_PAIRED_EDGES {
        return;
    }
    let mut leaving = vec![Vec::new(); graph.vertices];
    graph.edges.iter().for_each(|edge| leaving[edge.from].push(edge.to));
    let mut ranks = vec![usize::MAX; graph.vertices];
    let mut order = vec![graph.start];
    ranks[graph.start] = 0;
    let mut next = 0;
    while let Some(&vertex) = order.get(next) {
        for &to in &leaving[vertex] {
            if ranks[to] == usize::MAX {
                ranks[to] = order.len();
                order.push(to);
            }
        }
        next += 1;
    }
    let _ = (1..=order.len().ilog2()).map(|doublings| 1 << doublings).any(|kept| {
        shrinker.attempt(|graph| {
            let edges =
                graph.edges.iter().map(|e| Edge { from: ranks[e.from], to: ranks[e.to], ..*e });
            let edges = edges.filter(|edge| edge.from.max(edge.to) < kept).collect();
            Some(GraphInput { edges, ..GraphInput::empty(kept) })
        })
    });
}
