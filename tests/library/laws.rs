//! Laws of the search solvers, by quickcheck on the problems' own generators.

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use slowtwin::problems::{Alternating, DigitPair, GraphInput, KnightTrip, Mod13};
use slowtwin::solvers::search::{Board, Cell, DigitPuzzle, Digraph, Edge, Search};
use slowtwin::{Draw, Problem};

fn holds(law: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 0)).tests(2000).quickcheck(law);
}

/// A graph from the generator of any of the three kinds of walk.
#[derive(Debug, Clone)]
struct AnyGraph(GraphInput);

impl Arbitrary for AnyGraph {
    fn arbitrary(source: &mut Gen) -> Self {
        let mut draw = Draw::from_gen(source);
        Self(match draw.int(0..=2) {
            0 => Alternating.generate(&mut draw),
            1 => Mod13.generate(&mut draw),
            _ => GraphInput::arbitrary(source),
        })
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().map(Self))
    }
}

/// The cost of each kind of best walk, with "none" as the greatest.
fn costs(input: &GraphInput) -> [u64; 4] {
    let (graph, s, t) =
        (Digraph::new(input.vertices, &input.edges).unwrap(), input.start, input.goal);
    let walks = [
        graph.lightest_walk(s, t),
        graph.alternating_walk(s, t),
        graph.indivisible_walk(s, t, 13),
        graph.lightest_indivisible_walk(s, t, 13),
    ];
    walks.map(|walk| walk.unwrap().map_or(u64::MAX, |walk| walk.cost))
}

#[test]
fn the_knight_is_symmetric() {
    fn law(KnightTrip { rows, cols, start, goal, .. }: KnightTrip) -> bool {
        let (board, turned) = (Board::new(rows, cols).unwrap(), Board::new(cols, rows).unwrap());
        let turn = |cell: Cell| Cell { row: cell.col, col: rows - 1 - cell.row };
        [board.distance(goal, start), turned.distance(turn(start), turn(goal))]
            == [board.distance(start, goal); 2]
    }
    holds(law as fn(_) -> _);
}

#[test]
fn the_knight_changes_colour_with_every_move() {
    fn law(KnightTrip { rows, cols, start, goal, .. }: KnightTrip) -> bool {
        let colours = (start.row + start.col + goal.row + goal.col) as u64;
        Board::new(rows, cols)
            .unwrap()
            .distance(start, goal)
            .is_none_or(|moves| moves % 2 == colours % 2)
    }
    holds(law as fn(_) -> _);
}

#[test]
fn no_detour_is_shorter() {
    fn on_boards(trip: KnightTrip, row: usize, col: usize) -> bool {
        let (board, via) = (
            Board::new(trip.rows, trip.cols).unwrap(),
            Cell { row: row % trip.rows, col: col % trip.cols },
        );
        let moves = |from, to| board.distance(from, to).unwrap_or(u64::MAX);
        moves(trip.start, trip.goal) <= moves(trip.start, via).saturating_add(moves(via, trip.goal))
    }
    fn on_numbers(DigitPair { x, y, .. }: DigitPair, rank: u32) -> bool {
        let puzzle = DigitPuzzle::new(x.ilog10() + 1).unwrap();
        let (via, steps) =
            (puzzle.number(rank), |from, to| puzzle.route(from, to).unwrap().len() - 1);
        steps(x, y) <= steps(x, via) + steps(via, y)
    }
    fn on_graphs(input: GraphInput, via: usize) -> bool {
        let (graph, via) =
            (Digraph::new(input.vertices, &input.edges).unwrap(), via % input.vertices);
        let weight =
            |from, to| graph.lightest_walk(from, to).unwrap().map_or(u64::MAX, |walk| walk.cost);
        weight(input.start, input.goal)
            <= weight(input.start, via).saturating_add(weight(via, input.goal))
    }
    holds(on_boards as fn(_, _, _) -> _);
    holds(on_numbers as fn(_, _) -> _);
    holds(on_graphs as fn(_, _) -> _);
}

#[test]
fn renumbering_vertices_changes_nothing() {
    fn law(AnyGraph(graph): AnyGraph, bytes: Vec<u8>) -> bool {
        let mut numbers: Vec<_> = (0..graph.vertices).collect();
        Draw::from_bytes(&bytes).shuffle(&mut numbers);
        let mut other = graph.clone();
        (other.start, other.goal) = (numbers[graph.start], numbers[graph.goal]);
        other
            .edges
            .iter_mut()
            .for_each(|edge| (edge.from, edge.to) = (numbers[edge.from], numbers[edge.to]));
        costs(&other) == costs(&graph)
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn an_added_edge_never_lengthens_a_route() {
    fn law(AnyGraph(graph): AnyGraph, from: usize, to: usize, label: u8) -> bool {
        let mut richer = graph.clone();
        richer.edges.push(Edge {
            from: from % graph.vertices,
            to: to % graph.vertices,
            label: label.into(),
        });
        costs(&richer).into_iter().zip(costs(&graph)).all(|(after, before)| after <= before)
    }
    holds(law as fn(_, _, _, _) -> _);
}

#[test]
fn bfs_equals_dijkstra_at_cost_one_on_either_table() {
    fn law(KnightTrip { rows, cols, start, goal, .. }: KnightTrip) -> bool {
        let board = Board::new(rows, cols).unwrap();
        let searches = [
            Search::hashed(&board).fewest_moves([start], |&cell| cell == goal),
            Search::hashed(&board).cheapest([start], |&cell| cell == goal),
            Search::dense(&board).unwrap().fewest_moves([start], |&cell| cell == goal),
            Search::dense(&board).unwrap().cheapest([start], |&cell| cell == goal),
        ];
        searches.map(|found| found.unwrap().route.map(|route| route.cost))
            == [board.distance(start, goal); 4]
    }
    holds(law as fn(_) -> _);
}
