//! Walks from vertex 0 on which no stretch has a length divisible by the modulus, by listing them.
//!
//! An allowed walk has fewer edges than the modulus, since two equal prefix sums enclose a
//! forbidden stretch. The listing does not rely on that: it goes on until no edge is allowed.

use crate::budget::{Budget, GaveUp, at_most};
use crate::{Edge, follow_walk};

const MAX_VERTICES: usize = 100_000;
const MAX_EDGES: usize = 1_000_000;
/// Keeps the recursion shallow under a large modulus.
const MAX_WALK: usize = 1_000;
const STEPS: usize = 50_000_000;

/// The least weight of an allowed walk from vertex 0 to vertex `n - 1`.
pub fn cheapest_walk(n: usize, edges: &[Edge], modulus: u64) -> Result<Option<u64>, GaveUp> {
    let mut cheapest = None;
    any_walk(n, edges, modulus, |end, weights| {
        if end == n - 1 {
            let weight: u64 = weights.iter().sum();
            cheapest = Some(weight.min(cheapest.unwrap_or(weight)));
        }
        false
    })?;
    Ok(cheapest)
}

/// Whether an allowed walk leads from vertex 0 to vertex `n - 1`.
pub fn walk_exists(n: usize, edges: &[Edge], modulus: u64) -> Result<bool, GaveUp> {
    any_walk(n, edges, modulus, |end, _| end == n - 1)
}

/// The most vertices, counted with repeats, on an allowed walk from vertex 0.
pub fn most_vertices(n: usize, edges: &[Edge], modulus: u64) -> Result<usize, GaveUp> {
    let mut most = 0;
    any_walk(n, edges, modulus, |_, weights| {
        most = most.max(weights.len() + 1);
        false
    })?;
    Ok(most)
}

/// Checks that `walk`, a list of edge indices, is allowed and leads from vertex 0 to `n - 1`.
pub fn check_walk(n: usize, edges: &[Edge], modulus: u64, walk: &[usize]) -> Result<(), String> {
    let weights = follow_walk(edges, 0, n - 1, walk)?;
    for last in 1..=weights.len() {
        if let Some(index) = forbidden_stretch(&weights[..last], modulus) {
            let length: u64 = weights[index..last].iter().sum();
            let stretch = match index + 1 {
                first if first == last => format!("move {last} has"),
                first => format!("moves {first} to {last} have"),
            };
            return Err(format!("{stretch} length {length}, which is divisible by {modulus}"));
        }
    }
    Ok(())
}

/// Where a forbidden stretch begins that ends at the walk's last edge.
///
/// Sums the weights themselves, so that it cannot share a mistake with a search over residues.
fn forbidden_stretch(weights: &[u64], modulus: u64) -> Option<usize> {
    let mut length = 0;
    weights.iter().rposition(|weight| {
        length += weight;
        length % modulus == 0
    })
}

/// Shows `wanted` the last vertex and the weights of each allowed walk, until it says yes.
fn any_walk(
    n: usize,
    edges: &[Edge],
    modulus: u64,
    wanted: impl FnMut(usize, &[u64]) -> bool,
) -> Result<bool, GaveUp> {
    at_most(edges.len(), MAX_EDGES)?;
    let mut leaving = vec![Vec::new(); at_most(n, MAX_VERTICES)?];
    for edge in edges {
        leaving[edge.from].push(edge);
    }
    Listing { leaving: &leaving, modulus, wanted, weights: Vec::new(), budget: Budget(STEPS) }
        .extend(0)
}

struct Listing<'a, F> {
    leaving: &'a [Vec<&'a Edge>],
    modulus: u64,
    wanted: F,
    weights: Vec<u64>,
    budget: Budget,
}

impl<F: FnMut(usize, &[u64]) -> bool> Listing<'_, F> {
    fn extend(&mut self, here: usize) -> Result<bool, GaveUp> {
        if (self.wanted)(here, &self.weights) {
            return Ok(true);
        }
        for edge in &self.leaving[here] {
            self.weights.push(edge.label);
            self.budget.spend(at_most(self.weights.len(), MAX_WALK)?)?;
            if forbidden_stretch(&self.weights, self.modulus).is_none() && self.extend(edge.to)? {
                return Ok(true);
            }
            self.weights.pop();
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::walk::edges;

    #[test]
    fn a_walk_may_need_a_loop() {
        let edges = edges(&[(0, 1, 1), (1, 2, 12), (1, 1, 2)]);
        assert_eq!(cheapest_walk(3, &edges, 13), Ok(Some(15)));
        assert_eq!(walk_exists(3, &edges, 13), Ok(true));
        assert_eq!(check_walk(3, &edges, 13, &[0, 2, 1]), Ok(()));
        assert_eq!(cheapest_walk(3, &edges[..2], 13), Ok(None));
        assert_eq!(walk_exists(3, &edges[..2], 13), Ok(false));
    }

    #[test]
    fn the_empty_walk_counts_and_weight_zero_is_forbidden() {
        assert_eq!(cheapest_walk(1, &[], 13), Ok(Some(0)));
        assert_eq!(
            cheapest_walk(2, &edges(&[(0, 1, 0), (0, 1, 14), (0, 1, 15)]), 13),
            Ok(Some(14))
        );
    }

    #[test]
    fn the_longest_walk_has_13_vertices() {
        assert_eq!(most_vertices(1, &edges(&[(0, 0, 1), (0, 0, 5)]), 13), Ok(13));
    }

    #[test]
    fn gives_up_on_many_vertices_many_walks_or_long_walks() {
        let loops: Vec<_> = (1..13).map(|weight| (0, 0, weight)).collect();
        assert_eq!(walk_exists(10_000_000, &[], 13), Err(GaveUp));
        assert_eq!(walk_exists(2, &edges(&loops), 13), Err(GaveUp));
        assert_eq!(most_vertices(1, &edges(&loops[..1]), 1_000_000), Err(GaveUp));
    }

    #[test]
    fn refuses_broken_walks() {
        let edges = edges(&[(0, 0, 6), (0, 0, 7), (0, 0, 26), (0, 1, 1)]);
        let refusal = |walk: &[usize]| check_walk(2, &edges, 13, walk).unwrap_err();
        assert_eq!(refusal(&[0, 0, 1, 3]), "moves 2 to 3 have length 13, which is divisible by 13");
        assert_eq!(refusal(&[0, 2, 3]), "move 2 has length 26, which is divisible by 13");
        assert_eq!(refusal(&[0]), "the walk does not end at the goal");
    }
}
