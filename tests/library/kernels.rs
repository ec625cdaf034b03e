//! The tuned searches against the oracles, at sizes and settings past those of `verify`.

use slowtwin::Draw;
use slowtwin::solvers::search::{
    Board, Cell, Dense, DigitPuzzle, Digraph, Edge, Search, SearchError, distances, eccentricities,
};
use slowtwin_oracles::{digits, knight, mod13};

fn oracle_cell(Cell { row, col }: Cell) -> knight::Cell {
    knight::Cell { row, col }
}

#[test]
fn eccentricities_equal_floyd_across_blocks_of_targets() {
    for (rows, cols) in [(1, 1), (3, 3), (16, 32), (19, 27), (2, 300), (29, 30)] {
        let (board, floyd) =
            (Board::new(rows, cols).unwrap(), knight::Table::new(rows, cols).unwrap());
        let cells = || (0..rows * cols).map(|index| oracle_cell(board.state(index)));
        let farthest =
            |from| cells().filter_map(|to| floyd.distance(from, to)).max().unwrap() as u32;
        assert_eq!(eccentricities(&board).unwrap(), cells().map(farthest).collect::<Vec<_>>());
    }
}

#[test]
fn eccentricities_follow_the_direction_of_moves() {
    let edges: Vec<_> = (1..600).map(|to| Edge { from: to - 1, to, label: 1 }).collect();
    assert!(
        eccentricities(&Digraph::new(600, &edges).unwrap()).unwrap().into_iter().eq((0..600).rev())
    );
}

#[test]
fn distances_outgrow_one_byte_and_two() {
    let edges: Vec<_> = (1..70_000).map(|to| Edge { from: to - 1, to, label: 1 }).collect();
    let found = distances(&Digraph::new(70_001, &edges).unwrap(), [0]).unwrap();
    assert!((0..70_000).all(|vertex| found.get(vertex) == Some(vertex as u64)));
    assert_eq!(
        (found.get(70_000), found.get(70_001), found.reached(), found.eccentricity()),
        (None, None, 70_000, 69_999)
    );
}

#[test]
fn distances_from_several_starts_equal_the_plain_layers() {
    let board = Board::new(67, 45).unwrap();
    let starts = [0, 0, 1500, 3014].map(|index| board.state(index));
    let (found, layers) =
        (distances(&board, starts).unwrap(), Search::hashed(&board).layers(starts).unwrap());
    assert!(found.layer_sizes().iter().copied().eq(layers.iter().map(|layer| layer.len() as u64)));
    for (layer, distance) in layers.iter().zip(0..) {
        assert!(layer.iter().all(|cell| found.get(board.index(cell)) == Some(distance)));
    }
}

#[test]
fn knight_routes_cross_many_tiles() {
    let (board, start) = (Board::new(203, 97).unwrap(), Cell { row: 200, col: 7 });
    let plain = distances(&board, [start]).unwrap();
    for index in (0..board.states()).step_by(101) {
        let goal = board.state(index);
        let route: Vec<_> =
            board.route(start, goal).unwrap().into_iter().map(oracle_cell).collect();
        knight::check_route(203, 97, oracle_cell(start), oracle_cell(goal), &route).unwrap();
        assert_eq!(Some(route.len() as u64 - 1), plain.get(index));
    }
    assert_eq!(board.distance(start, Cell { row: 0, col: 97 }), None);
    assert_eq!(board.distance(Cell { row: 203, col: 0 }, start), None);
}

#[test]
fn digit_routes_are_shortest_for_long_far_numbers() {
    let puzzle = DigitPuzzle::new(7).unwrap();
    let plain = distances(&puzzle, puzzle.rank(1_952_873)).unwrap();
    for rank in (0..puzzle.states()).step_by(9973) {
        let y = puzzle.number(rank as u32);
        let route = puzzle.route(1_952_873, y).unwrap();
        digits::check_sequence(1_952_873, y, &route).unwrap();
        assert_eq!(Some(route.len() as u64 - 1), plain.get(rank));
    }
    let six = DigitPuzzle::new(6).unwrap().route(918_273, 199_514).unwrap();
    assert_eq!(six.len(), digits::shortest_sequence(918_273, 199_514).unwrap().unwrap().len());
    assert_eq!([puzzle.rank(1_950_873), puzzle.rank(11_111_111), puzzle.rank(111_111)], [None; 3]);
}

/// Moduli up to 16 enter the tuned search, and larger ones the plain one.
#[test]
fn any_modulus_agrees_with_the_listing_of_walks() {
    let bytes: Vec<u8> = (0u32..200_000)
        .map(|i| (i.wrapping_mul(i).wrapping_mul(2_654_435_761) >> 24) as u8)
        .collect();
    let mut draw = Draw::from_bytes(&bytes);
    for modulus in [1, 2, 3, 7, 15, 16, 17, 64].repeat(60) {
        let n = draw.int(2..=9);
        let steps = (1..n).flat_map(|to| [to; 3]);
        let edges: Vec<_> =
            steps.map(|to| Edge { from: to - 1, to, label: draw.int(0..=99) }).collect();
        let theirs: Vec<_> = edges
            .iter()
            .map(|&Edge { from, to, label }| slowtwin_oracles::Edge { from, to, label })
            .collect();
        let walk =
            Digraph::new(n, &edges).unwrap().lightest_indivisible_walk(0, n - 1, modulus).unwrap();
        walk.iter()
            .for_each(|walk| mod13::check_walk(n, &theirs, modulus.into(), &walk.edges).unwrap());
        assert_eq!(
            walk.map(|walk| walk.cost),
            mod13::cheapest_walk(n, &theirs, modulus.into()).unwrap()
        );
    }
}

#[test]
fn bad_arguments_are_errors() {
    let is_invalid = |error| matches!(error, Some(SearchError::Invalid(_)));
    let edges = [Edge { from: 0, to: 1, label: u64::MAX }];
    let graph = Digraph::new(2, &edges).unwrap();
    assert!(
        is_invalid(Digraph::new(1, &edges).err()) && is_invalid(graph.lightest_walk(0, 2).err())
    );
    assert!(
        [0, 65].into_iter().all(|modulus| is_invalid(graph.indivisible_walk(0, 1, modulus).err()))
    );
    assert!([0, 9].into_iter().all(|length| is_invalid(DigitPuzzle::new(length).err())));
    assert_eq!(graph.lightest_indivisible_walk(0, 1, 13), Err(SearchError::CostOverflow));
    assert!(matches!(Board::new(usize::MAX, 9), Err(SearchError::TooLarge { .. })));
    assert!(matches!(
        distances(&Board::new(30_000, 30_000).unwrap(), []),
        Err(SearchError::TooLarge { .. })
    ));
}
