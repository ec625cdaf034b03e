//! A two-player game: every state that the starts can reach, labelled backwards from its ends.

use rustc_hash::FxHashMap;

use super::{Arrow, Space};
use crate::expr::Error;
use crate::solvers::games::{GameGraph, Label, Labels, Outcome, Step, Strategy};

/// A solved game.
pub(crate) struct Game<'r> {
    space: Space<'r>,
    graph: GameGraph,
    labels: Labels,
}

impl<'r> Game<'r> {
    pub(crate) fn solve(mut space: Space<'r>) -> Result<Game<'r>, Error> {
        let (mut rows, mut targets) = (vec![0], Vec::new());
        // States are numbered as they are met, so the table is its own queue.
        while rows.len() <= space.len() {
            let layer = rows.len() as u32 - 1..space.len() as u32;
            space.expand(layer.clone(), |edge| {
                rows.resize(edge.from as usize + 1, targets.len() as u32);
                targets.push(edge.to);
            })?;
            rows.resize(layer.end as usize + 1, targets.len() as u32);
        }
        let graph = GameGraph::from_rows(rows, targets).expect("the limits lie below the graph's");
        let mut fault = None;
        let labels = Labels::new(&graph, |id| {
            space.rules().terminal(space.state(id)).unwrap_or_else(|error| {
                fault.get_or_insert(error);
                Outcome::Draw
            })
        });
        fault.map_or(Ok(Game { space, graph, labels }), Err)
    }

    pub(crate) fn space(&self) -> &Space<'r> {
        &self.space
    }

    pub(crate) fn label(&self, id: u32) -> Label {
        self.labels.get(id)
    }

    pub(crate) fn moves(&self, id: u32) -> &[u32] {
        self.graph.moves(id)
    }

    /// `None` for a draw, which nobody wins.
    pub(crate) fn strategy(&self, start: u32) -> Option<Strategy> {
        Strategy::new(&self.graph, &self.labels, start)
    }

    /// For each of the `steps`, the first move of the rules that makes it.
    pub(crate) fn arrows(&self, steps: &[Step]) -> Result<Vec<Arrow>, Error> {
        // One pass over the moves of each position, however many of them are steps.
        let mut wanted: FxHashMap<u32, FxHashMap<u32, usize>> = FxHashMap::default();
        for (index, step) in steps.iter().enumerate() {
            wanted.entry(step.from).or_default().insert(step.to, index);
        }
        let mut arrows = vec![None; steps.len()];
        for (from, mut targets) in wanted {
            let mut indices = Vec::new();
            let found = self.space.arrows(from, |to| {
                targets.remove(&to).map(|index| indices.push(index)).is_some()
            })?;
            for (index, arrow) in indices.into_iter().zip(found) {
                arrows[index] = Some(arrow);
            }
        }
        Ok(arrows.into_iter().map(|arrow| arrow.expect("a step is a move of the rules")).collect())
    }
}
