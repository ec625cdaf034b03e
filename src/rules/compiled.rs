//! Rules with every name resolved, and the loop that makes their moves.
//!
//! A move reads one frame of slots: the state, then the counters of its loops. It writes a second
//! buffer, so its assignments happen at once. Nothing is allocated from one state to the next.

use super::definition::{self, Definition};
use super::file;
use super::limits::Halt;
use crate::expr::{Condition, Error, Number, Range, Scope, Span, Syntax};
use crate::solvers::games::Outcome;

/// A rules file, ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(super) definition: Definition,
    /// For each variable, its values at the start, which may depend on the variables before it.
    pub(super) starts: Vec<Vec<Range>>,
    moves: Vec<Move>,
    within: Option<Condition>,
    end: Option<Condition>,
    last_mover_loses: Option<Condition>,
    goal: Option<Condition>,
}

#[derive(Clone, Debug)]
struct Move {
    assignments: Vec<Assignment>,
    loops: Vec<Range>,
    guard: Option<Condition>,
    cost: Option<Number>,
    /// What one try counts towards the limit on moves, so that the limit also bounds the time.
    effort: u64,
}

#[derive(Clone, Debug)]
struct Assignment {
    slot: usize,
    value: Number,
}

/// So many operations count as one more move.
pub(super) const OPERATIONS_PER_MOVE: usize = 24;

impl Rules {
    pub(crate) fn read(source: &str) -> Result<Rules, Error> {
        let definition = file::read(source)?;
        let mut scope = Scope::default();
        let mut starts = Vec::new();
        for (slot, variable) in definition.variables.iter().enumerate() {
            let ranges = variable.starts.iter().map(|range| range.resolve(&scope));
            starts.push(ranges.collect::<Result<_, _>>()?);
            bind_new(&mut scope, &variable.name, slot)?;
        }
        let condition = |syntax: &Option<Syntax>| optional(syntax, |it| it.condition(&scope));
        let (within, end) = (condition(&definition.within)?, condition(&definition.end)?);
        let last_mover_loses = condition(&definition.last_mover_loses)?;
        let goal = condition(&definition.goal)?;
        let tests = [&within, &end, &last_mover_loses, &goal].into_iter().flatten();
        let operations = tests.map(Condition::operations).sum::<usize>() + starts.len();
        let moves = definition.moves.iter();
        let moves = moves.map(|rule| Move::new(rule, &scope, starts.len(), operations));
        let moves = moves.collect::<Result<_, _>>()?;
        Ok(Rules { definition, starts, moves, within, end, last_mover_loses, goal })
    }

    /// The variables, in the order of a state's values.
    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.definition.variables.iter().map(|variable| variable.name.text.as_str())
    }

    /// Where the file says `start`.
    pub(crate) fn start_span(&self) -> Span {
        self.definition.start_span.clone()
    }

    /// Where the file states its goal, if it is a puzzle.
    pub(crate) fn goal_span(&self) -> Option<Span> {
        self.goal.as_ref().map(Condition::span)
    }

    pub(crate) fn has_costs(&self) -> bool {
        self.moves.iter().any(|rule| rule.cost.is_some())
    }

    pub(crate) fn is_goal(&self, state: &[i64]) -> Result<bool, Error> {
        holds(&self.goal, state, false)
    }

    pub(crate) fn is_within(&self, state: &[i64]) -> Result<bool, Error> {
        holds(&self.within, state, true)
    }

    /// The result for the player to move in a state without moves.
    pub(super) fn terminal(&self, state: &[i64]) -> Result<Outcome, Error> {
        let has_ended = holds(&self.end, state, false)?;
        // Without `end`, running out of moves is the only end that the game has.
        let is_the_end = has_ended || self.end.is_none();
        Ok(if is_the_end && holds(&self.last_mover_loses, state, false)? {
            Outcome::Win
        } else if has_ended {
            Outcome::Loss
        } else {
            self.definition.stuck
        })
    }

    /// `a=7 b=31`
    pub(crate) fn show(&self, state: &[i64]) -> String {
        let pairs = self.names().zip(state).map(|(name, value)| format!("{name}={value}"));
        pairs.collect::<Vec<_>>().join(" ")
    }

    /// `n = n - k (k=3)`
    pub(super) fn describe(&self, made: &Made) -> String {
        let rule = &self.definition.moves[made.rule];
        let assignments = rule.assignments.iter();
        let assignments = assignments.map(|it| format!("{} = {}", it.target.text, it.value.text()));
        let mut text = assignments.collect::<Vec<_>>().join(", ");
        if !rule.loops.is_empty() {
            let counters = rule.loops.iter().zip(made.counters);
            let counters = counters.map(|(it, value)| format!("{}={value}", it.counter.text));
            text += &format!(" ({})", counters.collect::<Vec<_>>().join(" "));
        }
        // Blanks include tabs and some controls, and a move may have been spread over lines.
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl Move {
    /// `operations` is what every move costs beyond its own expressions.
    fn new(
        rule: &definition::Move,
        variables: &Scope,
        width: usize,
        mut operations: usize,
    ) -> Result<Move, Error> {
        let mut scope = variables.clone();
        let mut loops = Vec::new();
        for (depth, clause) in rule.loops.iter().enumerate() {
            loops.push(clause.range.resolve(&scope)?);
            bind_new(&mut scope, &clause.counter, width + depth)?;
        }
        let mut assignments: Vec<Assignment> = Vec::new();
        for definition::Assignment { target, value } in &rule.assignments {
            let slot = variables.resolve(&target.text, target.span.clone())?;
            if assignments.iter().any(|earlier| earlier.slot == slot) {
                let cause = format!("this move gives `{}` two values", target.text);
                let cure = "a move's assignments happen at once; make two moves of them";
                return Err(Error::new(target.span.clone(), cause, cure));
            }
            assignments.push(Assignment { slot, value: value.number(&scope)? });
        }
        let guard = optional(&rule.guard, |it| it.condition(&scope))?;
        let cost = optional(&rule.cost, |it| it.number(&scope))?;

        let ends = loops.iter().flat_map(|range| [&range.lo, &range.hi]);
        let numbers = assignments.iter().map(|it| &it.value).chain(ends).chain(&cost);
        operations += numbers.map(Number::operations).sum::<usize>();
        operations += guard.as_ref().map_or(0, Condition::operations);
        let effort = 1 + (operations / OPERATIONS_PER_MOVE) as u64;
        Ok(Move { assignments, loops, guard, cost, effort })
    }
}

fn bind_new(scope: &mut Scope, name: &crate::expr::Name, slot: usize) -> Result<(), Error> {
    if scope.slot(&name.text).is_some() {
        let cause = format!("the name `{}` is taken", name.text);
        return Err(Error::new(name.span.clone(), cause, "choose another"));
    }
    scope.bind(&name.text, slot);
    Ok(())
}

fn optional<T>(
    syntax: &Option<Syntax>,
    compile: impl FnOnce(&Syntax) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    syntax.as_ref().map(compile).transpose()
}

#[inline]
fn holds(condition: &Option<Condition>, state: &[i64], if_absent: bool) -> Result<bool, Error> {
    condition.as_ref().map_or(Ok(if_absent), |condition| condition.holds(state))
}

/// A move that the rules allow.
pub(super) struct Made<'a> {
    pub(super) state: &'a [i64],
    pub(super) cost: u64,
    rule: usize,
    counters: &'a [i64],
}

