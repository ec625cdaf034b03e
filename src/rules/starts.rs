//! Lists the starts: every combination of the variables' values, the last variable changing fastest.
//!
//! They are counted before any is stored, so that too many are refused without taking memory.

use std::ops::RangeInclusive;

use super::compiled::OPERATIONS_PER_MOVE;
use super::table::Table;
use super::{Limits, Rules};
use crate::expr::{Error, Span};

/// A table that holds the starts and nothing else.
pub(super) fn list(rules: &Rules, limits: Limits) -> Result<Table, Error> {
    let width = rules.starts.len();
    let limit = limits.states_of_width(width);
    let walk = || Walk { rules, state: vec![0; width], steps_left: limits.moves, empty: None };

    let mut counting = walk();
    let mut count = 0u64;
    counting.runs(0, &mut |_, run| {
        count = count.saturating_add(run.end().abs_diff(*run.start())).saturating_add(1);
        if count <= limit as u64 {
            return Ok(());
        }
        let cause = format!("there are more starts than the limit of {limit} states");
        Err(Error::new(rules.start_span(), cause, "narrow the ranges, or raise --max-states"))
    })?;
    if count == 0 {
        let span = counting.empty.unwrap_or(rules.start_span());
        return Err(Error::new(span, "this range is empty, so there is no start", EMPTY_CURE));
    }

    let mut table = Table::new(width);
    walk().runs(0, &mut |state, run| {
        for value in run {
            state[width - 1] = value;
            table.insert(state);
        }
        Ok(())
    })?;
    Ok(table)
}

const EMPTY_CURE: &str = "write the smaller end first; both ends are included";

struct Walk<'r> {
    rules: &'r Rules,
    state: Vec<i64>,
    /// Ranges that come out empty give no starts, so counting those alone might never end.
    steps_left: u64,
    /// The first range that came out empty.
    empty: Option<Span>,
}

impl Walk<'_> {
    /// Sets the variables from `slot` on, and visits each run of values of the last one.
    fn runs(
        &mut self,
        slot: usize,
        visit: &mut impl FnMut(&mut [i64], RangeInclusive<i64>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for range in &self.rules.starts[slot] {
            let effort = 1 + (range.lo.operations() + range.hi.operations()) / OPERATIONS_PER_MOVE;
            self.steps_left = self.steps_left.checked_sub(effort as u64).ok_or_else(|| {
                let cure = "narrow the ranges, or raise --max-moves";
                Error::new(self.rules.start_span(), "listing the starts takes too many steps", cure)
            })?;
            let run = range.eval(&self.state)?;
            if run.is_empty() {
                // `b = "a..9"` may be empty for some `a`, but `9..1` can only be a mistake.
                if range.lo.slots().chain(range.hi.slots()).next().is_none() {
                    return Err(Error::new(range.span(), "this range is empty", EMPTY_CURE));
                }
                self.empty.get_or_insert(range.span());
            } else if slot + 1 == self.state.len() {
                visit(&mut self.state, run)?;
            } else {
                for value in run {
                    self.state[slot] = value;
                    self.runs(slot + 1, visit)?;
                }
            }
        }
        Ok(())
    }
}
