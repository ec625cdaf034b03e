//! The census tables in reports/: every listed set has its period, and small terms are longest.

use slowtwin::solvers::games::heaps::{
    Census, HeapGame, LongestPeriod, MoveSet, Periodicity, Sequence,
};
use slowtwin_oracles::census as oracle;

const OUTCOMES: &str = include_str!("../../reports/census-outcomes.txt");
const NIM_VALUES: &str = include_str!("../../reports/census-nim-values.txt");

/// The terms from n = 1, each with the set on the line above it.
fn terms(table: &str) -> Vec<LongestPeriod> {
    let mut terms = Vec::new();
    for (above, line) in table.lines().zip(table.lines().skip(1)) {
        if line.starts_with('#') {
            continue;
        }
        let set = above.strip_prefix("# set ").expect("a set stands above each term");
        let moves: Vec<u64> = set.split(',').map(|step| step.parse().unwrap()).collect();
        let (n, period) = line.split_once(' ').unwrap();
        assert_eq!(n.parse(), Ok(terms.len() + 1));
        assert_eq!(moves.iter().max(), n.parse().ok().as_ref());
        terms.push(LongestPeriod { period: period.parse().unwrap(), moves });
    }
    terms
}

#[test]
fn every_set_has_its_period_by_the_solver_and_by_the_oracle() {
    for (table, least_terms, sequence, of) in [
        (OUTCOMES, 32, Sequence::Outcomes, oracle::Sequence::Outcomes),
        (NIM_VALUES, 26, Sequence::NimValues, oracle::Sequence::NimValues),
    ] {
        assert!(terms(table).len() >= least_terms);
        for LongestPeriod { period, moves } in terms(table) {
            assert_eq!(oracle::period_of(&moves, of).unwrap().period as u64, period, "{moves:?}");
            let game = HeapGame::Subtraction(MoveSet::finite(moves).unwrap());
            let found = game.period(sequence, None).unwrap();
            assert!(
                matches!(found, Periodicity::Proven(p) if p.period == period),
                "{game}: {found:?}"
            );
        }
    }
}

#[test]
fn the_census_still_gives_the_first_terms_and_their_sets() {
    for (table, sequence, last) in
        [(OUTCOMES, Sequence::Outcomes, 18), (NIM_VALUES, Sequence::NimValues, 15)]
    {
        for (largest, term) in (1..=last).zip(terms(table)) {
            let census = Census::new(largest, sequence).unwrap();
            assert_eq!(census.search(0..census.sets(), |_| {}), Some(term));
        }
    }
}
