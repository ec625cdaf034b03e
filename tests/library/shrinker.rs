//! The shrink passes on the built-in graphs.

use slowtwin::problems::ShortestPath;
use slowtwin::{Check, Problem};

#[test]
fn graphs_lose_their_vertices_and_are_renumbered() {
    for seed in 0..20 {
        let run = Check::new(ShortestPath).seed(seed).run(|graph| {
            ShortestPath.oracle(graph).unwrap().filter(|&weight| weight < 2_500_000_000)
        });
        let graph = run.counterexample.unwrap();
        assert_eq!((graph.vertices, graph.edges.len(), graph.start, graph.goal), (4, 3, 0, 1));
        assert_eq!(graph.edges.iter().map(|edge| edge.label).sum::<u64>(), 2_500_000_000);
    }
}
