//! One small graph property under three drivers: a search and a closure agree on what is reachable.
//!
//! All three draw 1 to 6 vertices and 0 to 8 edges. Ours also keeps a label, a maximum, a histogram
//! and the digest.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::Strategy;
use proptest::test_runner::{Config, TestRunner};
use quickcheck::{Arbitrary, Gen, QuickCheck};
use slowtwin::{Check, Draw, NoAnswer, Problem, Tally, Writer};

use crate::{Baseline, Job, Size};

const MOST_VERTICES: u8 = 6;
const MOST_EDGES: u8 = 8;

pub(crate) const JOBS: &[Job] = &[
    Job {
        name: "driver, 2·10^6 small graphs",
        tenfold: Some("2·10^7"),
        ours,
        baseline: Baseline::new("proptest", with_proptest),
        target: 4.0,
    },
    Job {
        name: "driver, 2·10^6 small graphs",
        tenfold: None,
        ours,
        baseline: Baseline::new("quickcheck", with_quickcheck),
        target: 1.2,
    },
];

fn cases(size: Size) -> u64 {
    size.pick(2_000_000, 20_000_000)
}

#[derive(Clone, Debug)]
struct Graph {
    vertices: u8,
    edges: Vec<(u8, u8)>,
}

impl Graph {
    /// The set of vertices that vertex 0 reaches.
    fn searched(&self) -> u8 {
        let (mut reached, mut open) = (1u8, 1u8);
        while open != 0 {
            let vertex = open.trailing_zeros() as u8;
            let leaving = self.edges.iter().filter(|&&(from, _)| from == vertex);
            let new = leaving.fold(0, |set, &(_, to)| set | 1 << to) & !reached;
            (reached, open) = (reached | new, open & (open - 1) | new);
        }
        reached
    }

    /// The same by Warshall's closure.
    fn closed(&self) -> u8 {
        let mut reaches = [0u8; MOST_VERTICES as usize];
        self.edges.iter().for_each(|&(from, to)| reaches[usize::from(from)] |= 1 << to);
        for via in 0..usize::from(self.vertices) {
            reaches = reaches.map(|set| set | ((set >> via & 1) * reaches[via]));
        }
        reaches[0] | 1
    }
}

struct Reachable;

impl Problem for Reachable {
    type Input = Graph;
    type Answer = u8;

    fn name(&self) -> &str {
        "reachable"
    }

    fn generate(&self, draw: &mut Draw) -> Graph {
        let (vertices, edges) = (draw.int(1..=MOST_VERTICES), draw.int(0..=MOST_EDGES));
        let edge = |_| (draw.int(0..=vertices - 1), draw.int(0..=vertices - 1));
        Graph { vertices, edges: (0..edges).map(edge).collect() }
    }

    fn oracle(&self, graph: &Graph) -> Result<u8, NoAnswer> {
        Ok(graph.closed())
    }

    fn write_input(&self, graph: &Graph, out: &mut Writer) {
        out.line([graph.vertices, graph.edges.len() as u8]);
        for &(from, to) in &graph.edges {
            out.line([from, to]);
        }
    }

    fn write_answer(&self, _: &Graph, reached: &u8, out: &mut Writer) {
        out.number(*reached);
    }

    fn observe(&self, graph: &Graph, reached: &u8, tally: &mut Tally) {
        tally.label("all reached", reached.count_ones() == u32::from(graph.vertices));
        tally.maximum("edges", graph.edges.len() as u64);
        tally.histogram("reached", reached.count_ones().into());
    }
}

fn ours(size: Size) -> String {
    Check::new(Reachable).cases(cases(size)).jobs(2).assert(Graph::searched).cases.to_string()
}

fn with_proptest(size: Size) -> String {
    // Ends are reduced afterwards, which is much faster in proptest than a dependent strategy.
    let edges = proptest::collection::vec((0..60u8, 0..60u8), 0..=usize::from(MOST_EDGES));
    let graphs = (1..=MOST_VERTICES, edges).prop_map(|(vertices, mut edges)| {
        edges.iter_mut().for_each(|edge| *edge = (edge.0 % vertices, edge.1 % vertices));
        Graph { vertices, edges }
    });
    let config =
        Config { cases: cases(size) as u32, failure_persistence: None, ..Config::default() };
    let passed = AtomicU64::new(0);
    let run = TestRunner::new(config).run(&graphs, |graph| {
        proptest::prop_assert_eq!(graph.searched(), graph.closed());
        passed.store(passed.load(Relaxed) + 1, Relaxed);
        Ok(())
    });
    run.unwrap();
    passed.into_inner().to_string()
}

impl Arbitrary for Graph {
    fn arbitrary(source: &mut Gen) -> Self {
        const NUMBERS: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        let mut below = |bound: u8| *source.choose(&NUMBERS[..usize::from(bound)]).unwrap();
        let (vertices, edges) = (1 + below(MOST_VERTICES), below(MOST_EDGES + 1));
        Self { vertices, edges: (0..edges).map(|_| (below(vertices), below(vertices))).collect() }
    }
}

fn with_quickcheck(size: Size) -> String {
    let agree: fn(Graph) -> bool = |graph| graph.searched() == graph.closed();
    let mut check = QuickCheck::new().tests(cases(size)).max_tests(cases(size));
    check.quicktest(agree).unwrap().to_string()
}
