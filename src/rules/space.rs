//! The states that have been met, numbered from 0 with the starts first, and the moves between them.

use std::ops::Range;

use super::compiled::Mover;
use super::limits::Halt;
use super::table::Table;
use super::{Limits, Rules, starts};
use crate::expr::Error;

#[derive(Clone, Debug)]
pub(crate) struct Space<'r> {
    rules: &'r Rules,
    limits: Limits,
    table: Table,
    starts: u32,
    mover: Mover<'r>,
    /// By state: whether its moves have been made. A search may stop before it gets to all.
    expanded: Vec<bool>,
    batch: Batch,
}

/// A move between two known states.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) cost: u64,
}

/// Moves are looked up this many at a time: see [`Table::insert_all`].
const BATCH: usize = 128;

/// Moves whose states have no numbers yet.
#[derive(Clone, Debug, Default)]
struct Batch {
    edges: Vec<Edge>,
    values: Vec<i64>,
    ids: Vec<u32>,
}

impl Batch {
    fn flush(
        &mut self,
        table: &mut Table,
        limit: usize,
        visit: impl FnMut(Edge),
    ) -> Result<(), Halt> {
        table.insert_all(&self.values, &mut self.ids);
        self.values.clear();
        let edges = self.edges.drain(..).zip(&self.ids).map(|(edge, &to)| Edge { to, ..edge });
        if table.len() > limit {
            return Err(Halt::States);
        }
        edges.for_each(visit);
        Ok(())
    }
}

/// An [`Edge`] with its move in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arrow {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) cost: u64,
    pub(crate) text: String,
}

impl<'r> Space<'r> {
    /// The starts that the rules name.
    pub(crate) fn new(rules: &'r Rules, limits: Limits) -> Result<Self, Error> {
        Ok(Space::of_table(rules, limits, starts::list(rules, limits)?))
    }

    /// The starts of `other`, under these `rules`, which must have the same variables in any order.
    pub(crate) fn with_starts_of(rules: &'r Rules, other: &Space) -> Result<Self, Error> {
        let slot = |name| other.rules.names().position(|known| known == name);
        let slots: Option<Vec<_>> = rules.names().map(slot).collect();
        let Some(slots) = slots.filter(|slots| slots.len() == other.rules.names().len()) else {
            let names = other.rules.names().collect::<Vec<_>>().join("`, `");
            let cause = "the two games have different variables, so they share no position";
            return Err(Error::new(rules.start_span(), cause, format!("name exactly `{names}`")));
        };
        let mut table = Table::new(slots.len());
        let mut state = Vec::new();
        for start in other.starts() {
            state.clear();
            state.extend(slots.iter().map(|&slot| other.state(start)[slot]));
            table.insert(&state);
        }
        Ok(Space::of_table(rules, other.limits, table))
    }

    fn of_table(rules: &'r Rules, limits: Limits, table: Table) -> Self {
        let mover = Mover::new(rules, limits.moves.min(Limits::MOST_MOVES));
        Space {
            rules,
            limits,
            starts: table.len() as u32,
            table,
            mover,
            expanded: Vec::new(),
            batch: Batch::default(),
        }
    }

    pub(crate) fn rules(&self) -> &'r Rules {
        self.rules
    }

    pub(crate) fn starts(&self) -> Range<u32> {
        0..self.starts
    }

    /// How many states have been met.
    pub(crate) fn len(&self) -> usize {
        self.table.len()
    }

    pub(crate) fn state(&self, id: u32) -> &[i64] {
        self.table.state(id)
    }

    /// `a=7 b=31`
    pub(crate) fn show(&self, id: u32) -> String {
        self.rules.show(self.state(id))
    }

    pub(crate) fn was_expanded(&self, id: u32) -> bool {
        self.expanded.get(id as usize) == Some(&true)
    }

    /// Visits the moves from these states, in order, and numbers the states that are new.
    pub(super) fn expand(
        &mut self,
        ids: Range<u32>,
        mut visit: impl FnMut(Edge),
    ) -> Result<(), Error> {
        let limit = self.state_limit();
        self.expanded.resize(self.table.len(), false);
        let Space { table, mover, batch, expanded, .. } = self;
        let made = ids.into_iter().try_for_each(|from| {
            expanded[from as usize] = true;
            mover.stand_at(table.state(from)).for_each(|made| {
                batch.values.extend_from_slice(made.state);
                batch.edges.push(Edge { from, to: 0, cost: made.cost });
                if batch.edges.len() < BATCH {
                    Ok(())
                } else {
                    batch.flush(table, limit, &mut visit)
                }
            })
        });
        batch.flush(table, limit, &mut visit).and(made).map_err(|halt| self.explain(halt))
    }

    /// Every state's number is below this.
    pub(super) fn state_limit(&self) -> usize {
        self.limits.states_of_width(self.rules.starts.len())
    }

    /// The moves from a state to those known states that are `wanted`.
    pub(crate) fn arrows(
        &self,
        from: u32,
        mut wanted: impl FnMut(u32) -> bool,
    ) -> Result<Vec<Arrow>, Error> {
        let mut arrows = Vec::new();
        let mut mover = Mover::new(self.rules, self.limits.moves);
        let listed = mover.stand_at(self.state(from)).for_each(|made| {
            if let Some(to) = self.table.find(made.state).filter(|&to| wanted(to)) {
                arrows.push(Arrow { from, to, cost: made.cost, text: self.rules.describe(&made) });
            }
            Ok(())
        });
        listed.map(|()| arrows).map_err(|halt| self.explain(halt))
    }

    fn explain(&self, halt: Halt) -> Error {
        halt.explain(self.rules, self.limits, &self.table, self.starts as usize)
    }
}
