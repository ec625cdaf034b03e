//! The graphs that games are checked on, and how they shrink.

use super::MoveGraph;
use crate::harness::{Renaming, Vertices};
use crate::problems::GraphInput;
use crate::problems::search::graph::families;
use crate::{Draw, Scope, Shrinker};

fn unlabelled(_: &mut Draw) -> u64 {
    0
}

fn moves_of(graph: GraphInput) -> MoveGraph {
    let moves = graph.edges.iter().map(|edge| (edge.from as u32, edge.to as u32)).collect();
    MoveGraph { positions: graph.vertices, moves }
}

/// Turns every move towards the last vertex, so that no play lasts for ever.
fn without_cycles(mut graph: GraphInput) -> GraphInput {
    graph.edges.retain(|edge| edge.from != edge.to);
    for edge in &mut graph.edges {
        (edge.from, edge.to) = (edge.from.min(edge.to), edge.from.max(edge.to));
    }
    graph
}

fn family(n: usize, draw: &mut Draw) -> MoveGraph {
    let chain = |draw: &mut Draw| GraphInput::chain(n, 1, &unlabelled, draw);
    let graph = match draw.int(0..=4) {
        0 => GraphInput::empty(n).with_noise(draw.int(0..=2 * n), &unlabelled, draw),
        1 => chain(draw).with_local_noise(draw.int(0..=n / 2), 3, &unlabelled, draw),
        // Short cuts give both players lines of different lengths.
        2 | 3 => without_cycles(chain(draw).with_local_noise(n, 4, &unlabelled, draw)),
        // A few cycles in a game that would end make draws beside long wins.
        _ => without_cycles(chain(draw).with_noise(n / 2, &unlabelled, draw)).with_noise(
            2,
            &unlabelled,
            draw,
        ),
    };
    moves_of(graph.shuffled(0, draw))
}

pub(super) fn generate(draw: &mut Draw) -> MoveGraph {
    family(draw.sized(3..=18), draw)
}

pub(super) fn generate_large(draw: &mut Draw) -> MoveGraph {
    // Deep enough to overflow a recursion, and to time out a sweep for each ply.
    family(if draw.one_in(3) { 100_001 } else { draw.int(500..=3000) }, draw)
}

pub(super) fn tiny_scope() -> Scope<MoveGraph> {
    let graphs = families::all_graphs(3, 4, &[0]).into_iter().map(moves_of);
    Scope::new("all graphs of up to 3 vertices and 4 moves", graphs)
}

struct Positions;

impl Vertices<MoveGraph> for Positions {
    fn count(&self, graph: &MoveGraph) -> usize {
        graph.positions
    }

    fn edges(&self, graph: &MoveGraph) -> Vec<[usize; 2]> {
        graph.moves.iter().map(|&(from, to)| [from as usize, to as usize]).collect()
    }

    fn named(&self, _: &MoveGraph) -> Vec<usize> {
        Vec::new()
    }

    fn renamed(&self, graph: &MoveGraph, renaming: &Renaming) -> Option<MoveGraph> {
        let mut moves = graph.moves.clone();
        renaming.contracted.map(|index| moves.remove(index));
        let new = |position: u32| renaming.of(position as usize).map(|new| new as u32);
        let moves = moves.into_iter().filter_map(|(from, to)| new(from).zip(new(to))).collect();
        Some(MoveGraph { positions: renaming.count, moves })
    }
}

pub(super) fn shrink(shrinker: &mut Shrinker<MoveGraph>) {
    let steps = shrinker.steps();
    shrinker.delete_vertices(&Positions);
    shrinker.delete_runs(|graph| &mut graph.moves);
    shrinker.merge_vertices(&Positions);
    if shrinker.steps() == steps {
        shrinker.renumber_vertices(&Positions);
        shrinker.reorder(|graph| &mut graph.moves);
    }
}
