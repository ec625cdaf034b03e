//! Walks whose edges alternate between the types 0 and 1, by iterative deepening.

use crate::budget::{Budget, GaveUp, at_most};
use crate::{Edge, follow_walk};

/// Keeps the recursion within 1,000 calls.
const MAX_VERTICES: usize = 500;
const STEPS: usize = 100_000_000;

/// The fewest edges of an alternating walk from `s` to `t`. The empty walk counts.
pub fn fewest_edges(n: usize, edges: &[Edge], s: usize, t: usize) -> Result<Option<u64>, GaveUp> {
    at_most(n, MAX_VERTICES)?;
    // If a walk enters a vertex twice by edges of one type, cutting out the part between leaves a
    // shorter alternating walk. So a shortest one enters each vertex at most twice, and repeats
    // no edge.
    let longest = edges.len().min(2 * n);
    let failed = vec![[false; 2]; (longest + 1) * n];
    let mut search = Search { n, edges, t, failed, budget: Budget(STEPS) };
    for length in 0..=longest {
        if search.arrives(s, 0, length)? || search.arrives(s, 1, length)? {
            return Ok(Some(length as u64));
        }
    }
    Ok(None)
}

struct Search<'a> {
    n: usize,
    edges: &'a [Edge],
    t: usize,
    /// The arguments for which `arrives` has already said no.
    failed: Vec<[bool; 2]>,
    budget: Budget,
}

impl Search<'_> {
    /// Whether exactly `left` more edges, after one of `last_type`, can lead from `here` to `t`.
    fn arrives(&mut self, here: usize, last_type: u64, left: usize) -> Result<bool, GaveUp> {
        if left == 0 {
            return Ok(here == self.t);
        }
        if self.failed[left * self.n + here][last_type as usize] {
            return Ok(false);
        }
        self.budget.spend(self.edges.len())?;
        for edge in self.edges {
            if edge.from == here
                && edge.label != last_type
                && self.arrives(edge.to, edge.label, left - 1)?
            {
                return Ok(true);
            }
        }
        self.failed[left * self.n + here][last_type as usize] = true;
        Ok(false)
    }
}

/// Checks that `walk`, a list of edge indices, leads from `s` to `t` and alternates.
pub fn check_walk(edges: &[Edge], s: usize, t: usize, walk: &[usize]) -> Result<(), String> {
    let types = follow_walk(edges, s, t, walk)?;
    match types.windows(2).position(|pair| pair[0] == pair[1]) {
        Some(i) => Err(format!("moves {} and {} both have type {}", i + 1, i + 2, types[i])),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::walk::edges;

    #[test]
    fn a_walk_may_begin_with_either_type_or_be_empty() {
        assert_eq!(fewest_edges(2, &edges(&[(0, 1, 0)]), 0, 1), Ok(Some(1)));
        assert_eq!(fewest_edges(2, &edges(&[(0, 1, 1)]), 0, 1), Ok(Some(1)));
        assert_eq!(fewest_edges(1, &[], 0, 0), Ok(Some(0)));
    }

    #[test]
    fn a_loop_changes_the_type() {
        let edges = edges(&[(0, 1, 0), (1, 2, 0), (1, 1, 1)]);
        assert_eq!(fewest_edges(3, &edges[..2], 0, 2), Ok(None));
        assert_eq!(fewest_edges(3, &edges, 0, 2), Ok(Some(3)));
        assert_eq!(check_walk(&edges, 0, 2, &[0, 2, 1]), Ok(()));
    }

    #[test]
    fn exhausts_a_dense_graph_with_an_unreachable_target() {
        let list: Vec<_> = (0..98).map(|i| (i / 14, i / 2 % 7, i as u64 % 2)).collect();
        assert_eq!(fewest_edges(8, &edges(&list), 0, 7), Ok(None));
    }

    #[test]
    fn follows_the_longest_walk_and_gives_up_beyond() {
        let list: Vec<_> = (0..499).flat_map(|v| [(v, v + 1, 0), (v, v, 1)]).collect();
        assert_eq!(fewest_edges(200, &edges(&list[..398]), 0, 199), Ok(Some(397)));
        assert_eq!(fewest_edges(500, &edges(&list), 0, 499), Err(GaveUp));
        assert_eq!(fewest_edges(10_000_000, &[], 0, 1), Err(GaveUp));
    }

    #[test]
    fn refuses_broken_walks() {
        let edges = edges(&[(0, 1, 0), (1, 2, 0)]);
        assert_eq!(
            check_walk(&edges, 0, 2, &[0, 1]).unwrap_err(),
            "moves 1 and 2 both have type 0"
        );
        assert!(check_walk(&edges, 0, 2, &[0]).is_err());
    }
}
