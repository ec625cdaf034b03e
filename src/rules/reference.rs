//! The rules read literally, for the oracles: the slow twin of `compiled`.

use std::cell::Cell;

use slowtwin_oracles::Outcome;
use slowtwin_oracles::puzzle::Step;

use super::definition::{Definition, Loop, Move};
use super::literal::{Meter, Trouble};
use crate::expr::Syntax;
use crate::solvers::games;

pub(super) type State = Vec<i64>;

type Names<'d> = Vec<(&'d str, i64)>;

/// The oracles take rules that cannot fail. So after trouble this answers that there are no moves,
/// which ends their search, and [`Reference::take_trouble`] tells the caller to ignore the result.
pub(super) struct Reference<'d> {
    definition: &'d Definition,
    meter: Meter,
    trouble: Cell<Option<Trouble>>,
}

impl<'d> Reference<'d> {
    /// A step is one node of an expression, or one name copied.
    pub(super) fn new(definition: &'d Definition, steps: u64) -> Self {
        Reference { definition, meter: Meter::new(steps), trouble: Cell::new(None) }
    }

    pub(super) fn take_trouble(&self) -> Option<Trouble> {
        self.trouble.take()
    }

    pub(super) fn steps(&self, state: &State) -> Vec<Step<State>> {
        self.attempt(|| {
            let mut names = self.names(state)?;
            let mut steps = Vec::new();
            if self.test(&self.definition.end, &names)? != Some(true) {
                for rule in &self.definition.moves {
                    self.play(rule, &rule.loops, &mut names, &mut steps)?;
                }
            }
            Ok(steps)
        })
        .unwrap_or_default()
    }

    pub(super) fn moves(&self, state: &State) -> Vec<State> {
        self.steps(state).into_iter().map(|step| step.to).collect()
    }

    pub(super) fn is_goal(&self, state: &State) -> bool {
        self.attempt(|| self.test(&self.definition.goal, &self.names(state)?)) == Some(Some(true))
    }

    /// What the player to move gets where there is no move.
    pub(super) fn at_end(&self, state: &State) -> Outcome {
        let stuck = match self.definition.stuck {
            games::Outcome::Win => Outcome::Win,
            games::Outcome::Loss => Outcome::Lose,
            games::Outcome::Draw => Outcome::Draw,
        };
        self.attempt(|| {
            let names = self.names(state)?;
            let usual = match self.test(&self.definition.end, &names)? {
                Some(false) => return Ok(stuck),
                Some(true) => Outcome::Lose,
                None => stuck,
            };
            let last_mover_loses = self.test(&self.definition.last_mover_loses, &names)?;
            Ok(if last_mover_loses == Some(true) { Outcome::Win } else { usual })
        })
        .unwrap_or(Outcome::Draw)
    }

    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, Trouble>) -> Option<T> {
        let result = self.trouble.get().map_or_else(work, Err);
        self.trouble.set(result.as_ref().err().copied());
        result.ok()
    }

    fn names(&self, state: &State) -> Result<Names<'d>, Trouble> {
        self.meter.spend(state.len())?;
        let names = self.definition.variables.iter().map(|variable| variable.name.text.as_str());
        Ok(names.zip(state.iter().copied()).collect())
    }

    fn play(
        &self,
        rule: &'d Move,
        loops: &'d [Loop],
        names: &mut Names<'d>,
        steps: &mut Vec<Step<State>>,
    ) -> Result<(), Trouble> {
        if let [Loop { counter, range }, inner @ ..] = loops {
            for value in self.meter.value(&range.lo.root, names)?
                ..=self.meter.value(&range.hi.root, names)?
            {
                names.push((&counter.text, value));
                self.play(rule, inner, names, steps)?;
                names.pop();
            }
            return Ok(());
        }
        if self.test(&rule.guard, names)? == Some(false) {
            return Ok(());
        }
        let new_value = |&(name, old): &(&str, i64)| {
            let assignment = rule.assignments.iter().find(|it| it.target.text == name);
            assignment.map_or(Ok(old), |it| self.meter.value(&it.value.root, names))
        };
        let variables = names.iter().take(self.definition.variables.len());
        let to = variables.map(new_value).collect::<Result<State, _>>()?;
        if self.test(&self.definition.within, &self.names(&to)?)? != Some(false) {
            let cost =
                rule.cost.as_ref().map_or(Ok(1), |cost| self.meter.value(&cost.root, names))?;
            steps.push(Step { to, cost: cost.try_into().map_err(|_| Trouble::Undefined)? });
        }
        Ok(())
    }

    /// `None` if the file has no such condition.
    fn test(&self, condition: &Option<Syntax>, names: &Names) -> Result<Option<bool>, Trouble> {
        condition.as_ref().map(|it| Ok(self.meter.value(&it.root, names)? == 1)).transpose()
    }
}
