//! Directed edges, and walks along them.

/// A directed edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge {
    /// The vertex that it leaves.
    pub from: usize,
    /// The vertex that it enters.
    pub to: usize,
    /// Its weight or its type.
    pub label: u64,
}

/// The labels along `walk`, a list of indices into `edges`, if it leads from `from` to `to`.
///
/// A refusal names no vertex, since formats differ in how they number them.
pub fn follow_walk(
    edges: &[Edge],
    from: usize,
    to: usize,
    walk: &[usize],
) -> Result<Vec<u64>, String> {
    let mut here = from;
    let mut labels = Vec::new();
    for (position, &index) in (1..).zip(walk) {
        let Some(edge) = edges.get(index) else {
            return Err(format!("move {position} is no edge of the graph"));
        };
        if edge.from != here {
            return Err(match position {
                1 => "move 1 does not leave the start".into(),
                _ => format!("move {position} does not begin where move {} ends", position - 1),
            });
        }
        here = edge.to;
        labels.push(edge.label);
    }
    if here != to {
        return Err("the walk does not end at the goal".into());
    }
    Ok(labels)
}

#[cfg(test)]
pub(crate) fn edges(list: &[(usize, usize, u64)]) -> Vec<Edge> {
    list.iter().map(|&(from, to, label)| Edge { from, to, label }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_labels_in_order() {
        let edges = edges(&[(1, 2, 7), (0, 1, 5)]);
        assert_eq!(follow_walk(&edges, 0, 2, &[1, 0]), Ok(vec![5, 7]));
        assert_eq!(follow_walk(&edges, 1, 1, &[]), Ok(vec![]));
    }

    #[test]
    fn refuses_broken_walks() {
        let edges = edges(&[(0, 1, 5), (1, 2, 7)]);
        let refusal = |walk: &[usize]| follow_walk(&edges, 0, 2, walk).unwrap_err();
        assert_eq!(refusal(&[0, 2]), "move 2 is no edge of the graph");
        assert_eq!(refusal(&[1]), "move 1 does not leave the start");
        assert_eq!(refusal(&[0, 0]), "move 2 does not begin where move 1 ends");
        assert_eq!(refusal(&[0]), "the walk does not end at the goal");
    }
}
