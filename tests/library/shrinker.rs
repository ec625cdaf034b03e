//! The shrink passes, on lists of numbers and on the built-in graphs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use slowtwin::problems::ShortestPath;
use slowtwin::{Check, Draw, Failure, NoAnswer, Problem, Shrinker, Writer};

/// Always generates one list, and holds lists with a 7 to be invalid.
struct Starting(Vec<i64>);

impl Problem for Starting {
    type Input = Vec<i64>;
    type Answer = bool;

    fn name(&self) -> &str {
        "starting"
    }

    fn generate(&self, _: &mut Draw) -> Vec<i64> {
        self.0.clone()
    }

    fn oracle(&self, list: &Vec<i64>) -> Result<bool, NoAnswer> {
        assert!(self.is_valid(list));
        Ok(false)
    }

    fn write_input(&self, list: &Vec<i64>, out: &mut Writer) {
        out.line(list.iter().copied());
    }

    fn write_answer(&self, _: &Vec<i64>, &fails: &bool, out: &mut Writer) {
        out.number(fails);
    }

    fn shrink(&self, shrinker: &mut Shrinker<Vec<i64>>) {
        let longer = [&shrinker.best()[..], &[0]].concat();
        assert!(!shrinker.offer(longer));
        shrinker.delete_runs(|list| list);
        shrinker.lower_values(|list| list.iter_mut().collect());
        shrinker.reorder(|list| list);
    }

    fn is_valid(&self, list: &Vec<i64>) -> bool {
        !list.contains(&7)
    }
}

fn shrink(start: &[i64], fails: impl Fn(&Vec<i64>) -> bool + Sync) -> (Vec<i64>, Failure) {
    let run = Check::new(Starting(start.into())).cases(1).run(fails);
    (run.counterexample.unwrap(), run.report.failure.unwrap())
}

#[test]
fn a_threshold_is_found_exactly_in_few_runs() {
    for (threshold, most_runs) in [(0, 2), (1, 3), (2, 12), (10, 14), (123_456_789, 40)] {
        let (list, failure) = shrink(&[1 << 60], |list| list.iter().any(|&x| x >= threshold));
        assert_eq!(list, [threshold]);
        assert!(failure.shrink_runs <= most_runs, "{threshold}: {}", failure.shrink_runs);
    }
    assert_eq!(shrink(&[-999], |list| list.iter().any(|&x| x <= -40)).0, [-40]);
    assert_eq!(shrink(&[-999], |list| list.iter().any(|&x| x.abs() >= 40)).0, [40]);
    assert_eq!(shrink(&[999], |list| list.iter().any(|&x| x > 50 && x % 2 == 1)).0, [51]);
    assert_eq!(shrink(&[999], |list| list.iter().any(|&x| x >= 7)).0, [8]);
}

#[test]
fn related_values_fall_together() {
    let pair =
        |gap| move |list: &Vec<i64>| list.len() == 2 && list[0] >= 20 && list[1] - list[0] == gap;
    assert_eq!(shrink(&[900_000, 900_000], pair(0)).0, [20, 20]);
    assert_eq!(shrink(&[900_000, 900_008], pair(8)).0, [20, 28]);
}

#[test]
fn a_needle_is_cut_out_of_a_long_list_in_few_runs() {
    let haystack: Vec<i64> = (100..100_100).collect();
    let (list, failure) = shrink(&haystack, |list| list.contains(&4321) && list.contains(&98_765));
    assert_eq!((list, failure.shrink_budget_spent), (vec![4321, 98_765], false));
    assert!(failure.shrink_runs < 120, "{}", failure.shrink_runs);
}

#[test]
fn a_list_that_must_stay_long_is_cut_to_its_threshold_and_flattened() {
    let (list, _) =
        shrink(&(100..1100).collect::<Vec<_>>(), |list| list.len() >= 301 && list[300] > 9);
    assert_eq!(list, [vec![0; 300], vec![10]].concat());
}

#[test]
fn elements_are_put_in_order_where_the_failure_allows() {
    let holds_all = |list: &Vec<i64>| [30, 50, 70].iter().all(|x| list.contains(x));
    assert_eq!(shrink(&[70, 30, 50], holds_all).0, [30, 50, 70]);
    assert_eq!(shrink(&[70, 50, 30], |list| holds_all(list) && list[0] == 70).0, [70, 30, 50]);
}

#[test]
fn the_budget_bounds_the_runs() {
    let calls = AtomicU64::new(0);
    let check = Check::new(Starting((100..200).collect())).cases(1).shrink_budget(5);
    let failure = check
        .run(|list| calls.fetch_add(1, Relaxed) < 99 && list.len() == 100)
        .report
        .failure
        .unwrap();
    assert_eq!((failure.shrink_runs, failure.shrink_budget_spent), (5, true));
    // The case itself, its confirmation, and the five.
    assert_eq!(calls.into_inner(), 7);
}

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
