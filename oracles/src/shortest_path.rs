//! Paths of least weight, by Floyd's algorithm.

use crate::Edge;
use crate::budget::{GaveUp, at_most};

const MAX_VERTICES: usize = 400;
const MAX_EDGES: usize = MAX_VERTICES * MAX_VERTICES;

/// Ordered by weight, then by edges: so every cycle makes a walk longer, even one of weight zero.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Length {
    weight: u64,
    edges: u64,
}

impl Length {
    const UNREACHABLE: Length = Length { weight: u64::MAX, edges: u64::MAX };

    fn of(edge: &Edge) -> Length {
        Length { weight: edge.label, edges: 1 }
    }

    fn plus(self, other: Length) -> Length {
        Length {
            weight: self.weight.saturating_add(other.weight),
            edges: self.edges.saturating_add(other.edges),
        }
    }
}

/// The least lengths between all vertices, row by row.
fn floyd(n: usize, edges: &[Edge]) -> Result<Vec<Length>, GaveUp> {
    at_most(n, MAX_VERTICES)?;
    at_most(edges.len(), MAX_EDGES)?;
    let mut least = vec![Length::UNREACHABLE; n * n];
    for vertex in 0..n {
        least[vertex * n + vertex] = Length { weight: 0, edges: 0 };
    }
    for edge in edges {
        least[edge.from * n + edge.to] = least[edge.from * n + edge.to].min(Length::of(edge));
    }
    for via in 0..n {
        for from in 0..n {
            let to_via = least[from * n + via];
            for to in 0..n {
                least[from * n + to] = least[from * n + to].min(to_via.plus(least[via * n + to]));
            }
        }
    }
    Ok(least)
}

/// The least weight of a path from `s` to `t`. Gives up above 400 vertices.
pub fn least_weight(n: usize, edges: &[Edge], s: usize, t: usize) -> Result<Option<u64>, GaveUp> {
    let length = floyd(n, edges)?[s * n + t];
    Ok((length != Length::UNREACHABLE).then_some(length.weight))
}

/// The edge indices of a path of least weight from `s` to `t` that repeats no vertex.
pub fn lightest_path(
    n: usize,
    edges: &[Edge],
    s: usize,
    t: usize,
) -> Result<Option<Vec<usize>>, GaveUp> {
    let least = floyd(n, edges)?;
    let left = |vertex: usize| least[vertex * n + t];
    if left(s) == Length::UNREACHABLE {
        return Ok(None);
    }
    let mut path = Vec::new();
    let mut here = s;
    while here != t {
        let is_best =
            |edge: &Edge| edge.from == here && Length::of(edge).plus(left(edge.to)) == left(here);
        let index = edges.iter().position(is_best).expect("a lightest path has a first edge");
        path.push(index);
        here = edges[index].to;
    }
    Ok(Some(path))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::walk::edges;

    #[test]
    fn takes_a_lighter_detour_and_the_lighter_parallel_edge() {
        let edges = edges(&[(0, 2, 9), (0, 1, 3), (0, 1, 4), (1, 2, 5), (0, 0, 1)]);
        assert_eq!(least_weight(3, &edges, 0, 2), Ok(Some(8)));
        assert_eq!(lightest_path(3, &edges, 0, 2), Ok(Some(vec![1, 3])));
        assert_eq!(least_weight(3, &edges, 0, 0), Ok(Some(0)));
        assert_eq!(lightest_path(3, &edges, 0, 0), Ok(Some(vec![])));
        assert_eq!(least_weight(3, &edges, 2, 0), Ok(None));
        assert_eq!(lightest_path(3, &edges, 2, 0), Ok(None));
    }

    #[test]
    fn stays_out_of_cycles_of_weight_zero() {
        let edges = edges(&[(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 2, 0)]);
        assert_eq!(lightest_path(3, &edges, 0, 2), Ok(Some(vec![1, 3])));
    }

    #[test]
    fn gives_up_on_large_graphs() {
        assert_eq!(least_weight(10_000_000, &[], 0, 1), Err(GaveUp));
        assert_eq!(lightest_path(401, &[], 0, 1), Err(GaveUp));
    }
}
