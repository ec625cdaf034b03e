//! The graphs that both mod-13 problems are checked on.

use super::mutants::{Slip, textbook};
use crate::problems::search::GraphInput;
use crate::problems::search::graph::{Ends, HEAVIEST, Layout, families, shrink};
use crate::solvers::search::{Edge, Estimate};
use crate::{Draw, Floor, Scope, Shrinker, Tally};

pub(super) const MODULUS: u32 = 13;
const M: u64 = MODULUS as u64;

pub(super) const LAYOUT: Layout = Layout {
    ends: Ends::FirstAndLast,
    most_vertices: 100_000,
    label: "weight",
    greatest_label: HEAVIEST,
    base: 1,
};

fn any_residue(draw: &mut Draw) -> u64 {
    draw.int(1..=M - 1)
}

pub(super) fn generate(draw: &mut Draw) -> GraphInput {
    let mut graph = match draw.int(0..=9) {
        0 | 1 => {
            let n = draw.sized(1..=7);
            GraphInput::empty(n).with_noise(draw.int(0..=2 * n), &|draw| draw.int(0..=M), draw)
        }
        // Walks that meet with one residue and different pasts, which uniform graphs hardly have.
        2..=4 => GraphInput::chain(draw.sized(5..=12), 3, &any_residue, draw),
        // A light detour against short cuts.
        5 => GraphInput::chain(draw.sized(3..=7), 1, &|draw| draw.int(1..=3), draw).with_noise(
            4,
            &any_residue,
            draw,
        ),
        6..=8 => blocked_path(draw),
        // Equal weights allow the longest walks there are.
        _ => {
            let weight = any_residue(draw);
            GraphInput::chain(draw.int(11..=15), 1, &|_| weight, draw)
        }
    };
    let most_laps = draw.pick(&[0, 0, 3, HEAVIEST / M - 1]);
    graph.edges.iter_mut().for_each(|edge| edge.label += M * draw.int(0..=most_laps));
    graph.shuffled(1, draw)
}

/// A path with one forbidden stretch, and a cycle or two that may get round it.
fn blocked_path(draw: &mut Draw) -> GraphInput {
    let n = draw.sized(3..=7);
    let mut graph = GraphInput::chain(n, 1, &any_residue, draw);
    let last = draw.int(1..=n - 2);
    let before: u64 = graph.edges[draw.int(0..=last - 1)..last].iter().map(|edge| edge.label).sum();
    graph.edges[last].label = M - before % M;
    for _ in 0..draw.int(1..=2) {
        let from = draw.int(1..=n - 2);
        graph.edges.push(Edge { from, to: from - draw.int(0..=1), label: any_residue(draw) });
    }
    graph
}

pub(super) fn generate_large(draw: &mut Draw) -> GraphInput {
    // Small in bytes, since a plain search has up to 53,248 states a vertex.
    let weight = &|draw: &mut Draw| draw.int(HEAVIEST - 100..=HEAVIEST);
    let graph = match draw.int(0..=1) {
        0 => GraphInput::chain(draw.int(10..=15), 6, weight, draw),
        _ => {
            let n = draw.int(100..=2000);
            GraphInput::empty(n).with_noise(2 * n, weight, draw)
        }
    };
    graph.shuffled(1, draw)
}

pub(super) fn shrink(shrinker: &mut Shrinker<GraphInput>) {
    let steps = shrinker.steps();
    shrinker.edit(|graph| graph.edges.iter_mut().for_each(|edge| edge.label %= M));
    shrink::cut_down(shrinker);
    shrink::fuse_edges(shrinker, |a, b| (a + b) % M);
    if shrinker.steps() > steps {
        return;
    }
    for edge in 0..shrinker.best().edges.len() {
        shrinker.edit(|graph| graph.edges[edge].label %= M);
    }
    // Multiplying all weights by a unit keeps every forbidden stretch, and may read better.
    shrinker.attempt(|graph| {
        let unit =
            (1..M).find(|unit| graph.edges.first().is_some_and(|e| e.label * unit % M == 1))?;
        let mut scaled = graph.clone();
        scaled.edges.iter_mut().for_each(|edge| edge.label = edge.label * unit % M);
        Some(scaled)
    });
    shrink::tidy(shrinker);
}

pub(super) fn observe(graph: &GraphInput, exists: bool, tally: &mut Tally) {
    // Telling these apart takes two more searches, which only small inputs are worth.
    let is_small = graph.edges.len() <= 40;
    let fools = |slip| is_small && exists && textbook(graph, Some(slip)).is_none();
    tally.label("a walk exists", exists);
    tally.label("no walk exists", !exists);
    tally.label("must repeat a vertex", fools(Slip::SimplePathsOnly));
    tally.label("the residues seen matter", fools(Slip::VisitedWithoutMask));
    tally.maximum("vertices", graph.vertices as u64);
    tally.maximum("edges", graph.edges.len() as u64);
}

pub(super) fn floors() -> Vec<Floor> {
    vec![
        Floor::per_thousand("a walk exists", 200),
        Floor::per_thousand("no walk exists", 120),
        Floor::per_thousand("must repeat a vertex", 30),
        Floor::per_thousand("the residues seen matter", 2),
    ]
}

pub(super) fn tiny_scope() -> Scope<GraphInput> {
    let graphs = families::all_graphs(3, 3, &[1, 2, 12]);
    Scope::new("all graphs of up to 3 vertices and 3 edges of weight 1, 2 or 12", graphs)
}

pub(super) fn estimate(graph: &GraphInput) -> Estimate {
    let degree = graph.edges.len().div_ceil(graph.vertices);
    Estimate::new(&[graph.vertices as u64, 1 << (MODULUS - 1)]).transitions(degree as u64)
}