/// Makes moves, and counts those that it tries.
#[derive(Clone, Debug)]
pub(super) struct Mover<'r> {
    rules: &'r Rules,
    frame: Vec<i64>,
    next: Vec<i64>,
    tries_left: u64,
}

impl<'r> Mover<'r> {
    pub(super) fn new(rules: &'r Rules, tries: u64) -> Self {
        let width = rules.starts.len();
        let counters = rules.moves.iter().map(|rule| rule.loops.len()).max().unwrap_or(0);
        Mover { rules, frame: vec![0; width + counters], next: vec![0; width], tries_left: tries }
    }

    /// Sets the state that [`Mover::for_each`] moves from.
    pub(super) fn stand_at(&mut self, state: &[i64]) -> &mut Self {
        self.frame[..state.len()].copy_from_slice(state);
        self
    }

    /// Visits the moves in the order of the file. There are none once a game has ended.
    pub(super) fn for_each(
        &mut self,
        mut visit: impl FnMut(Made) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if !holds(&self.rules.end, &self.frame, false)? {
            for index in 0..self.rules.moves.len() {
                self.try_rule(index, 0, &mut visit)?;
            }
        }
        Ok(())
    }

    /// Tries one rule with the counters of its first `depth` loops set.
    fn try_rule(
        &mut self,
        index: usize,
        depth: usize,
        visit: &mut impl FnMut(Made) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let rule = &self.rules.moves[index];
        let width = self.next.len();
        match self.tries_left.checked_sub(rule.effort) {
            Some(left) => self.tries_left = left,
            None => return Err(Halt::Moves { rule: index }),
        }
        if let Some(range) = rule.loops.get(depth) {
            for counter in range.eval(&self.frame)? {
                self.frame[width + depth] = counter;
                self.try_rule(index, depth + 1, visit)?;
            }
            return Ok(());
        }
        if !holds(&rule.guard, &self.frame, true)? {
            return Ok(());
        }
        self.next.copy_from_slice(&self.frame[..width]);
        for assignment in &rule.assignments {
            self.next[assignment.slot] = assignment.value.eval(&self.frame)?;
        }
        if !self.rules.is_within(&self.next)? {
            return Ok(());
        }
        let cost = match &rule.cost {
            Some(cost) => self.cost(cost)?,
            None => 1,
        };
        visit(Made { state: &self.next, cost, rule: index, counters: &self.frame[width..] })
    }

    fn cost(&self, cost: &Number) -> Result<u64, Error> {
        let value = cost.eval(&self.frame)?;
        u64::try_from(value).map_err(|_| {
            let cause = format!("this cost is {value} at {}", self.rules.show(&self.frame));
            Error::new(cost.span(), cause, "a cost cannot be negative; use `abs`, `max` or an `if`")
        })
    }
}
